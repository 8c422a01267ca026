"""One submission, stage by stage: build, play, compare, diagnose. score.py adds the points."""

import logging
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from twentyone.assignment.plan import Plan
from twentyone.diagnose.outcome import Diagnosis, every_rule
from twentyone.diagnose.shares import Share
from twentyone.diagnose.unfinished import with_parts
from twentyone.errors import HarnessError, MachineError
from twentyone.mend.starting.obstacle import Obstacle, of_build, of_failing
from twentyone.model import NoProgram, Program
from twentyone.play.cases import case_result, describe, notes_on, worst_verdict
from twentyone.play.games import play_games, variation_notes
from twentyone.result import CaseResult, Mistake, Note, Part, RuleStatus, Verdict
from twentyone.run.history import History, Runs, Start
from twentyone.run.sandbox import Sandbox
from twentyone.run.session import Session
from twentyone.text import count, one_line

log = logging.getLogger(__name__)


class Assessment(NamedTuple):
    """All that is known of a submission before points. A change of points leaves it as it is."""

    language: str | None
    entry: str | None
    verdict: Verdict
    cases: list[CaseResult]
    games: int
    mistakes: list[Mistake]
    statuses: Mapping[str, RuleStatus]  # by rule; empty if we could not judge them
    notes: list[Note]
    review: list[Note]
    complete: bool = False
    parts: Sequence[Part] = ()
    # It cannot start, and the statuses, the other mistakes and these cases are the mended one's.
    is_mended: bool = False
    mended_cases: Sequence[CaseResult] = ()
    shares: Sequence[Share] = ()  # of a program that fails under the general rules

    def noting(self, notes: list[Note], review: list[Note]) -> "Assessment":
        return self._replace(notes=[*self.notes, *notes], review=[*self.review, *review])

    def diagnosed(self, diagnosis: Diagnosis) -> "Assessment":
        return self.noting(list(diagnosis.notes), list(diagnosis.review))._replace(
            mistakes=list(diagnosis.mistakes),
            statuses=diagnosis.statuses,
            complete=diagnosis.complete,
            parts=diagnosis.parts,
            shares=diagnosis.shares,
        )


def stages(
    program: Program,
    plan: Plan,
    sandbox: Sandbox,
    history: History,
    command: str,
    is_mended: bool = False,
) -> Assessment:
    """`is_mended` says that its start has had all the mending that it will get."""
    options, assignment, key = plan.options, plan.assignment, plan.keys[program.language]
    language, runtime = assignment.languages[program.language], options.runtime(program.language)
    name = one_line(program.entry)

    def start(version: Program) -> Session:
        return Session(version, language, sandbox, assignment.limits, options.cold, runtime)

    def once_mended(version: Program) -> Assessment:
        known = history if version == program else History([], [])
        return stages(version, plan, sandbox, known, command, is_mended=True)

    with Runs(lambda: start(program), history) as runs:
        log.info("%s: building (%s, sandbox: %s)", name, program.language, sandbox.kind)
        if failure := runs.build(meanwhile=key.prepare):
            if is_mended:
                raise HarnessError("a program that was built before no longer builds")
            unbuilt = _without_play(program, "build-error", Diagnosis((), {}), plan)
            return _unstarted(unbuilt, program, of_build(failure), plan, start, once_mended)

        log.info("%s: playing %s", name, count(len(plan.cases) + len(plan.sweep), "game"))
        games = play_games(program, plan, key, runs)
        varies = variation_notes(games, runs)

        verdict = worst_verdict(games.listed)
        log.info(
            "%s: compared %s with the reference: %s", name, count(games.total, "game"), verdict
        )
        played = Assessment(
            program.language,
            program.entry,
            verdict,
            [describe(played, key) for played in games.listed],
            games.total,
            [],
            {},
            [*program.notes, *runs.notes, *notes_on(games.cases, key), *varies],
            varies,
        )
        if verdict == "pass":
            return played.diagnosed(Diagnosis((), every_rule("held", plan)))

        failing = (each.run for each in games.cases if each.fails)
        if not is_mended and (obstacle := of_failing(failing, key)):
            return _unstarted(played, program, obstacle, plan, start, once_mended)

        from twentyone.diagnose.diagnosis import diagnose

        diagnosis = diagnose(program, games, plan, runs, runs.start_edited, command)
        diagnosis = with_parts(diagnosis, program, games, plan)
        found = count(len(diagnosis.mistakes), "mistake")
        log.info("%s: diagnosed %s, after %s in all", name, found, count(len(runs.known), "run"))
    return played.diagnosed(diagnosis)


