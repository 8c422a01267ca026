"""Explains one turn's differences, and says which rules the turn put to the test."""

from dataclasses import dataclass, field

from twentyone.judging import Fault
from twentyone.model import Ending
from twentyone.text import quote

from ...edition import Edition
from ...game import MENU, OPENING
from ...situations import PLAYED
from ..catalogue import OPTIONS_MIXED_UP, fault
from ..compare import Differences
from ..parse.messages import EXACT
from ..parse.turns import ANSWERS, Turn
from ..predict import Prediction
from . import frame
from .cards import card_fault
from .results import hands_fault, result_fault

RULES = {
    "start": "game-number",
    "hit": "cards",
    "hold": "dealer-wins",
    "statistics": "statistics",
    "invalid": "invalid-input",
    "exit": "exit",
}
ANSWER_DUE = {
    "hit": "deal a card",
    "hold": "show the dealer's hand",
    "statistics": "print the statistics",
    "invalid": "say that the input is invalid",
}


@dataclass
class Ruling:
    rule: str  # takes whatever goes wrong in the turn and has no rule of its own
    cut_short: bool  # The run ended here, so what is missing may only be unreached.
    faults: list[Fault] = field(default_factory=list)
    judged: set[str] = field(default_factory=set)
    derails: bool = False  # The next input answers a question that the game does not have.

    def add(self, found: Fault | None) -> None:
        if found:
            self.faults.append(found)


def explain_turn(
    turn: Turn,
    prediction: Prediction,
    differences: Differences,
    ending: Ending | None,
    has_asked: bool,
    edition: Edition,
) -> Ruling:
    """`ending` is the run's, in its last turn. `has_asked` is as the predictor had it before."""
    screen = turn.screen
    broken_off = ending not in (None, "waiting", "exit")
    cut_short = ending not in (None, "waiting") and not screen.has(MENU)
    ruling = Ruling(prediction.outcome or RULES[turn.choice], cut_short)
    if turn.choice == "exit":
        if not broken_off:
            ruling.judged.add("exit")
            ruling.add(frame.exit_fault(turn, ending == "exit"))
            ruling.derails = ending != "exit"
        return ruling

    if not prediction.answered:
        if not cut_short:
            _no_answer(turn, ruling)
    elif turn.choice in ("hit", "hold"):
        _play(turn, prediction, differences, ruling, edition)
    elif turn.choice == "statistics":
        _statistics(turn, differences, ruling, edition)
    elif turn.choice == "invalid":
        ruling.judged.add("invalid-input")

    if prediction.answered and prediction.disturbed:
        _disturbance(turn, ruling)
    elif prediction.answered and (screen.has(OPENING) or turn.choice == "start"):
        _opening(turn, prediction, differences, ruling, has_asked, edition)
        ruling.rule = "cards" if broken_off and "banner" in screen.slots else ruling.rule

    if ending == "exit":
        ruling.add(frame.early_end(turn, ruling.rule))
    elif ending == "output-limit":
        ruling.faults.clear()  # A flood says everything many times.
    elif prediction.answered and not (broken_off or prediction.disturbed):
        _frame(turn, differences, ruling, edition)
    return ruling


def _no_answer(turn: Turn, ruling: Ruling) -> None:
    at, others = turn.at("menu1"), turn.screen.beside_menu
    if not turn.screen.text.strip() and turn.choice != "invalid":
        ruling.add(fault("extra-read", turn.number, at, when=turn.when))
        ruling.derails = True
        return
    ruling.add(
        fault(
            "no-response",
            turn.number,
            at,
            rule=ruling.rule,
            key=f"no-response:{turn.choice}",
            merges=[OPTIONS_MIXED_UP] if others else [],
            when=turn.when,
            answer=ANSWER_DUE[turn.choice],
            instead=f"; it prints {quote(others[0].text)}" if others else "",
        )
    )


