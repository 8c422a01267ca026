"""Names saved work by all that it follows from, so that none of it can go stale."""

import functools
import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from twentyone import output_names
from twentyone.assignment.bundled import PACKAGE
from twentyone.assignment.plan import Plan
from twentyone.course.batch.store import digest
from twentyone.model import Assignment, Program
from twentyone.run.languages import toolchain

JUDGING_SUFFIXES = (".py", ".java", ".yaml", ".yml", ".json")


class Keys:
    def __init__(self, plan: Plan, sandbox: str, out: Path) -> None:
        self._plan = plan
        assignment = plan.assignment
        own_code = [file for suffix in ("py", "java") for file in PACKAGE.rglob(f"*.{suffix}")]
        languages = assignment.languages.values()
        given = [file for each in languages for file in (*each.provided, *each.files)]
        seeds, cold = [each.random_seed for each in languages], plan.options.cold
        self._running = digest(
            _digest_files([*own_code, *given]), assignment.limits, seeds, sandbox, cold
        )
        judging_files = _digest_files(_judging_files(assignment, out.resolve()))
        self._judging = digest(
            judging_files, assignment, plan.cases, plan.sweep, plan.policy.wordings
        )
        self.grader = digest(self._running, judging_files)
        self._runtime = functools.cache(
            lambda language: toolchain(language).describe(plan.options.runtime(language))
        )
        self._answers = functools.cache(self._digest_answers)

    def runs(self, program: Program) -> str:
        """Raises MachineError if this machine cannot run its language."""
        data = {path: hashlib.sha256(content).digest() for path, content in program.data.items()}
        runtime = self._runtime(program.language)
        return digest(self._running, runtime, program.entry, program.sources, data)

    def result(self, runs_key: str, program: Program, name: str, whitespace: str) -> str:
        answers = self._answers(program.language)
        return digest(runs_key, self._judging, answers, program.notes, name, whitespace)

    def _digest_answers(self, language: str) -> str:
        """The reference may read or import what no list of its files would show."""
        key = self._plan.keys[language]
        return digest([key.expected(case.inputs, 0).run.output for case in self._plan.cases])


def _judging_files(assignment: Assignment, out: Path) -> Iterator[Path]:
    """Any of the assignment's parts may lie outside its folder, with modules of its own."""
    parts = [assignment.reference, *filter(None, [assignment.rules])]
    for language in assignment.languages.values():
        parts += language.reference_imports.values()
    for part in parts:
        yield from () if part.is_dir() else [part, *part.parent.glob("*.py")]
    for folder in [assignment.folder, *filter(Path.is_dir, parts)]:
        for file in folder.rglob("*"):
            if file.suffix in JUDGING_SUFFIXES and not _is_output(file, out):
                yield file


def _is_output(file: Path, out: Path) -> bool:
    is_saved_work = file.is_relative_to(out / output_names.SAVED)
    return is_saved_work or file in (out / output_names.RESULTS, out / output_names.DECISIONS)


def _digest_files(files: Iterable[Path]) -> str:
    present = sorted(filter(Path.is_file, set(files)))
    return digest([(file.name, hashlib.sha256(file.read_bytes()).digest()) for file in present])
