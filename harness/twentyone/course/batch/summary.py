"""The class as a whole: its commonest mistakes, and the policy that it was graded under."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from twentyone.assignment.plan import Plan
from twentyone.course.batch.store import Assessed, KeptGrade, SavedClass, digest
from twentyone.course.decision_log import Decision, Waive
from twentyone.course.people import label
from twentyone.report.recorded import is_left, unmarked, why_ungraded
from twentyone.result import SCHEMA, Cause, Change, ClassResult, ClassSummary
from twentyone.text import count, listing, quote


class Synopsis(KeptGrade):
    """The little of a result that stays in memory."""

    label: str
    why_ungraded: str
    unmarked: bool
    review: list[str]
    findings: list[tuple[str, str, str]]  # code, rule, message


def settings(plan: Plan, saved: SavedClass) -> dict[str, str]:
    """The part of a grade's basis that the whole class shares."""
    return {
        "assignment": saved.grader,
        "cases": digest(plan.cases, plan.sweep),
        "whitespace": plan.policy.whitespace,
        "wordings": digest(plan.policy.wordings),
    }


def synopsis(result: ClassResult, assessed: Assessed, shared: Mapping[str, str]) -> Synopsis:
    book = result["gradebook"]
    basis: dict[str, Any] = {
        **shared,
        "program": assessed.program,
        "upload": assessed.upload,
        "chosen file": assessed.entry,
        "findings": digest(sorted({(each["code"], each["rule"]) for each in result["findings"]})),
        "the verdict": result["verdict"],
        "scoring": f"by {result['scoring']}",
        "the maximum": result["max_score"],
        "gradebook": book and book["points"] is not None and [book["points"], book["maximum"]],
    }
    if result["scoring"] == "cases":
        counted = [case for case in result["cases"] if not case["advisory"]]
        basis["cases passed"] = sum(case["verdict"] == "pass" for case in counted)
    if result["mended_score"] is not None:
        basis["the mended score"] = result["mended_score"]
        basis["the charge for not starting"] = result["findings"][0]["points"]
    for entry in result["rubric"]:
        rule = f"rule {entry['rule']}"
        basis |= {rule: entry["earned"], f"the worth of {rule}": entry["points"]}
        basis[f"status of {rule}"] = entry["status"]
    basis |= {f"the mark for {mark['item']}": mark["earned"] for mark in result["manual"]}
    for change in result["adjustments"]:
        is_override = change["kind"] == "override"
        effect = f"set to {result['score']:g}" if is_override else f"{change['points']:+g}"
        basis[f"{change['reason']} ({effect})"] = True
    findings = result["findings"] if result["attempts"] else []  # Sending nothing is no mistake.
    return Synopsis(
        id=result["id"],
        verdict=result["verdict"],
        score=result["score"],
        graded=not is_left(result),
        feedback=result["feedback"],
        basis=basis,
        label=label(result["id"], result["students"]),
        why_ungraded="no program" if is_left(result) else why_ungraded(result),
        unmarked=bool(unmarked(result)),
        review=[note["code"] for note in result["review"]],
        findings=[(f["code"], f["rule"], f["message"]) for f in findings],
    )


def summarise(
    synopses: Sequence[Synopsis],
    gradings: Sequence[list[Change]],
    file_faults: Counter[str],
    plan: Plan,
    layout: str,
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
    return ClassSummary(
        schema=SCHEMA,
        assignment=plan.assignment.title,
        layout=layout,
        policy=[*_policy(plan, {code for code, _ in counts}), *_files(plan, file_faults)],
        causes=causes,
        unmatched=[],
        left_for_instructor=[],
        changes=gradings[0] if gradings else [],
        earlier_changes=[change for changes in gradings[1:] for change in changes],
        replaced=[],
        warnings=[],
        uploads=[],
    )


def class_waivers(reviewed: Sequence[Decision]) -> Iterator[str]:
    for each in reviewed:
        if isinstance(each, Waive) and not each.about:
            yield f"{each.code} is waived under {each.rule}: {each.reason}"


def _files(plan: Plan, faults: Counter[str]) -> Iterator[str]:
    names = " or ".join(each.entry for each in plan.assignment.languages.values() if each.entry)
    phrases = {"wrong_name": f"a name other than {names}", "extra_files": "extra source files"}
    for key, phrase in phrases.items():
        if faults[key]:
            points = getattr(plan.policy.files, key)
            cost = f"costs {points:g}" if points else "is only noted, unless the policy has files"
            yield f"{count(faults[key], 'submission')} with {phrase}: that {cost}."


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
    for item, points in policy.manual.items():
        yield f"A person marks {item}, which adds {points:g} to the maximum."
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