def _unstarted(
    shown: Assessment,
    program: Program,
    obstacle: Obstacle,
    plan: Plan,
    start: Start,
    once_mended: Callable[[Program], Assessment],
) -> Assessment:
    """The verdict and the cases stay the program's own. The rest is of the mended program."""
    from twentyone.diagnose.starting import conclude_start
    from twentyone.mend.starting.search import mend_start

    outcome = mend_start(program, obstacle, plan, start)
    log.info(
        "%s: mended %s", one_line(program.entry), count(len(outcome.steps), "start-up mistake")
    )
    if outcome.obstacle and outcome.obstacle.kind == "build":
        return shown.diagnosed(conclude_start(outcome, None, plan)[0])
    rest = once_mended(outcome.draft.program)
    if obstacle.kind == "idle" and not outcome.steps:
        return rest  # It is only unfinished.
    found = Diagnosis(rest.mistakes, rest.statuses, rest.review, rest.notes, rest.complete)
    diagnosis, has_started = conclude_start(outcome, found, plan)
    if not has_started:
        return shown.diagnosed(diagnosis)
    # Where the mending of logic got it going, the cases were not played on that version.
    cases = rest.cases if not outcome.obstacle or outcome.obstacle.kind == "idle" else ()
    bare = shown._replace(notes=[], review=[], is_mended=True, mended_cases=cases, parts=rest.parts)
    return bare.diagnosed(diagnosis._replace(shares=rest.shares))


def assess(
    program: Program | NoProgram,
    plan: Plan,
    sandbox: Sandbox,
    history: History | None = None,
    command: str = "twentyone check",
) -> Assessment:
    """The stages, with any trouble of ours turned into a result that has no score.

    `history` holds earlier runs of this very program, and gains the new ones. `command` is how a
    finding's replay begins.
    """
    if isinstance(program, NoProgram):
        from twentyone.diagnose.diagnosis import unplayed

        log.info("nothing to run: %s", program.code)
        return _without_play(None, "no-program", unplayed(program, plan), plan)
    history = history or History([], [])
    for _attempt in range(2):
        try:
            return stages(program, plan, sandbox, history, command)
        except MachineError as error:
            return not_assessed(program, str(error), plan)
        except (HarnessError, OSError) as error:
            log.info("%s: the grader failed: %s", one_line(program.entry), one_line(str(error)))
            history.runs.clear()
            problem = f"The grader failed twice, which is not the student's fault: {error}"
    return not_assessed(program, problem, plan)


def not_assessed(program: Program | None, why: str, plan: Plan) -> Assessment:
    notes = [Note(code="harness-error", message=why)]
    return _without_play(program, "error", Diagnosis((), {}, notes, notes), plan)


def _without_play(
    program: Program | None, verdict: Verdict, diagnosis: Diagnosis, plan: Plan
) -> Assessment:
    return Assessment(
        program.language if program else None,
        program.entry if program else None,
        verdict,
        [case_result(case, verdict) for case in plan.cases],
        0,
        list(diagnosis.mistakes),
        diagnosis.statuses,
        [*(program.notes if program else ()), *diagnosis.notes],
        list(diagnosis.review),
    )
