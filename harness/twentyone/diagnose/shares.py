"""What the cases earn under the general rules."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypedDict

from twentyone.model import TEXT_RULES
from twentyone.result import Mistake, RuleStatus
from twentyone.text import inputs_text

ENOUGH_FOR_THE_TEXT = 0.5  # of the cases. With fewer working, the text's points shrink too.


class Share(TypedDict):
    rule: str
    points: float  # its weight within the rule
    works: bool  # once slips of text are set aside
    shows_work: bool  # It asks for more than the menu, the prompts and the farewell.
    mistakes: list[str]  # that keep it from working, as `name_of` gives them


def name_of(mistake: Mistake) -> str:
    """It stays the same when the mistake's lines are renumbered."""
    return inputs_text([mistake["code"], *mistake["inputs"]])


class Tally(NamedTuple):
    earned: Mapping[str, float]  # by rule
    statuses: Mapping[str, RuleStatus]
    costs: Sequence[float]  # of each mistake


def tally_shares(
    shares: Sequence[Share], mistakes: Sequence[Mistake], points: Mapping[str, float]
) -> Tally:
    """`mistakes` are those that count. A case that only others keep from working is earned."""
    costs = [0.0] * len(mistakes)
    logic = {
        name_of(each): number
        for number, each in reversed(list(enumerate(mistakes)))
        if each["rule"] not in TEXT_RULES
    }
    weights: dict[str, float] = defaultdict(float)
    for share in shares:
        weights[share["rule"]] += share["points"]
    tested = {rule: points[rule] for rule in weights if weights[rule]}
    earned = dict.fromkeys(tested, 0.0)
    working = []
    for share in shares:
        blamed = next((logic[name] for name in share["mistakes"] if name in logic), None)
        is_earned = share["works"] or (blamed is None and bool(share["mistakes"]))
        working += [share] * is_earned
        if share["rule"] in tested:
            worth = points[share["rule"]] * share["points"] / weights[share["rule"]]
            earned[share["rule"]] += worth * is_earned
            if blamed is not None:
                costs[blamed] += worth
    statuses: dict[str, RuleStatus] = {
        rule: "held" if round(points[rule] - earned[rule], 6) == 0 else "broken" for rule in earned
    }
    at_stake = sum(tested.values())
    part = sum(earned.values()) / at_stake if at_stake else len(working) / len(shares)
    if any(each["shows_work"] for each in shares) and not any(s["shows_work"] for s in working):
        statuses |= {rule: "not-seen" for rule in earned if statuses[rule] == "held"}
        earned, part = dict.fromkeys(earned, 0.0), 0

    for rule in (rule for rule in points if rule not in tested):
        if rule not in TEXT_RULES:  # No case names it, so it goes by all of them.
            earned[rule], statuses[rule] = points[rule] * part, "not-tested"
            continue
        earned[rule] = points[rule] * min(part / ENOUGH_FOR_THE_TEXT, 1)
        statuses[rule] = "held" if part >= ENOUGH_FOR_THE_TEXT else "not-seen"
        if slips := [number for number, each in enumerate(mistakes) if each["rule"] == rule]:
            earned[rule], statuses[rule] = 0, "broken"
            costs[min(slips, key=lambda number: mistakes[number]["hidden"])] = points[rule]
    return Tally(earned, statuses, costs)
