"""Collects figures, raw times and verdicts, and prints them as Markdown."""

import statistics
import sys
from collections.abc import Iterable, Sequence

from benchmarks.programs import Submission


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def ratio(ours: float, theirs: float) -> str:
    return f"{theirs / ours:.2f}x as fast ({ours:.2f} s against {theirs:.2f} s)"


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


class Report:
    def __init__(self, setting: list[str]) -> None:
        self.setting = setting
        self.disagreements: list[str] = []
        self._figures: list[tuple[str, str, str, str]] = []
        self._times: list[tuple[str, str, str]] = []
        self._verdicts: dict[str, list[bool]] = {}

    def figure(self, measure: str, figure: str, must: str = "", aim: str = "") -> None:
        self._figures.append((measure, figure, must, aim))

    def time(self, what: str, seconds: float, detail: str = "") -> float:
        progress(f"  {what}: {seconds:.3f} s")
        self._times.append((what, f"{seconds:.3f}", detail))
        return seconds

    def median(self, what: str, times: Sequence[float]) -> float:
        each = " ".join(f"{seconds:.3f}" for seconds in times)
        return self.time(what, statistics.median(times), f"median of {each}")

    def verdict(
        self, grader: str, submission: Submission, passed: bool, ignoring_whitespace: bool = False
    ) -> None:
        agrees = passed == submission.should_pass(ignoring_whitespace)
        self._verdicts.setdefault(grader, []).append(agrees)
        if not agrees:
            faults = ", ".join(submission.faults) or "no faults"
            said = "passed" if passed else "failed"
            self.disagreements.append(f"{grader} {said} {submission.folder.name} ({faults})")

    def markdown(self) -> str:
        verdicts = [(name, f"{sum(v)} of {len(v)}") for name, v in self._verdicts.items()]
        parts = [
            "; ".join(self.setting) + ".",
            _table(("Measure", "Figure", "Must reach", "Aim for"), self._figures),
            _table(("Timed", "Seconds", "Detail"), self._times),
            _table(("Grader", "Pass or fail as it should be"), verdicts),
        ]
        if self.disagreements:
            parts.append("**Do not use these figures, because:**")
            parts.append("\n".join(f"- {line}" for line in dict.fromkeys(self.disagreements)))
        return "\n\n".join(parts)
