"""From an upload to a result that lacks only its points."""

import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from twentyone.errors import HarnessError, MachineError, TwentyoneError
from twentyone.grade import cases
from twentyone.grade.games import Games, play_games, varies
from twentyone.grade.plan import Plan
from twentyone.model import NoProgram, Place, Program
from twentyone.result import SCHEMA, Note, Result, RuleResult, RuleStatus, Verdict
from twentyone.run.history import History, Runs
from twentyone.run.sandbox import Sandbox
from twentyone.run.session import Session

if TYPE_CHECKING:
    from twentyone.grade.diagnosis import Diagnosis

VARIES = Note(
    code="output-varies",
    message="With the same inputs, the program's output differs from one start to the next. "
    "It depends on the clock, or on the order of a set or a map. One start was graded.",
)
NO_DIAGNOSIS = Note(
    code="diagnosis-failed",
    message="The diagnosis failed, so the verdict stands but there is no score.",
)
BUILD_RULE = "build"  # Not a rule of the rubric: without a program, none of those is earned.


class Assessor(NamedTuple):
    plan: Plan
    sandbox: Sandbox
    command: str = "twentyone check"  # how a finding's replay begins

    def assess(self, name: str, program: Program | NoProgram, known: History) -> Result:
        """`known` holds earlier runs of this very program, and gains the new ones."""
        if isinstance(program, NoProgram):
            return self._unplayed(name, None, "no-program", *program)
        for _attempt in range(2):
            try:
                return self._play(name, program, known)
            except MachineError as error:
                return self.error(name, program, str(error))
            except (HarnessError, OSError) as error:
                known.runs.clear()
                problem = f"The grader failed twice, which is not the student's fault: {error}"
        return self.error(name, program, problem)

    def error(self, name: str, program: Program | None, message: str) -> Result:
        result = self._result(name, program, "error")
        result["notes"].append(Note(code="harness-error", message=message))
        result["review"].append(Note(code="harness-error", message=message))
        return result

    def _result(self, name: str, program: Program | None, verdict: Verdict) -> Result:
        return Result(
            schema=SCHEMA,
            id=name,
            language=program.language if program else None,
            entry=program.entry if program else None,
            verdict=verdict,
            score=None,
            max_score=0,
            sandbox=self.sandbox.kind,
            scoring="rules",
            cases=[cases.case_result(case, verdict) for case in self.plan.cases],
            games=0,
            findings=[],
            notes=list(program.notes) if program else [],
            rubric=[],
            adjustments=[],
            review=[],
        )

    def _rubric(
        self, statuses: Mapping[str, RuleStatus], otherwise: RuleStatus
    ) -> list[RuleResult]:
        return [
            RuleResult(
                rule=rule.name,
                description=rule.description,
                points=0,
                earned=0,
                status=statuses.get(rule.name, otherwise),
            )
            for rule in self.plan.assignment.rubric
        ]

    def _unplayed(
        self,
        name: str,
        program: Program | None,
        verdict: Verdict,
        code: str,
        message: str,
        place: Place | None = None,
    ) -> Result:
        from twentyone.grade.findings import new_finding

        result = self._result(name, program, verdict)
        result["findings"] = [new_finding(code, BUILD_RULE, message, program, place)]
        result["rubric"] = self._rubric({}, "not-seen")
        if program is None:
            result["review"].append(Note(code=code, message=message))
        return result

    def _play(self, name: str, program: Program, known: History) -> Result:
        plan = self.plan
        language, limits = plan.assignment.languages[program.language], plan.assignment.limits
        key = plan.key(program.language)
        cold, runtime = plan.options.cold, plan.options.runtime(program.language)
        with Runs(
            lambda: Session(program, language, self.sandbox, limits, cold, runtime), known
        ) as runs:
            if failure := runs.build(meanwhile=key.prepare):
                message = f"The program does not compile: {failure.summary.rstrip('.')}."
                result = self._unplayed(
                    name, program, "build-error", "build-error", message, failure.place
                )
                result["findings"][0]["detail"] = failure.detail
                return result
            games = play_games(program, plan, key, runs)
            listed = games.listed
            result = self._result(name, program, cases.worst_verdict(listed))
            result["cases"] = [cases.describe(each, key) for each in _weighed(listed)]
            result["games"] = len(games.cases) + len(games.further)
            result["notes"] += runs.notes + cases.notes_on(games.cases, key)
            if varies(games, runs):
                result["notes"].append(VARIES)
                result["review"].append(VARIES)
            if result["verdict"] == "pass":
                result["rubric"] = self._rubric({}, "held")
                return result
            diagnosis = self._diagnose(program, games, runs)
        result["findings"] = list(diagnosis.findings)
        if diagnosis.statuses:
            result["rubric"] = self._rubric(diagnosis.statuses, "not-tested")
        result["review"] += diagnosis.review
        if any(note["code"] == NO_DIAGNOSIS["code"] for note in diagnosis.review):
            result["notes"].append(NO_DIAGNOSIS)
        return result

    def _diagnose(self, program: Program, games: Games, runs: Runs) -> "Diagnosis":
        from twentyone.grade.diagnosis import diagnose, plain_diagnosis

        key = self.plan.key(program.language)
        if not self.plan.rules("Examiner"):
            return plain_diagnosis(program, games, key, runs, self.command)
        try:
            return diagnose(program, games, self.plan, key, runs, self.command)
        except (TwentyoneError, OSError):
            raise
        except Exception as error:
            if os.environ.get("TWENTYONE_DEBUG"):
                raise
            # The error may quote a hidden case, so only the instructor gets it.
            note = Note(code=NO_DIAGNOSIS["code"], message=f"{NO_DIAGNOSIS['message']} {error!r}")
            return plain_diagnosis(program, games, key, runs, self.command)._replace(review=[note])


def _weighed(listed: Sequence[cases.Played]) -> list[cases.Played]:
    """Under scoring by case, a secret game counts only as the first sign of a mistake."""
    failing = [played for played in listed if played.fails]
    first = failing[0] if failing and all(played.case.secret for played in failing) else None
    return [
        played._replace(case=played.case._replace(points=0))
        if played.case.secret and played is not first
        else played
        for played in listed
    ]
