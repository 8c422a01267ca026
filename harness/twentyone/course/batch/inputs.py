"""What a grading was given: read afresh each time, and remembered for the next."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from twentyone import output_names
from twentyone.assignment.plan import Plan, load_plan
from twentyone.assignment.policy import load_private
from twentyone.course.gradebook.book import Gradebook
from twentyone.course.gradebook.export import load_gradebook
from twentyone.course.marks import MarksSheet, load_marks
from twentyone.course.times import TimesSheet, load_times
from twentyone.errors import InputError
from twentyone.model import Private
from twentyone.options import Location, Options
from twentyone.text import one_line


class Request(NamedTuple):
    source: Location
    out: Location
    private: Location | None = None
    gradebook: Location | None = None
    column: str | None = None
    replace_grades: bool = False
    pattern: str | None = None
    jobs: int | None = None
    marks: Location | None = None
    times: Location | None = None
    section: str | None = None
    previous: Sequence[Location] = ()


PATHS = (
    *("source", "private", "gradebook", "marks", "times", "previous"),
    *("assignment", "cases", "policy", "jdk"),
)
# Without one of these, grades are not what they were.
DECISIVE = ("policy", "private", "marks", "times", "assignment", "cases", "whitespace", "scoring")


class Course(NamedTuple):
    """The instructor's files, as they stand now."""

    request: Request
    plan: Plan
    private: Private
    book: Gradebook | None
    marks: MarksSheet | None
    times: TimesSheet | None

    @property
    def seed(self) -> str:
        return self.plan.options.seed or ""

    @property
    def gradebook_names(self) -> list[str]:
        """Scripts may count on gradebook.csv, even where the LMS wants another name."""
        return sorted({output_names.GRADEBOOK, self.book.upload_name}) if self.book else []

    def paths(self) -> list[Path]:
        """What grading reads, so that it is neither written over nor shown to a program."""
        request = self.request
        given = [request.source, request.private, request.gradebook, request.marks, request.times]
        given += request.previous
        return [Path(path) for path in (*given, self.plan.options.policy) if path]


def load_course(request: Request, options: Options, kept_seed: str) -> Course:
    for flag, value in (("--column", request.column), ("--section", request.section)):
        if value and not request.gradebook:
            raise InputError(
                f"{flag} names a {flag[2:]} of an export. Give that export with --gradebook."
            )
    private = load_private(Path(request.private)) if request.private else Private()
    seed = options.seed or private.seed or kept_seed
    plan = load_plan(options._replace(seed=seed), secret_games=True)
    title, export = plan.assignment.title, request.gradebook
    return Course(
        request,
        plan,
        private,
        load_gradebook(Path(export), request.column, title) if export else None,
        load_marks(Path(request.marks), plan.policy.manual) if request.marks else None,
        load_times(Path(request.times), title) if request.times else None,
    )


class Remembered(TypedDict):
    out: str  # where the folder was, in case it has moved with the course's other files
    flags: dict[str, str | int | bool | list[str]]


def remembered(request: Request, options: Options) -> Remembered:
    flags: dict[str, Any] = {}
    for name, value in (request._asdict() | options._asdict()).items():
        # A bare name for --python is looked for on PATH.
        is_path = name in PATHS or (name == "python" and os.path.dirname(value or ""))
        if name == "out" or value is None or value in ((), []):
            continue
        if isinstance(value, list | tuple):
            flags[name] = [os.path.abspath(each) if is_path else each for each in value]
        else:
            flags[name] = os.path.abspath(value) if is_path else value
    return Remembered(out=os.path.abspath(request.out), flags=flags)


def recall(
    out: Path, last: Remembered | None, changes: Mapping[str, Any]
) -> tuple[Request, Options]:
    """The last grading's inputs, with `changes` in place of those of the same name."""
    if last is None or "source" not in last["flags"]:
        remedy = "Grade into it once with `twentyone grade`, which remembers them"
        raise InputError.at(out, None, "no grading has left its inputs here", remedy)

    def found(name: str, path: str) -> str:
        places = [path]
        if os.path.splitdrive(path)[0] == os.path.splitdrive(last["out"])[0]:
            moved = os.path.join(os.path.abspath(out), os.path.relpath(path, last["out"]))
            places.insert(0, os.path.normpath(moved))
        for place in filter(os.path.exists, places):
            return place
        remedy = f"Put it back, or say where it is with `twentyone regrade --{name}`"
        raise InputError.at(path, None, "the last grading used this, and it is gone", remedy)

    flags: dict[str, Any] = {**last["flags"], **changes, "out": out}
    for name in flags.keys() & set(PATHS) - changes.keys():
        value = flags[name]
        flags[name] = (
            [found(name, each) for each in value] if isinstance(value, list) else found(name, value)
        )
    return (
        Request(**{name: flags[name] for name in Request._fields if name in flags}),
        Options(**{name: flags[name] for name in Options._fields if name in flags}),
    )


def absences(last: Remembered | None, now: Remembered) -> Iterator[str]:
    for name in (*DECISIVE, "previous"):
        if last and (value := last["flags"].get(name)) and name not in now["flags"]:
            given = one_line(" ".join(value) if isinstance(value, list) else str(value))
            yield (
                f"The last grading into this folder had --{name} {given}, and this one does not. "
                "If that is a slip, add it and grade again. `twentyone regrade` needs no flags."
            )
