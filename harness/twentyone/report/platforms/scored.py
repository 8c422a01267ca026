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


class _Row(NamedTuple):
    """A part, before its weight is made a share of the totals."""

    name: str
    passed: bool
    weight: float
    explanation: str = ""


def scored_parts(result: Result, earned: int, possible: int) -> list[Part]:
    """A part for each rule, or each case. Their whole numbers add up to the two totals."""
    rows = _rows(result, earned, possible)
    if not any(row.weight for row in rows):  # Then the verdict alone gives the score.
        rows = [_Row("all cases", result["verdict"] == "pass", 1)]
    charges = [change for change in result["adjustments"] if change["kind"] == "files"]
    if charges:
        reasons = " ".join(change["reason"] for change in charges)
        rows.append(_Row("files", False, -sum(change["points"] for change in charges), reasons))
    # The general rules give part of a rule's points.
    partly = {rule["rule"]: max(rule["earned"], 0) for rule in result["rubric"]}
    gains = [partly.get(row.name, row.weight if row.passed else 0) for row in rows]
    losses = [row.weight - gain for row, gain in zip(rows, gains, strict=True)]
    won, lost = _share_out(earned, gains), _share_out(possible - earned, losses)
    return [
        Part(one_line(row.name), row.passed, gain, gain + loss, row.explanation)
        for row, gain, loss in zip(rows, won, lost, strict=True)
    ]


def _rows(result: Result, earned: int, possible: int) -> list[_Row]:
    if result["rubric"]:
        return [
            _Row(
                rule["rule"],
                rule["status"] not in ("broken", "not-seen"),
                rule["points"] or -rule["earned"],  # A penalty has no points, and earns below 0.
                _explain_rule(result, rule),
            )
            for rule in result["rubric"]
        ]
    if earned and result["mended_score"] is not None:  # No case passes until it is mended.
        mistakes = "\n\n".join("\n".join(format_finding(each)) for each in result["findings"])
        return [
            _Row("once mended", True, earned),
            _Row("mistakes", False, possible - earned, mistakes),
        ]
    return [
        _Row(case["name"], True, case["points"])
        if case["verdict"] == "pass"
        else _Row(case["name"], False, case["points"], explain_case(result, case))
        for case in result["cases"]
        if not case["advisory"]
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
