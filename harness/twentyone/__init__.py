"""Grades console programs against a reference and explains their mistakes.

    result = twentyone.check("some/folder")
    summary = twentyone.grade_class("submissions.zip", "graded")

The work is imported on first use, so importing this package costs almost nothing.
"""

import os
import sys

# `python -m twentyone` puts the current folder first on the path, where a student's random.py
# would stand in for Python's and run outside any sandbox. So this comes before any other import.
if sys.argv[:1] == ["-m"] and sys.orig_argv[-len(sys.argv)].endswith("twentyone"):
    _home = os.path.realpath(os.path.dirname(os.path.dirname(__file__)))
    _unsafe = {os.path.realpath(os.curdir)} - {_home}
    sys.path[:] = [path for path in sys.path if os.path.realpath(path) not in _unsafe]

from collections.abc import Callable, Sequence

from twentyone.errors import HarnessError, InputError, MachineError, TwentyoneError
from twentyone.options import Location, Options
from twentyone.result import ClassResult, ClassSummary, Result
from twentyone.version import __version__

__all__ = [
    "ClassResult",
    "ClassSummary",
    "HarnessError",
    "InputError",
    "MachineError",
    "Options",
    "Result",
    "TwentyoneError",
    "__version__",
    "check",
    "grade_class",
]


def check(
    path: Location = ".",
    options: Options = Options(),  # noqa: B008  (it is immutable)
    *,
    entry: str | None = None,
    show_hidden: bool = False,
) -> Result:
    """Check one file, folder or zip. Raises InputError for a bad path, case or policy."""
    from twentyone.single import check_path

    return check_path(path, options, entry, show_hidden)


def grade_class(
    source: Location,
    out: Location,
    options: Options = Options(),  # noqa: B008
    *,
    private: Location | None = None,
    gradebook: Location | None = None,
    column: str | None = None,
    replace_grades: bool = False,
    pattern: str | None = None,
    jobs: int | None = None,
    marks: Location | None = None,
    times: Location | None = None,
    section: str | None = None,
    previous: Sequence[Location] = (),
    progress: Callable[[int, int], None] | None = None,
) -> tuple[ClassSummary, list[ClassResult]]:
    """Grade a folder or an LMS download, and write every report into `out`."""
    from twentyone.course.batch import Request, grade
    from twentyone.run.reference.player import stop_players

    request = Request(
        source,
        out,
        private,
        gradebook,
        column,
        replace_grades,
        pattern,
        jobs,
        marks,
        times,
        section,
        previous,
    )
    try:
        graded = grade(request, options, progress)
    finally:
        stop_players()
    return graded.summary, list(graded.results())
