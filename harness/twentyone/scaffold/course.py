"""The instructor's cases, policy and assignment, copied so that they work somewhere else."""

import os
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from twentyone.assignment.bundled import bundled_assignment, bundled_cases, bundled_rules
from twentyone.assignment.cases import case_files
from twentyone.assignment.config import assignment_file, load_assignment, named_files
from twentyone.assignment.derived import code_files
from twentyone.assignment.plan import Plan
from twentyone.errors import InputError
from twentyone.model import Assignment
from twentyone.options import Options
from twentyone.run.reference.program import language_of
from twentyone.scaffold.writing import write_folder


class PackedCourse(NamedTuple):
    files: Mapping[str, bytes]
    options: Options  # with paths among those files


def course_flags(options: Options) -> list[str]:
    pairs = [("--assignment", options.assignment), ("--policy", options.policy)]
    pairs += [("--cases", path) for path in options.cases]
    return [f"{flag}={path}" for flag, path in pairs if path]


def runtimes_for_reference(assignment: Assignment) -> list[str]:
    """To install whatever is handed in. A Python reference runs on the grader's own Python."""
    return ["java"] if language_of(assignment.reference) == "java" else []


def files_below(path: Path) -> Iterator[Path]:
    """The file itself, or a folder's files without those that tools leave behind."""
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        parts = file.relative_to(path).parts
        if file.is_file() and not any(
            part.startswith((".", "__pycache__", "__MACOSX")) for part in parts
        ):
            yield file


def pack_course(plan: Plan) -> PackedCourse:
    given, options = plan.options, Options()
    files: dict[str, bytes] = {}
    if given.assignment:
        name, files = _pack_assignment(Path(given.assignment), plan.assignment)
        options = options._replace(assignment=name)
    if given.policy:
        files["policy.yaml"] = Path(given.policy).read_bytes()
        options = options._replace(policy="policy.yaml")
    for number, path in enumerate(map(Path, given.cases), 1):
        # A case without a name takes its file's, so the files keep theirs.
        copy = Path(f"cases-{number}", "" if path.is_dir() else path.name)
        for file in case_files(path):
            files[(copy / file.relative_to(path)).as_posix()] = file.read_bytes()
        options = options._replace(cases=(*options.cases, copy.as_posix()))
    return PackedCourse(files, options)


def _code(assignment: Assignment) -> list[Path]:
    """Without the bundled rules, which every installation has, unless they lie beside it."""
    rules = assignment.rules
    is_installed = rules == bundled_rules() and assignment.folder != bundled_rules().parent
    return [*code_files(assignment), *([rules] if rules and not is_installed else [])]


def _pack_assignment(given: Path, assignment: Assignment) -> tuple[str, dict[str, bytes]]:
    """Only what it names, and the modules beside its reference: the folder may hold grades."""
    main = assignment.folder / assignment_file(given).name
    found = named_files(assignment, main)
    if assignment.folder != bundled_assignment():  # Every installation has the bundled cases.
        found = [file for file in found if file.parent != bundled_cases()]
    found += [file for path in _code(assignment) for file in files_below(path)]
    top = os.path.commonpath([file.parent for file in found])
    names = {file: Path("assignment", file.relative_to(top)).as_posix() for file in found}
    files = {name: file.read_bytes() for file, name in names.items()}
    if not _stands_alone(names[main], files):
        problem = "its paths would not work on another machine"
        raise InputError.at(main, None, problem, "Make them relative, and use no links")
    return names[main], files


def _stands_alone(main: str, files: Mapping[str, bytes]) -> bool:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary).resolve()
        write_folder(folder, files)
        try:
            copy = load_assignment(folder / main)
        except InputError:
            return False
        paths = (copy.cases, *filter(None, [copy.sweep]), *_code(copy))
        return all(path.is_relative_to(folder) or path == bundled_cases() for path in paths)
