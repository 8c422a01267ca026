"""Why a program fails, and which rules it earns all the same."""

import contextlib
import os
from collections.abc import Callable, Sequence

from twentyone.assignment.answers import AnswerKey
from twentyone.assignment.plan import Plan
from twentyone.assignment.rules import rules_member
from twentyone.diagnose.causes import group
from twentyone.diagnose.endings import STOPPERS
from twentyone.diagnose.findings import Findings, new_mistake
from twentyone.diagnose.outcome import BUILD_RULE, Diagnosis, every_rule
from twentyone.diagnose.plain import UNEXPLAINED
from twentyone.diagnose.sightings import sightings_in
from twentyone.diagnose.study import Study, study
from twentyone.diagnose.text import TEXT_RULES
from twentyone.errors import TwentyoneError
from twentyone.model import NoProgram, Program
from twentyone.play.cases import worst_verdict
from twentyone.play.games import Games
from twentyone.result import Note, RuleStatus
from twentyone.run.history import Runs, Start
from twentyone.submission.syntax import Outline

OF_UNSEEN_RULES = ("credited-unseen", "never-reached", "published-games-only")


def unplayed(why: NoProgram, plan: Plan) -> Diagnosis:
    mistake = new_mistake(why.code, BUILD_RULE, why.message, None, None)
    review = [Note(code=why.code, message=why.message)]
    return Diagnosis([mistake], every_rule("not-seen", plan), review)


def diagnose(
    program: Program, games: Games, plan: Plan, runs: Runs, start: Start, command: str
) -> Diagnosis:
    """The verdict never rests on this, so an examiner that raises costs only the score."""
    key = plan.keys[program.language]
    if not (plan.assignment.general or rules_member(plan.assignment, "Examiner")):
        return _plain_diagnosis(program, games, key, runs, command)
    from twentyone.diagnose.crashes import with_crash_explained

    language = plan.assignment.languages[program.language]
    examined = _examined
    if plan.assignment.general:
        from twentyone.diagnose.general.diagnosis import diagnose_generally

        examined = diagnose_generally
    try:
        found = examined(program, games, plan, runs, start, command)
        mistakes = [with_crash_explained(each, program, language, runs) for each in found.mistakes]
        return found._replace(mistakes=mistakes)
    except (TwentyoneError, OSError):
        raise
    except Exception as error:
        if os.environ.get("TWENTYONE_DEBUG"):
            raise
        message = "The diagnosis failed, so the verdict stands but there is no score."
        return _plain_diagnosis(program, games, key, runs, command)._replace(
            notes=[Note(code="diagnosis-failed", message=message)],
            # The error may quote a hidden case, so only the instructor gets it.
            review=[Note(code="diagnosis-failed", message=f"{message} {error!r}")],
        )


def _examined(
    program: Program, games: Games, plan: Plan, runs: Runs, start: Start, command: str
) -> Diagnosis:
    key = plan.keys[program.language]
    first = study(program, games, key, runs, command)
    shown = _judged(first, plan, command)
    if not plan.sweep:  # A few chosen inputs would be mended by an edit that fits only them.
        return shown
    from twentyone.diagnose.conclusions import conclude, with_ending_told
    from twentyone.diagnose.mending import Mender

    with contextlib.ExitStack() as cleanup:
        mender = Mender(first, plan, start, command, cleanup)
        mending = mender.mend()
        is_edited = mending.mended is not first
        rest = _judged(mending.mended, plan, command) if is_edited else shown
        reworded = mender.reworded(rest.mistakes)
    held = {rule for rule, status in shown.statuses.items() if status == "held"}
    ours = [each for each in rest.mistakes if mender.is_ours(each)]
    remaining = reworded or [each for each in rest.mistakes if each not in ours]
    mistakes = conclude(program, shown.mistakes, mending, remaining, held)
    mistakes = with_ending_told(mistakes, games, plan.assignment.limits)
    broken = {mistake["rule"] for mistake in mistakes}
    statuses: dict[str, RuleStatus] = {}
    for rule, status in rest.statuses.items():
        was_held = shown.statuses[rule] == "held"
        statuses[rule] = "held" if status == "broken" or was_held else status
    for rule in {each["rule"] for each in ours} - set(TEXT_RULES):
        if shown.statuses[rule] == "not-seen":  # Nothing of the student's was seen to keep it.
            statuses[rule] = "not-seen"
    statuses |= dict.fromkeys(broken, "broken")
    doubts = [status for status in statuses.values() if status in ("not-seen", "credited")]
    review = [note for note in rest.review if doubts or note["code"] not in OF_UNSEEN_RULES]
    # The examiner's own notes are about the program as it was handed in.
    review = list({note["code"]: note for note in (*review, *_examiners_notes(first))}.values())
    is_complete = bool(reworded) or (is_edited and not rest.mistakes)
    return Diagnosis(
        mistakes, statuses, review, complete=is_complete, lost_unmended=frozenset(shown.lost)
    )


