"""From an upload to a result that lacks only its points."""

from collections.abc import Sequence
from typing import NamedTuple

from twentyone.diagnose.plain import UNEXPLAINED
from twentyone.errors import HarnessError, MachineError, TwentyoneError
from twentyone.grade import cases
from twentyone.grade.plan import Plan
from twentyone.model import NoProgram, Place, Program
from twentyone.result import SCHEMA, Note, Result, RuleResult, Verdict
from twentyone.run.history import History, Runs
from twentyone.run.sandbox import Sandbox
from twentyone.run.session import Session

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
            findings=[],
            notes=list(program.notes) if program else [],
            rubric=[],
            adjustments=[],
            review=[],
        )

    def _rubric(self, statuses: dict[str, str], otherwise: str) -> list[RuleResult]:
        return [
            RuleResult(
                rule=rule.name,
                description=rule.description,
                points=0,
                earned=0,
                status=statuses.get(rule.name, otherwise),  # type: ignore[typeddict-item]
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
            played = cases.play_cases(plan, key, runs)
            result = self._result(name, program, cases.overall_verdict(played))
            result["cases"] = [cases.describe(each, plan, key) for each in played]
            result["notes"] += runs.notes + cases.notes_on(played, key)
            if result["verdict"] == "pass":
                result["rubric"] = self._rubric({}, "held")
                return result
            try:
                self._diagnose(result, program, runs, played, examine=True)
            except (TwentyoneError, OSError):
                raise
            except Exception as error:
                self._diagnose(result, program, runs, played, examine=False)
                message = "The diagnosis failed, so the verdict stands but there is no score."
                result["notes"].append(Note(code="diagnosis-failed", message=message))
                # The error may quote a hidden case, so only the instructor gets it.
                result["review"].append(
                    Note(code="diagnosis-failed", message=f"{message} {error!r}")
                )
        return result

    def _diagnose(
        self,
        result: Result,
        program: Program,
        runs: Runs,
        played: Sequence[cases.Played],
        examine: bool,
    ) -> None:
        from twentyone.grade.evidence import Evidence
        from twentyone.grade.findings import Findings

        key = self.plan.key(program.language)
        evidence = Evidence(self.plan, key, runs, played, examine)
        findings = result["findings"] = Findings(program, key, runs, evidence, self.command).all()
        if evidence.examiner is None:
            return
        broken = frozenset(finding["rule"] for finding in findings)
        if not broken or not broken <= {rule.name for rule in self.plan.assignment.rubric}:
            raise ValueError(f"the findings' rules {sorted(broken)} do not fit the rubric")
        tested, judged = key.reach[0], evidence.judged
        credited = evidence.examiner.out_of_reach(judged, broken) & tested - broken
        unseen = tested - judged - credited - broken
        statuses = {
            **dict.fromkeys(tested & judged, "held"),
            **dict.fromkeys(unseen, "not-seen"),
            **dict.fromkeys(credited, "credited"),
            **dict.fromkeys(broken, "broken"),
        }
        result["rubric"] = self._rubric(statuses, "not-tested")
        doubts = {
            "credited-unseen": credited
            and f"Credited without being seen: {', '.join(sorted(credited))}.",
            "never-reached": unseen
            and f"Never reached, so not earned: {', '.join(sorted(unseen))}.",
            "unexplained": any(finding["code"] == UNEXPLAINED for finding in findings)
            and "A difference could not be traced to a rule.",
        }
        result["review"] += [
            Note(code=code, message=text) for code, text in doubts.items() if isinstance(text, str)
        ]
