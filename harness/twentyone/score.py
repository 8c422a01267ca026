"""Points. Scoring needs no run, so a change of policy is applied in no time."""

from twentyone.diagnose.endings import STOPPERS
from twentyone.grade.plan import Plan
from twentyone.report.recorded import recorded_score
from twentyone.result import Adjustment, Note, Result


def tidy(points: float) -> float:
    points = round(points, 2)
    return int(points) if points == int(points) else points


def apply_points(result: Result, plan: Plan) -> None:
    policy = plan.policy
    points = {rule.name: rule.points for rule in plan.assignment.rubric} | dict(policy.points)
    result["max_score"] = tidy(sum(points.values()))
    if result["verdict"] == "error":
        return
    if policy.scoring == "cases" or plan.assignment.rules is None:
        _by_case(result)
    elif result["rubric"]:  # Without one the diagnosis failed, and there is no score.
        _by_rule(result, points, dict(policy.waived))


def flag_a_zero(result: Result) -> None:
    """No zero is recorded unseen, unless a person gave it."""
    is_overridden = any(change["kind"] == "override" for change in result["adjustments"])
    if recorded_score(result) == 0 and not is_overridden:
        why = result["findings"][0]["message"] if result["findings"] else ""
        late = [change["reason"] for change in result["adjustments"] if change["points"] < 0]
        result["review"].append(Note(code="zero", message=f"The score is 0. {(late or [why])[0]}"))


def _by_case(result: Result) -> None:
    cases = [case for case in result["cases"] if not case["advisory"]]
    total = sum(case["points"] for case in cases)
    earned = sum(case["points"] for case in cases if case["verdict"] == "pass")
    share = earned / total if total else float(result["verdict"] == "pass")
    result["scoring"], result["rubric"] = "cases", []
    result["score"] = tidy(result["max_score"] * share)


def _by_rule(result: Result, points: dict[str, float], waived: dict[str, str]) -> None:
    findings = result["findings"]
    # What stops the program comes first, then what costs most.
    findings.sort(key=lambda f: (f["hidden"], f["code"] not in STOPPERS, -points.get(f["rule"], 0)))
    for entry in result["rubric"]:
        entry["points"] = points[entry["rule"]]
        own = [finding for finding in findings if finding["rule"] == entry["rule"]]
        for finding in own:
            finding["waived"] = finding["code"] in waived
        if charged := [finding for finding in own if not finding["waived"]]:
            charged[0]["points"] = entry["points"]
        elif own:
            entry["status"] = "waived"
            code = own[0]["code"]
            what = f"A finding under {entry['rule']}" if own[0]["hidden"] else code
            reason = f"{what} is waived{': ' if waived[code] else '.'}{waived[code]}"
            result["adjustments"].append(
                Adjustment(kind="waiver", points=entry["points"], reason=reason)
            )
        entry["earned"] = 0 if entry["status"] in ("broken", "not-seen") else entry["points"]
    result["score"] = tidy(sum(entry["earned"] for entry in result["rubric"]))
    if findings and findings[0]["rule"] not in points:
        findings[0]["points"] = result["max_score"]
