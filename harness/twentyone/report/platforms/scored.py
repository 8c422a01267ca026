"""A score as a list of parts that add up to it, for the platforms that want scored tests."""

from collections.abc import Sequence
from typing import NamedTuple

from twentyone.report.text.per_case import explain_case
from twentyone.report.text.terminal import format_finding
from twentyone.report.wording import STATUSES
from twentyone.result import Result, RuleResult
from twentyone.text import one_line


class Part(NamedTuple):
    name: str
    passed: bool
    earned: int
    possible: int
    explanation: str


def scored_parts(result: Result, earned: int, possible: int) -> list[Part]:
    """A part for each rule, or each case. Their whole numbers add up to the two totals."""
    if result["rubric"]:
        rows = [
            (rule["rule"], rule["status"] not in ("broken", "not-seen"), at_stake, text)
            for rule in result["rubric"]
            for at_stake in [rule["points"] or -rule["earned"]]  # A penalty is worth no points.
            for text in [_explain_rule(result, rule)]
        ]
    elif earned and result["mended_score"] is not None:  # No case passes until it is mended.
        mistakes = "\n\n".join("\n".join(format_finding(each)) for each in result["findings"])
        rows = [("once mended", True, earned, ""), ("mistakes", False, possible - earned, mistakes)]
    else:
        rows = [
            (case["name"], passed, case["points"], "" if passed else explain_case(result, case))
            for case in result["cases"]
            for passed in [case["verdict"] == "pass"]
            if not case["advisory"]
        ]
    if not any(points for _, _, points, _ in rows):  # Then the verdict alone gives the score.
        rows = [("all cases", result["verdict"] == "pass", 1, "")]
    charges = [change for change in result["adjustments"] if change["kind"] == "files"]
    if charges:
        reasons = " ".join(change["reason"] for change in charges)
        rows.append(("files", False, -sum(change["points"] for change in charges), reasons))
    # The general rules give part of a rule's points.
    partly = {rule["rule"]: max(rule["earned"], 0) for rule in result["rubric"]}
    gains = [partly.get(name, points * passed) for name, passed, points, _ in rows]
    won = _share_out(earned, gains)
    lost = _share_out(
        possible - earned, [row[2] - gain for row, gain in zip(rows, gains, strict=True)]
    )
    return [
        Part(one_line(name), passed, gain, gain + loss, text)
        for (name, passed, _, text), gain, loss in zip(rows, won, lost, strict=True)
    ]


def _share_out(total: int, weights: Sequence[float]) -> list[int]:
    """By largest remainder, since rounding each share alone would change the total."""
    if not any(weights):
        return [0] * len(weights)
    exact = [total * weight / sum(weights) for weight in weights]
    shares = [int(share) for share in exact]
    neediest = sorted(range(len(exact)), key=lambda index: shares[index] - exact[index])
    for index in neediest[: total - sum(shares)]:
        shares[index] += 1
    return shares


def _explain_rule(result: Result, rule: RuleResult) -> str:
    status = "" if rule["status"] == "held" else f" ({STATUSES[rule['status']]})"
    own = [finding for finding in result["findings"] if finding["rule"] == rule["rule"]]
    mistakes = ["\n".join(format_finding(finding)) for finding in own]
    return "\n\n".join([one_line(rule["description"]) + status, *mistakes])
