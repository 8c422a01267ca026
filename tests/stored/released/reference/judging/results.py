"""Checks what is announced when a game should end, or should go on."""

from collections.abc import Mapping

from twentyone.judging import Fault
from twentyone.text import quote

from .game import HIT_OUTCOMES, RESULT_OF, WINNER
from .messages import EXACT, TEMPLATES, Message
from .turns import OPENING, Step

VERDICTS = {"player": "the player wins", "dealer": "the dealer wins", "nobody": "it is a tie"}


def meaning(result: Message, outcome: str | None, learned: Mapping[str, str]) -> str:
    """A line that we cannot read means what it most often stands for in this program."""
    return result.kind or learned.get(result.shape) or RESULT_OF.get(outcome or "", "")


def announces(result: Message, said: str, outcome: str) -> bool:
    """The right winner in one's own words is a slip of wording. Another outcome's line is not."""
    due = RESULT_OF[outcome]
    own_words = result.quality != EXACT and said not in HIT_OUTCOMES
    return said == due or (own_words and WINNER.get(said) == WINNER[due])


def check_result(
    step: Step, outcome: str | None, hands: str, learned: Mapping[str, str], cut_short: bool
) -> Fault | None:
    """`hands` says what decides it, such as "With a hand of 21"."""
    parts = step.parts
    result = parts.slots.get("result")
    ended = parts.has(OPENING)
    said = meaning(result, outcome, learned) if result else ""

    def fault(code: str, rule: str, message: str, offset: int | None = None) -> Fault:
        at = step.at("result") if offset is None else offset
        return Fault(code, rule, message, step.turn, at, key=f"result:{rule}")

    if outcome is None:
        if result:
            rule = "blackjack" if WINNER.get(said) == "player" else "bust"
            message = f"{hands} the game should go on, but the program prints {quote(result.text)}."
            return fault("result-too-early", rule, message)
        if parts.has(OPENING[1:]):
            message = f"{hands} the game should go on, but a new one starts."
            return fault("game-ends-early", "bust", message, step.at("banner"))
        return None
    due = f"{hands} {VERDICTS[WINNER[RESULT_OF[outcome]]]}"
    if result is None:
        if cut_short:
            return None
        going_on = "" if ended else ", and the game goes on"
        line = quote(TEMPLATES[RESULT_OF[outcome]])
        return fault("result-missing", outcome, f"{due}, but {line} is not printed{going_on}.")
    others = [
        m
        for m in parts.extras
        if m.kind in WINNER and (m.quality == EXACT or WINNER[m.kind] != WINNER.get(said))
    ]
    if others:
        wrong = others[0] if announces(result, said, outcome) else result
        first, second = sorted([result, others[0]], key=lambda message: message.start)
        message = (
            f"{due}, but two results are printed: {quote(first.text)} and {quote(second.text)}."
        )
        found = fault("two-results", outcome, message, step.offset + wrong.start)
        return found._replace(families=((f"also:{wrong.text}", 2),))
    if not announces(result, said, outcome):
        if WINNER.get(said) == WINNER[RESULT_OF[outcome]]:
            due = f"{hands} the line due is {quote(TEMPLATES[RESULT_OF[outcome]])}"
        found = fault(
            "result-wrong", outcome, f"{due}, but the program prints {quote(result.text)}."
        )
        reversed_test = outcome in ("higher-hand", "dealer-wins") and said in ("win", "lose")
        return found._replace(families=(("comparison reversed", 2),) * reversed_test)
    if not ended and not cut_short:
        message = f"After {quote(result.text)} no new game starts: the same one goes on."
        return fault("game-not-ended", outcome, message)._replace(key="")
    return None
