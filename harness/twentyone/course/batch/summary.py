"""The class as a whole: its commonest mistakes, and what changed since the last grading."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TypedDict

from twentyone.assignment.plan import Plan
from twentyone.report.recorded import is_left
from twentyone.result import SCHEMA, Cause, Change, ClassResult, ClassSummary, Verdict
from twentyone.text import listing, quote


class Synopsis(TypedDict):
    """The little of a result that stays in memory."""

    id: str
    verdict: Verdict
    score: float | None
    graded: bool  # rather than left for the instructor
    feedback: str
    review: list[str]
    findings: list[tuple[str, str, str]]  # code, rule, message
    basis: dict[str, object]  # what the score follows from


def synopsis(result: ClassResult, sources: str) -> Synopsis:
    passed = sum(case["verdict"] == "pass" for case in result["cases"] if not case["advisory"])
    basis: dict[str, object] = {"program": sources, "the verdict": result["verdict"]}
    basis["scoring"] = f"by {result['scoring']}"
    if result["scoring"] == "cases":
        basis |= {"cases passed": passed, "the maximum": result["max_score"]}
    basis |= {f"rule {entry['rule']}": entry["earned"] for entry in result["rubric"]}
    basis |= {f"{a['reason']} ({a['points']:+g})": True for a in result["adjustments"]}
    return Synopsis(
        id=result["id"],
        verdict=result["verdict"],
        score=result["score"],
        graded=not is_left(result),
        feedback=result["feedback"],
        review=[note["code"] for note in result["review"]],
        findings=[(f["code"], f["rule"], f["message"]) for f in result["findings"]],
        basis=basis,
    )


def summarise(
    synopses: Sequence[Synopsis], previous: Mapping[str, Synopsis], plan: Plan, layout: str
) -> ClassSummary:
    counts: Counter[tuple[str, str]] = Counter()
    examples: dict[tuple[str, str], str] = {}
    for each in synopses:
        own = {(code, rule): message for code, rule, message in each["findings"]}
        counts.update(own.keys())
        examples = own | examples
    causes = [
        Cause(code=code, rule=rule, message=examples[code, rule], count=number)
        for (code, rule), number in sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    ]
    changes = [
        Change(
            id=now["id"],
            before=_grade(was),
            after=_grade(now),
            reasons=_reasons(was, now),
            was="",
            now="",
            at="",
        )
        for now in synopses
        if (was := previous.get(now["id"])) and _grade(was) != _grade(now)
    ]
    return ClassSummary(
        schema=SCHEMA,
        assignment=plan.assignment.title,
        layout=layout,
        policy=list(_policy(plan, {code for code, _ in counts})),
        causes=causes,
        unmatched=[],
        left_for_instructor=[],
        changes=changes,
        earlier_changes=[],
        replaced=[],
        warnings=[],
        uploads=[],
    )


def _grade(each: Synopsis) -> float | None:
    return each["score"] if each["graded"] else None


def _reasons(was: Synopsis, now: Synopsis) -> list[str]:
    if was["basis"]["program"] and now["verdict"] == "no-program":
        return ["No program to grade is found in it now."]
    if was["verdict"] == "no-program" and now["basis"]["program"]:
        return ["A program to grade is found in it now."]
    if was["basis"]["program"] != now["basis"]["program"]:
        return ["The submission changed."]
    from deepdiff import DeepDiff

    reasons = []
    for kind, levels in DeepDiff(
        was["basis"], now["basis"], view="tree", threshold_to_diff_deeper=0
    ).items():
        for level in levels:
            name = level.path(output_format="list")[0]
            if kind in ("values_changed", "type_changes"):
                reasons.append(f"{name[0].upper()}{name[1:]} went from {level.t1} to {level.t2}.")
            elif level.t1 is True or level.t2 is True:
                reasons.append(f"{'Now' if level.t2 is True else 'No longer'}: {name}")
    return reasons


def _policy(plan: Plan, codes: set[str]) -> Iterator[str]:
    policy = plan.policy
    if plan.any_key.model:
        tested = plan.any_key.reach.rules
        if untested := [rule.name for rule in plan.assignment.rubric if rule.name not in tested]:
            yield f"These cases never test {listing(untested)}. See `twentyone cases audit`."
    if plan.options.cases:
        yield "The cases given with --cases replace the assignment's own."
    if policy.scoring == "cases":
        yield "Scoring is all or nothing by case."
    for rule in plan.assignment.rubric:
        if policy.points.get(rule.name, rule.points) != rule.points:
            yield (
                f"The rule {rule.name} is worth {policy.points[rule.name]:g}, not {rule.points:g}."
            )
    if policy.whitespace == "ignore":
        yield "White space is ignored."
    for expected, also in policy.wordings:
        yield f"{quote(also)} is accepted for {quote(expected)}."
    for code, reason in policy.waived.items():
        unused = "" if code in codes else " (nobody has a finding with this code)"
        unused = " (to no effect, as scoring is by case)" if policy.scoring == "cases" else unused
        yield f"{code} is waived{unused}{': ' if reason else '.'}{reason}"
    if late := policy.late:
        due = f" after {late.due:%Y-%m-%d %H:%M}" if late.due else ""
        yield f"Lateness{due} costs {late.percent_per_day:g}% a day, up to {late.max_percent:g}%."
