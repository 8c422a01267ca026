"""A game that ends wrongly, or that should end and goes on."""

from typing import Any

from twentyone.judging import Fault
from twentyone.text import listing, quote

from ...edition import Edition
from ...game import COUNTED_AS, OPENING, RESULT_OF
from ..catalogue import COMPARISON_REVERSED, Merge, fault
from ..compare import Differences
from ..parse.turns import Turn
from ..predict import Prediction

VERDICTS = {"wins": "the player wins", "losses": "the dealer wins", "ties": "it is a tie"}


def result_fault(
    turn: Turn, prediction: Prediction, differences: Differences, cut_short: bool, edition: Edition
) -> Fault | None:
    announcement, outcome = prediction.announcement, prediction.outcome
    if announcement is None or announcement.is_sound:
        return None
    line, difference = turn.screen.slots.get("result"), differences.get("result")
    name, rule, at = "", outcome or "bust", turn.at("result")
    merges: list[Merge] = []
    words: dict[str, Any] = {
        "hands": "With a hand of " + " against the dealer's ".join(map(str, prediction.hands)),
        "line": quote(line.text) if line else "",
    }
    winner = COUNTED_AS.get(announcement.result)
    if outcome:
        due = RESULT_OF[outcome]
        words["verdict"] = VERDICTS[COUNTED_AS[due]]

    if outcome is None and line:
        name, rule = "result-too-early", "blackjack" if winner == "wins" else "bust"
    elif outcome is None:
        name, at = "game-ends-early", turn.at("banner")
    elif line is None:
        name, words["line"] = "result-missing", quote(edition.line(due))
        words["more"] = "" if turn.screen.has(OPENING) else ", and the game goes on"
    elif rival := announcement.rival:
        wrong = line if difference else rival
        first, second = sorted([line, rival], key=lambda message: message.start)
        name, at = "two-results", turn.offset + wrong.start
        words |= {"first": quote(first.text), "second": quote(second.text)}
        merges.append(Merge(f"also prints {wrong.text}", 2))
    elif difference:
        name = "result-wrong"
        if winner == COUNTED_AS[due]:
            words["verdict"] = f"the line due is {quote(edition.line(due))}"
        if outcome in ("higher-hand", "dealer-wins") and announcement.result in ("win", "lose"):
            merges.append(COMPARISON_REVERSED)
    else:
        name = "game-not-ended"
    return fault(
        name,
        turn.number,
        at,
        rule=rule,
        key="" if name == "game-not-ended" else f"result:{rule}",
        merges=merges,
        explained_by=_if_miscounted(prediction),
        **words,
    )


def hands_fault(
    turn: Turn, prediction: Prediction, differences: Differences, rule: str, edition: Edition
) -> Fault | None:
    """The two lines that a hold shows."""
    found = {name: differences[name] for name in ("dealer", "hand") if name in differences}
    if missing := [name for name, difference in found.items() if difference.kind == "missing"]:
        lines = listing([quote(edition.line(name)) for name in missing])
        return fault("hands-not-shown", turn.number, turn.at(missing[0]), rule=rule, lines=lines)
    if "hand" in found and found["hand"].shown != prediction.card_sum:
        name, explained_by = "hand", _if_miscounted(prediction)
    elif "dealer" in found:
        name, explained_by = "dealer", []
    else:
        return None
    return fault(
        f"hands-shown-wrong/{name}",
        turn.number,
        turn.at(name),
        rule=rule,
        explained_by=explained_by,
        due=found[name].due,
        shown=found[name].shown,
    )


def _if_miscounted(prediction: Prediction) -> list[str]:
    """With its cards lost track of, a program that miscounts may hold any hand."""
    return [] if prediction.card_sum else ["cards"]
