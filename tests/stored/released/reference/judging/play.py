"""Follows one run turn by turn. After each turn it adopts the state that the program showed,
so that a mistake is charged where it happens and not again for what follows from it."""

from collections.abc import Mapping, Sequence

from twentyone.judging import Fault
from twentyone.model import Ending
from twentyone.text import quote

from . import game, strays
from .counts import ASKING
from .draws import Dealt
from .hand import Hand, Ruling
from .messages import EXACT, MENU
from .tally import Tally, line_missing, missing_lines
from .turns import ANSWERS, OPENING, Step

RULES = {
    **{"start": "game-number", "hit": "cards", "hold": "dealer-wins"},
    **{"statistics": "statistics", "invalid": "invalid-input", "exit": "exit"},
}
DUE = {
    "hit": "deal a card",
    "hold": "show the dealer's hand",
    "statistics": "print the statistics",
    "invalid": "say that the input is invalid",
}


class Play:
    def __init__(
        self,
        steps: Sequence[Step],
        ending: Ending,
        dealt: Dealt,
        dealers: Sequence[tuple[int, int]],
        learned: Mapping[str, str],
    ) -> None:
        """`dealers` has the turn and value of each draw that could be a dealer's hand."""
        self.faults: list[Fault] = []
        self.judged: set[str] = set()
        self.situations: list[frozenset[str]] = []
        self.results: list[str | None] = []
        self.tally = Tally()
        self.hand = Hand(dealt, self.tally, learned)
        self._dealt = dealt
        self._dealers: dict[int, list[int]] = {}
        for turn, dealer in dealers:
            self._dealers.setdefault(turn, []).append(dealer)
        self._lost = False  # The next input answers a question that the game does not have.
        for step, before in zip(steps, [None, *steps], strict=False):
            self.excused = step.choice == "statistics" and not self.tally.games
            # The rules say nothing of play past 21 either.
            past_21 = step.choice != "exit" and (self.hand.total or 0) >= 21
            counts = not (self._lost or self.excused or past_21)
            self._lost = False
            ruling = self._rule_on(step, ending if step is steps[-1] else None)
            self.rule = ruling.rule
            met = [
                step.choice,
                *([game.sequence_situation(before.choice, step.choice)] if before else []),
            ]
            self.situations.append(frozenset(met + ruling.met if counts else met))
            self.results.append(ruling.result if counts else None)
            if counts:
                self.faults += ruling.faults
                self.judged |= ruling.judged
            elif step.choice in ("hit", "hold"):
                self.tally.doubt()

    def _rule_on(self, step: Step, ending: str | None) -> Ruling:
        """`ending` is the run's, in its last turn."""
        parts, choice = step.parts, step.choice
        broken_off = ending not in (None, "waiting", "exit")
        ruling = Ruling(RULES[choice], ending not in (None, "waiting") and not parts.has(MENU))
        if choice == "exit":
            if not broken_off:
                ruling.judged.add("exit")
                ruling.faults += strays.check_exit(step, ending == "exit")
                self._lost = ending != "exit"
            return ruling
        answered = choice == "start" or self._answer(step, ruling, broken_off)
        disturbed = choice in ("statistics", "invalid") and parts.has(OPENING[1:])
        if disturbed or (not answered and parts.has(OPENING)):
            self._disturbance(step, ruling, answered)
        elif parts.has(OPENING) or choice == "start":
            self._opening(step, ruling, broken_off)
        if ending == "exit":
            ruling.faults.append(strays.ends_early(step, ruling.rule))
        elif ending == "output-limit":
            ruling.faults.clear()  # A flood says everything many times.
        elif answered and not broken_off and not disturbed:
            self._frame(step, ruling, ending is not None)
        if parts.overrun:
            self.hand.adopt(None)
            self.tally.doubt()
        return ruling

    def _answer(self, step: Step, ruling: Ruling, broken_off: bool) -> bool:
        """Judge the response to the input, and say whether there was one."""
        parts, choice = step.parts, step.choice
        dealers = self._dealers.get(step.turn, [])
        silently = (step.turn, "card") in self._dealt.values or (
            choice == "hold" and parts.has(OPENING)
        )
        if not parts.has(ANSWERS[choice]) and (broken_off or not silently):
            if choice == "hold" and self.hand.total and dealers:
                ruling.rule = game.hold_outcome(self.hand.total, dealers[0])
            if not ruling.cut_short:
                self._no_answer(step, ruling)
            return False
        if choice == "hit":
            self.hand.hit(step, ruling)
        elif choice == "hold":
            self.hand.hold(step, ruling, dealers[1:])
        elif choice == "statistics":
            ruling.met += self.tally.statistics(step)
            missing = missing_lines(step)
            ruling.judged |= {"statistics", "percentage"} - set(missing)
            ruling.rule = "percentage" if missing == ["percentage"] else ruling.rule
            if missing and not ruling.cut_short:
                ruling.faults.append(line_missing(step, missing[0], ruling.rule))
        else:
            ruling.judged.add("invalid-input")
            ruling.met.append(game.invalid_situation(step.typed))
            self.tally.events["invalid"] += 1
        return True

    def _no_answer(self, step: Step, ruling: Ruling) -> None:
        parts = step.parts
        shown = [m for m in (*parts.extras, *parts.slots.values()) if m.kind not in MENU]
        if not parts.text.strip() and step.choice != "invalid":
            message = (
                f"{strays.when(step)}, the program reads another input without printing anything."
            )
            ruling.faults.append(step.fault("extra-read", "menu", message))
            self._lost = True
        else:
            instead = f"; it prints {quote(shown[0].text)}" if shown else ""
            message = f"{strays.when(step)}, the program does not {DUE[step.choice]}{instead}."
            fault = step.fault(
                "no-response", ruling.rule, message, key=f"no-response:{step.choice}"
            )
            ruling.faults.append(fault._replace(families=(("mixed-up options", 2),) * bool(shown)))
        if shown or step.choice != "invalid":
            self.hand.adopt(None)
            self.tally.doubt()

    def _disturbance(self, step: Step, ruling: Ruling, answered: bool) -> None:
        """A card or a new game, after an input that deals none."""
        slots = step.parts.slots
        if answered:
            slot, what = (
                ("banner", "a new game starts")
                if "banner" in slots
                else ("first card", "a card is dealt")
            )
            message = f"{strays.when(step)}, {what}, but the same hand should go on."
            code = ASKING if step.choice == "statistics" else "invalid-input-changes-game"
            fault = step.fault(code, ruling.rule, message, slot)
            ruling.faults.append(fault._replace(families=(("no way back", 2),)))
        self.hand.adopt(slots["first hand"].number if "first hand" in slots else None)
        self.tally.doubt()

    def _opening(self, step: Step, ruling: Ruling, broken_off: bool) -> None:
        parts = step.parts
        banner = parts.slots.get("banner")
        due = step.choice in ("start", "hold") or "result" in parts.slots
        if banner and not due and not parts.has(OPENING[1:]):
            message = (
                f"{strays.when(step)}, {quote(banner.text)} is printed in the middle of a game."
            )
            ruling.faults.append(step.fault("banner-repeated", "game-number", message, "banner"))
            self.tally.forget_number()
            return
        ruling.faults += self.tally.check_banner(step)
        if step.turn:
            ruling.met.append("a new game")
            ruling.judged |= {"game-number"} if banner else set()
        if banner and broken_off:
            ruling.rule = "cards"
        elif not banner and (parts.has(OPENING) or not ruling.cut_short):
            message = 'A game starts without its "START GAME #..." line.'
            ruling.faults.append(step.fault("banner-missing", "game-number", message, "first card"))
        self.hand.deal(step, "first card", ruling)

    def _frame(self, step: Step, ruling: Ruling, is_last: bool) -> None:
        parts = step.parts
        if "result" in parts.slots and not parts.has((*OPENING, *MENU[:4])):
            last = max([*parts.slots.values(), *parts.extras], key=lambda message: message.start)
            if last.quality != EXACT and last is not parts.slots["result"]:
                message = (
                    f"The program stops to ask {quote(last.text)}, but "
                    "the next game should start by itself."
                )
                ruling.faults = [fault for fault in ruling.faults if fault.code != "game-not-ended"]
                ruling.faults.append(
                    Fault("extra-read", "game-number", message, step.turn, step.offset + last.start)
                )
                self._lost = True
                return
        if parts.has(MENU):
            ruling.judged.add("menu")
        ruling.faults += strays.check_frame(step, ruling.rule, is_last)