def _play(
    turn: Turn, prediction: Prediction, differences: Differences, ruling: Ruling, edition: Edition
) -> None:
    screen = turn.screen
    if turn.choice == "hit":
        if "hand" in screen.slots or not ruling.cut_short:
            ruling.add(card_fault(turn, "card", prediction, differences, edition))
        if screen.has(("card", "hand")):
            ruling.judged |= {*PLAYED, "cards"}
    elif prediction.hands:
        ruling.judged |= {*PLAYED}
    found = result_fault(turn, prediction, differences, ruling.cut_short, edition)
    ruling.add(found)
    if prediction.outcome and (found or "result" in screen.slots):
        ruling.judged.add(prediction.outcome)
    # With the result missing too, so is the whole branch, and that is one mistake.
    is_absent = ruling.cut_short or (found and "result" not in screen.slots)
    has_both = "dealer" in screen.slots and "hand" in screen.slots
    if turn.choice == "hold" and (has_both or not is_absent):
        ruling.add(hands_fault(turn, prediction, differences, ruling.rule, edition))


def _statistics(turn: Turn, differences: Differences, ruling: Ruling, edition: Edition) -> None:
    missing = [
        name
        for name in ANSWERS["statistics"]
        if name in differences and differences[name].kind == "missing"
    ]
    ruling.judged |= {"statistics", "percentage"} - set(missing)
    if missing == ["percentage"]:
        ruling.rule = "percentage"
    if missing and not ruling.cut_short:
        at, line = turn.at(missing[0]), quote(edition.line(missing[0]))
        ruling.add(fault("statistics-line-missing", turn.number, at, rule=ruling.rule, line=line))


def _disturbance(turn: Turn, ruling: Ruling) -> None:
    name = "statistics-change-game" if turn.choice == "statistics" else "invalid-input-changes-game"
    if "banner" in turn.screen.slots:
        at, what = turn.at("banner"), "a new game starts"
    else:
        at, what = turn.at("first card"), "a card is dealt"
    ruling.add(fault(name, turn.number, at, when=turn.when, what=what))


def _opening(
    turn: Turn,
    prediction: Prediction,
    differences: Differences,
    ruling: Ruling,
    has_asked: bool,
    edition: Edition,
) -> None:
    screen, at = turn.screen, turn.at("banner")
    banner = screen.slots.get("banner")
    if banner and not prediction.opens:
        line = quote(banner.text)
        ruling.add(fault("banner-repeated", turn.number, at, when=turn.when, line=line))
        return
    if banner and turn.number:
        ruling.judged.add("game-number")
    if banner and (wrong := differences.get("banner")):
        mark = "#" if "#{}" in edition.texts["banner"] else "number "
        which = f"The game after {mark}{wrong.due - 1}" if turn.number else "The first game"
        evidence = f"{which} is announced as {mark}{wrong.shown}, not {mark}{wrong.due}."
        name = "statistics-change-game/number" if has_asked else "game-number-wrong"
        clearer = ["game-number-wrong"] if has_asked else []
        ruling.add(fault(name, turn.number, at, explained_by=clearer, evidence=evidence))
    elif not banner and (screen.has(OPENING) or not ruling.cut_short):
        line = quote(edition.line("banner"))
        ruling.add(fault("banner-missing", turn.number, turn.at("first card"), line=line))
    if "first hand" in screen.slots or not ruling.cut_short:
        ruling.add(card_fault(turn, "first card", prediction, differences, edition))


def _frame(turn: Turn, differences: Differences, ruling: Ruling, edition: Edition) -> None:
    screen = turn.screen
    if "result" in screen.slots and not screen.has((*OPENING, *MENU[:4])):
        last = max([*screen.slots.values(), *screen.extras], key=lambda message: message.start)
        if last.quality != EXACT and last is not screen.slots["result"]:
            ruling.faults = [each for each in ruling.faults if each.code != "game-not-ended"]
            at = turn.offset + last.start
            ruling.add(fault("extra-read/question", turn.number, at, line=quote(last.text)))
            ruling.derails = True
            return
    if screen.has(MENU):
        ruling.judged.add("menu")
    ruling.add(frame.menu_fault(turn, differences, edition))
    ruling.add(frame.order_fault(turn, ruling.rule))
    ruling.faults += frame.extra_lines(turn, ruling.rule, edition)
