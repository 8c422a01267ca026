"""Keeps the player's hand as a program showed it, and judges each card, hold and result by it."""

from collections.abc import Mapping, Sequence

from twentyone.judging import Fault
from twentyone.text import listing, quote

from . import game
from .cards import check_card
from .draws import Dealt
from .messages import EXACT, TEMPLATES
from .results import announces, check_result, meaning
from .tally import Tally
from .turns import OPENING, Step


class Ruling:
    """What one turn showed."""

    def __init__(self, rule: str, cut_short: bool) -> None:
        self.rule = rule  # takes whatever else goes wrong in the turn
        self.cut_short = cut_short  # the run ended here, so what is missing may only be unreached
        self.faults: list[Fault] = []
        self.judged: set[str] = set()
        self.met: list[str] = []
        self.result: str | None = None  # the message that a right result stands for


class Hand:
    def __init__(self, dealt: Dealt, tally: Tally, learned: Mapping[str, str]) -> None:
        self.total: int | None = None
        self.unread_results: list[tuple[str, str]] = []  # a line's shape, and the message due
        self._dealt, self._tally, self._learned = dealt, tally, learned
        self._card_sum: int | None = None  # which a program that shows a wrong total may go by

    def adopt(self, total: int | None) -> None:
        self.total, self._card_sum = total, None

    def deal(self, step: Step, slot: str, ruling: Ruling) -> None:
        first = slot == "first card"
        deal = check_card(step, slot, 0 if first else self.total, self.total, self._dealt)
        before = 0 if first else self._card_sum
        self.total = deal.hand
        self._card_sum = (
            before + game.worth(deal.rank) if deal.rank and before is not None else None
        )
        if deal.rank:
            ruling.met.append(game.card_situation(deal.rank, first))
        if any(extra.kind == "card" and extra.quality == EXACT for extra in step.parts.extras):
            # The card too many is the mistake, not the total that follows.
            totals = [
                m for m in (*step.parts.slots.values(), *step.parts.extras) if m.kind == "hand"
            ]
            self.adopt(max(totals, key=lambda message: message.start).number if totals else None)
        elif deal.fault and (
            step.parts.has([slot.replace("card", "hand")]) or not ruling.cut_short
        ):
            ruling.faults.append(deal.fault)

    def hit(self, step: Step, ruling: Ruling) -> None:
        self.deal(step, "card", ruling)
        if step.parts.has(("card", "hand")):
            ruling.judged |= {*game.PLAYED, "cards"}
        if any(extra.kind == "dealer" and extra.quality == EXACT for extra in step.parts.extras):
            self._tally.doubt()  # It went on to play the dealer, which is reported as extra lines.
            if (self.total or 0) < 21:
                self.adopt(None)
        if self.total is None:
            self._unknown_result(step)
            return
        ruling.met += game.hit_situations(self.total)
        outcomes = [game.hit_outcome(hand) for hand in (self.total, self._card_sum or self.total)]
        self._result(step, ruling, outcomes, f"With a hand of {self.total}")

    def hold(self, step: Step, ruling: Ruling, other_dealers: Sequence[int]) -> None:
        """`other_dealers` were drawn in this turn too, and the program may have gone by one."""
        slots = step.parts.slots
        drawn = self._dealt.values.get((step.turn, "dealer"))
        dealer = slots["dealer"].number if "dealer" in slots else drawn
        held = slots["hand"].number if "hand" in slots else None
        hand, card_sum = self.total if self.total is not None else held, self._card_sum
        if hand is None or dealer is None:
            self._unknown_result(step)
        else:
            # A dealer's hand equal to the player's may be the player's, shown by mistake.
            dealers = [
                drawn if drawn and dealer == hand else dealer,
                drawn or dealer,
                *other_dealers,
            ]
            hands = (hand, card_sum or hand, held or hand)
            outcomes = [game.hold_outcome(h, d) for d in dealers for h in hands]
            ruling.met += game.hold_situations(hand, dealers[0])
            ruling.judged |= {*game.PLAYED}
            self._result(
                step, ruling, outcomes, f"With a hand of {hand} against the dealer's {dealers[0]}"
            )
        missing = [slot for slot in ("dealer", "hand") if slot not in slots]
        if missing:
            # If the result is missing too, so is the whole branch, and that is one mistake.
            if not ruling.cut_short and ("result" in slots or not ruling.faults):
                lines = listing([quote(TEMPLATES[slot].replace("{}", "...")) for slot in missing])
                message = f"After a hold, the program does not print {lines}."
                ruling.faults.append(
                    step.fault("hands-not-shown", ruling.rule, message, missing[0])
                )
        elif held not in (None, hand, card_sum):
            message = f"After a hold on {hand}, the player's hand is shown as {held}."
            fault = step.fault("hands-shown-wrong", ruling.rule, message, "hand")
            ruling.faults.append(_unless_miscounted(fault, card_sum))
        elif drawn and dealer != drawn:
            message = f"The dealer's hand is drawn as {drawn} but shown as {dealer}."
            ruling.faults.append(step.fault("hands-shown-wrong", ruling.rule, message, "dealer"))

    def _unknown_result(self, step: Step) -> None:
        if step.parts.has(("result", *OPENING)):
            self._tally.games += 1
            self._tally.doubt()

    def _result(
        self, step: Step, ruling: Ruling, outcomes: Sequence[str | None], hands: str
    ) -> None:
        """The first outcome is the one due. The others follow from a mistake already charged."""
        checks = [
            (check_result(step, outcome, hands, self._learned, ruling.cut_short), outcome)
            for outcome in dict.fromkeys(outcomes)
        ]
        fault, outcome = next((check for check in checks if check[0] is None), checks[0])
        result = step.parts.slots.get("result")
        if outcome is None and fault is None:
            self._tally.events["hit"] += 1
            return
        ruling.rule = outcome or ruling.rule
        self._tally.games += step.parts.has(("result", *OPENING))
        if result and outcome:
            if not result.kind:
                self.unread_results.append((result.shape, game.RESULT_OF[outcome]))
            if announces(result, meaning(result, outcome, self._learned), outcome):
                ruling.result = game.RESULT_OF[outcome]
        if fault:
            ruling.faults.append(_unless_miscounted(fault, self._card_sum))
            self._tally.doubt()
            if fault.code == "game-not-ended":
                self.adopt(None)
        if outcome and (fault or result):
            ruling.judged.add(outcome)
            self._tally.count(outcome)


def _unless_miscounted(fault: Fault, card_sum: int | None) -> Fault:
    """With its cards lost track of, a program that miscounts may hold any hand."""
    return fault if card_sum else fault._replace(explained_by=frozenset(["cards"]))
