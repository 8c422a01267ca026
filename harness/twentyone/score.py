"""From an assessment to the result. Points need no run, so a new policy is applied in no time."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from twentyone.assignment.plan import Plan
from twentyone.diagnose.endings import STOPPERS
from twentyone.diagnose.outcome import BUILD_RULE, LOST
from twentyone.diagnose.shares import tally_shares
from twentyone.pipeline import Assessment
from twentyone.result import SCHEMA, Adjustment, Finding, Mistake, Note, Result, RuleResult


class Marks(NamedTuple):
    score: float | None  # None if we could not judge
    maximum: float
    findings: Sequence[Finding]
    rubric: Sequence[RuleResult] = ()
    adjustments: Sequence[Adjustment] = ()
    review: Sequence[Note] = ()
    mended_score: float | None = None


def tidy(points: float) -> float:
    points = round(points, 2)
    return int(points) if points == int(points) else points


def result_for(
    name: str,
    assessment: Assessment,
    plan: Plan,
    sandbox: str,
    adjust: Callable[[Marks], Marks] = lambda marks: marks,
) -> Result:
    """`adjust` applies what the instructor decided for this student."""
    points = {rule.name: rule.points for rule in plan.assignment.rubric} | dict(plan.policy.points)
    has_rules = plan.assignment.rules or plan.assignment.general
    is_by_case = plan.policy.scoring == "cases" or not has_rules
    is_by_case &= assessment.verdict != "error"
    score = _once_mended if assessment.is_mended else _as_it_is
    marks = score(assessment, points, is_by_case, plan)
    marks = adjust(_charged_for_files(marks, assessment, plan))
    return Result(
        schema=SCHEMA,
        id=name,
        language=assessment.language,
        entry=assessment.entry,
        verdict=assessment.verdict,
        score=marks.score,
        mended_score=marks.mended_score,
        max_score=marks.maximum,
        sandbox=sandbox,
        scoring="cases" if is_by_case else "rules",
        cases=assessment.cases,
        games=assessment.games,
        findings=list(marks.findings),
        complete=assessment.complete,
        parts=list(assessment.parts),
        notes=assessment.notes,
        rubric=list(marks.rubric),
        adjustments=list(marks.adjustments),
        review=[*assessment.review, *marks.review, *_zero_flag(marks, assessment)],
    )


def _as_it_is(
    assessment: Assessment, points: Mapping[str, float], is_by_case: bool, plan: Plan
) -> Marks:
    findings = [Finding(**each, points=0, waived=False) for each in assessment.mistakes]
    marks = Marks(None, tidy(sum(points.values())), findings)
    if is_by_case:
        return marks._replace(score=tidy(marks.maximum * _share_of_cases(assessment)))
    if assessment.shares:
        return _by_shares(marks, assessment, points, plan)
    return _by_rule(marks, assessment, points, plan) if assessment.statuses else marks


def _once_mended(
    assessment: Assessment, points: Mapping[str, float], is_by_case: bool, plan: Plan
) -> Marks:
    """Each mistake costs what it would anyway. Failing to start costs the penalty, or the rest."""
    first, *others = [each for each in assessment.mistakes if each["rule"] == BUILD_RULE]
    later = [each for each in assessment.mistakes if each["rule"] != BUILD_RULE]
    mended = assessment._replace(mistakes=later, cases=list(assessment.mended_cases))
    marks = _as_it_is(mended, points, is_by_case, plan)
    worth = None if is_by_case and not mended.cases else marks.score
    cost = marks.maximum - sum(finding["points"] for finding in marks.findings)
    if plan.policy.build_error is None:
        rubric: list[RuleResult] = [
            {**rule, "earned": 0, "status": "not-seen"} if rule["earned"] else rule
            for rule in marks.rubric
        ]
        marks = marks._replace(score=0, rubric=rubric, adjustments=())
    elif worth is None:
        message = "It was mended, but what it then earns is not known, so there is no score."
        marks = marks._replace(score=None, review=[Note(code="not-scored", message=message)])
        cost = 0
    else:
        cost = tidy(min(plan.policy.build_error.penalty, worth))
        charge = RuleResult(
            rule=BUILD_RULE,
            description="The program starts.",
            points=0,
            earned=-cost,
            status="broken",
        )
        rubric = [charge, *marks.rubric] if marks.rubric else []
        marks = marks._replace(score=tidy(worth - cost), rubric=rubric)
    findings = [Finding(**first, points=tidy(cost), waived=False)]
    findings += [Finding(**each, points=0, waived=False) for each in others]
    return marks._replace(findings=[*findings, *marks.findings], mended_score=worth)


def _share_of_cases(assessment: Assessment) -> float:
    cases = [case for case in assessment.cases if not case["advisory"]]
    total = sum(case["points"] for case in cases)
    earned = sum(case["points"] for case in cases if case["verdict"] == "pass")
    return earned / total if total else float(assessment.verdict == "pass")


def _waiver(mistake: Mistake, plan: Plan) -> str | None:
    """Its reason, which may be empty."""
    code, policy = mistake["code"], plan.policy
    return policy.waived_under.get((code, mistake["rule"]), policy.waived.get(code))


def _waiver_sentence(finding: Finding, plan: Plan) -> str:
    what = f"A finding under {finding['rule']}" if finding["hidden"] else finding["code"]
    why = _waiver(finding, plan)
    return f"{what} is waived{': ' if why else '.'}{why}"


def _by_rule(
    marks: Marks, assessment: Assessment, points: Mapping[str, float], plan: Plan
) -> Marks:
    # What stops the program comes first, then what costs most.
    mistakes = sorted(
        assessment.mistakes,
        key=lambda m: (m["hidden"], m["code"] not in STOPPERS, -points.get(m["rule"], 0)),
    )
    findings: list[Finding] = []
    charged: set[str] = set()
    for mistake in mistakes:
        rule = mistake["rule"]
        is_waived = _waiver(mistake, plan) is not None and rule in points
        # A rule is lost once, to its first finding. What is under no rule loses everything.
        cost = 0 if is_waived or rule in charged else points.get(rule, marks.maximum)
        charged |= set() if is_waived else {rule}
        findings.append(Finding(**mistake, points=cost, waived=is_waived))
    rubric, waivers = [], []
    for rule, _, description in plan.assignment.rubric:
        status, worth = assessment.statuses[rule], points[rule]
        own = [finding for finding in findings if finding["rule"] == rule]
        if own and rule not in charged:
            status, reason = "waived", _waiver_sentence(own[0], plan)
            waivers.append(Adjustment(kind="waiver", points=worth, reason=reason))
        earned = 0 if status in LOST else worth
        rubric.append(
            RuleResult(
                rule=rule, description=description, points=worth, earned=earned, status=status
            )
        )
    score = tidy(sum(entry["earned"] for entry in rubric))
    return Marks(score, marks.maximum, findings, rubric, waivers)


def _by_shares(
    marks: Marks, assessment: Assessment, points: Mapping[str, float], plan: Plan
) -> Marks:
    """Under the general rules."""
    findings = marks.findings
    for finding in findings:
        finding["waived"] = _waiver(finding, plan) is not None
    counted = [finding for finding in findings if not finding["waived"]]
    tally = tally_shares(assessment.shares, counted, points)
    for finding, cost in zip(counted, tally.costs, strict=True):
        finding["points"] = tidy(cost)
    rubric = [
        RuleResult(
            rule=rule,
            description=description,
            points=points[rule],
            earned=tidy(tally.earned[rule]),
            status=tally.statuses[rule],
        )
        for rule, _, description in plan.assignment.rubric
    ]
    score, waivers = tidy(sum(entry["earned"] for entry in rubric)), []
    if reasons := dict.fromkeys(_waiver_sentence(f, plan) for f in findings if f["waived"]):
        gain = score - sum(tally_shares(assessment.shares, findings, points).earned.values())
        waivers.append(Adjustment(kind="waiver", points=tidy(gain), reason=" ".join(reasons)))
    order = sorted(findings, key=lambda f: (f["hidden"], f["code"] not in STOPPERS, -f["points"]))
    return Marks(score, marks.maximum, order, rubric, waivers)


def file_faults(assessment: Assessment, plan: Plan) -> dict[str, str]:
    """How the upload departs from the handout's one file, by key of the policy's `files`."""
    if not assessment.language or not assessment.entry:
        return {}
    wanted = plan.assignment.languages[assessment.language].entry
    noted = {note["code"] for note in assessment.notes}
    faults = {}
    if wanted and (assessment.entry.rpartition("/")[2] != wanted or "file-suffix" in noted):
        faults["wrong_name"] = f"The file is not named {wanted}."
    if noted & {"entry-chosen", "several-files"}:
        faults["extra_files"] = "More than one source file was handed in."
    return faults


def _charged_for_files(marks: Marks, assessment: Assessment, plan: Plan) -> Marks:
    for key, reason in file_faults(assessment, plan).items():
        if marks.score and (cost := min(getattr(plan.policy.files, key), marks.score)):
            charge = Adjustment(kind="files", points=-cost, reason=reason)
            marks = marks._replace(
                score=tidy(marks.score - cost), adjustments=[*marks.adjustments, charge]
            )
    return marks


def _zero_flag(marks: Marks, assessment: Assessment) -> list[Note]:
    """No zero reaches a gradebook unseen, unless a person gave it."""
    is_overridden = any(change["kind"] == "override" for change in marks.adjustments)
    if marks.score != 0 or assessment.verdict == "no-program" or is_overridden:
        return []
    if any(note["code"] == "zero" for note in marks.review):
        return []
    reasons = [change["reason"] for change in marks.adjustments if change["points"] < 0]
    reasons += [finding["message"] for finding in marks.findings]
    return [Note(code="zero", message=" ".join(["The score is 0.", *reasons[:1]]))]
