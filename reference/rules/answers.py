"""The reference's transcripts, worked out from the rules, for a build that leaves it out."""

from collections.abc import Iterator, Mapping

from twentyone.judging import Setting
from twentyone.model import Inputs, Run, Turn

from .deck import deck_for
from .edition import Edition, load_edition
from .game import Dealt, Facts, State, choice_of, percentages, step

ENDINGS = {"prompt": " "} | dict.fromkeys(
    ("banner", "hand", "result", "percentage", "invalid", "menu4"), "\n\n"
)
DRAWN = ("card", "dealer", "first card")


def text_of(edition: Edition, facts: Facts) -> str:
    """The lines that state these facts."""

    def pieces() -> Iterator[str]:
        for name, value in facts.items():
            kind = name.removeprefix("first ")
            if kind != "opens":
                shown = edition.names[value] if kind == "card" else value
                yield edition.line(value if kind == "result" else kind, shown)
                yield ENDINGS.get(kind, "\n")

    return "".join(pieces())


class Answers:
    def __init__(self, setting: Setting) -> None:
        self._setting, self._edition = setting, load_edition(setting.folder)

    def run(self, inputs: Inputs, draws: int, reading: Mapping[str, str] | None = None) -> Run:
        edition, deck = self._edition, deck_for(self._edition, self._setting, draws)
        state, at = State(), 0
        turns: list[Turn] = []
        for choice in ("start", *map(choice_of, inputs)):
            if choice == "exit":
                return Run(inputs, (*turns, Turn("")), "exit", draws=draws)
            dealt = Dealt(deck.card(at), deck.dealer(at), deck.card(at + bool(turns)))
            due, _, state = step(edition, state, choice, dealt)
            at += sum(name in due for name in DRAWN)
            if "percentage" in due and (reading or {}).get("ROUNDING") == "ROUND_HALF_DOWN":
                due = {**due, "percentage": percentages(due["wins"], due["total"])[1]}
            turns.append(Turn("\n" * bool(turns) + text_of(edition, due)))
        return Run(inputs, tuple(turns), "waiting", draws=draws)
