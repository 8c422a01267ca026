"""One submission, stage by stage: build, play, compare, diagnose. score.py adds the points."""

import logging
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from twentyone.assignment.plan import Plan
from twentyone.diagnose.diagnosis import Diagnosis, diagnose, unplayed
from twentyone.diagnose.unfinished import with_parts
from twentyone.errors import HarnessError, MachineError
from twentyone.model import NoProgram, Program
from twentyone.play.cases import case_result, describe, notes_on, worst_verdict
from twentyone.play.games import play_games, variation_notes
from twentyone.result import CaseResult, Mistake, Note, Part, RuleStatus, Verdict
from twentyone.run.history import History, Runs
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

    def noting(self, notes: list[Note], review: list[Note]) -> "Assessment":
        return self._replace(notes=[*self.notes, *notes], review=[*self.review, *review])


def stages(
    program: Program, plan: Plan, sandbox: Sandbox, history: History, command: str
) -> Assessment:
    options, assignment, key = plan.options, plan.assignment, plan.keys[program.language]
    language, runtime = assignment.languages[program.language], options.runtime(program.language)
    name = one_line(program.entry)

    def start(version: Program) -> Session:
        return Session(version, language, sandbox, assignment.limits, options.cold, runtime)

    with Runs(lambda: start(program), history) as runs:
        log.info("%s: building (%s, sandbox: %s)", name, program.language, sandbox.kind)
        if failure := runs.build(meanwhile=key.prepare):
            return _without_play(program, "build-error", unplayed(failure, program, plan), plan)

        log.info("%s: playing %s", name, count(len(plan.cases) + len(plan.sweep), "game"))
        games = play_games(program, plan, key, runs)
        varies = variation_notes(games, runs)

        verdict = worst_verdict(games.listed)
        log.info(
            "%s: compared %s with the reference: %s", name, count(games.total, "game"), verdict
        )

        diagnosis = diagnose(program, games, plan, runs, start, command)
        diagnosis = with_parts(diagnosis, program, games, plan)
        found = count(len(diagnosis.mistakes), "mistake")
        log.info("%s: diagnosed %s, after %s in all", name, found, count(len(runs.known), "run"))

    return Assessment(
        program.language,
        program.entry,
        verdict,
        [describe(played, key) for played in games.listed],
        games.total,
        list(diagnosis.mistakes),
        diagnosis.statuses,
        [*program.notes, *runs.notes, *notes_on(games.cases, key), *varies, *diagnosis.notes],
        [*varies, *diagnosis.review],
        diagnosis.complete,
        diagnosis.parts,
    )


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
        log.info("nothing to run: %s", program.code)
        return _without_play(None, "no-program", unplayed(program, None, plan), plan)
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