def _judged(public: Study, plan: Plan, command: str) -> Diagnosis:
    """The public games decide. The secret ones count only if they show a mistake beyond those."""
    program, games, runs = public.program, public.games, public.runs
    key = plan.keys[program.language]
    found = Diagnosis((), every_rule("held", plan))
    if worst_verdict(games.public) != "pass":
        found = _rule_on(public, key)
    rules = {
        sighting.fault.rule
        for each in games.secret
        for sighting in sightings_in(each.run, key, public.evidence.examiner, True, True)
    }
    if rules <= found.lost and worst_verdict(games.listed) == worst_verdict(games.public):
        return found
    whole = study(program, games, key, runs, command, plan.options.seed or "")
    return _with_secret_mistakes(found, _rule_on(whole, key))


def _with_secret_mistakes(public: Diagnosis, whole: Diagnosis) -> Diagnosis:
    """`whole` rests on the secret games too. It can take rules away, but never gives one back."""
    known = {finding["code"] for finding in public.mistakes}
    added = [
        finding
        for finding in whole.mistakes
        if finding["rule"] not in public.lost
        or (finding["code"] in STOPPERS and finding["code"] not in known)
    ]
    if not added:
        return public
    taken = {rule: whole.statuses[rule] for rule in whole.lost - public.lost}
    message = (
        "The secret games show a mistake that the public ones miss, so the student's own check "
        f"did not. It falls under: {', '.join(sorted({finding['rule'] for finding in added}))}."
    )
    review = {note["code"]: note for note in (*whole.review, *public.review)}
    return Diagnosis(
        [*public.mistakes, *added],
        {**public.statuses, **taken},
        [Note(code="secret-game", message=message), *review.values()],
    )


def _plain_diagnosis(
    program: Program, games: Games, key: AnswerKey, runs: Runs, command: str
) -> Diagnosis:
    """Without an examiner: the differences as they are."""
    sightings = [
        sighting
        for case, run, _, _ in games.listed
        if not case.advisory
        for sighting in sightings_in(run, key, None, case.hidden, True)
    ]
    secrets = [each.run for each in games.secret]
    return Diagnosis(Findings(program, key, runs, None, secrets, command).of(group(sightings)), {})


def _rule_on(studied: Study, key: AnswerKey) -> Diagnosis:
    program, evidence = studied.program, studied.evidence
    findings = studied.findings.of(studied.mistakes)
    rubric = [rule.name for rule in key.assignment.rubric]
    broken = frozenset(finding["rule"] for finding in findings)
    if not broken or not broken <= set(rubric):
        raise ValueError(f"the findings' rules {sorted(broken)} do not fit the rubric")
    tested, judged = key.reach.rules - broken, evidence.judged_unseen
    credited = evidence.examiner.out_of_reach(judged, broken) & tested
    is_written: Callable[[str, Sequence[str]], bool] | None
    if credited and (is_written := getattr(evidence.examiner, "is_written", None)):
        outlines = (Outline(text, program.language) for text in program.sources.values())
        texts = [text for outline in outlines for text in outline.strings]
        credited = frozenset(rule for rule in credited if is_written(rule, texts))
    unseen = tested - judged - credited
    statuses: dict[str, RuleStatus] = dict.fromkeys(rubric, "not-tested")
    statuses.update(dict.fromkeys(tested & judged, "held"))
    statuses.update(dict.fromkeys(unseen, "not-seen"))
    statuses.update(dict.fromkeys(credited, "credited"))
    statuses.update(dict.fromkeys(broken, "broken"))
    doubts = {
        "credited-unseen": ("Credited without being seen", credited),
        "never-reached": ("Never reached, so not earned", unseen - evidence.judged),
        "published-games-only": (
            "Not earned, since they work only in games whose output is published",
            unseen & evidence.judged,
        ),
        "unexplained": (
            "A difference has no known cause, and was charged to",
            {finding["rule"] for finding in findings if finding["code"] == UNEXPLAINED},
        ),
    }
    review = [
        Note(code=code, message=f"{sentence}: {', '.join(sorted(rules))}.")
        for code, (sentence, rules) in doubts.items()
        if rules
    ]
    return Diagnosis(findings, statuses, [*review, *_examiners_notes(studied)])


def _examiners_notes(studied: Study) -> Sequence[Note]:
    return getattr(studied.evidence.examiner, "review", list)()
