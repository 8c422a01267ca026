"""Remembers which assignments agree with themselves, so that each is checked only once."""

import contextlib
from pathlib import Path

from twentyone.assignment.bundled import bundled_assignment
from twentyone.assignment.config import assignment_file, named_files
from twentyone.assignment.rules import python_files
from twentyone.cache import cache_folder
from twentyone.model import Assignment
from twentyone.version import __version__


def check_once(assignment: Assignment, given: Path) -> None:
    """`given` is the folder or file that it was loaded from. A test checks the bundled one."""
    file = assignment_file(given).resolve()
    has_rules = assignment.rules or assignment.general
    if not has_rules or file == assignment_file(bundled_assignment()):
        return
    import hashlib

    digest = hashlib.sha256(__version__.encode())
    rules = python_files(assignment.rules) if assignment.rules else []
    for path in (*named_files(assignment, file), *rules):
        digest.update(
            path.name.encode(errors="replace") + hashlib.sha256(path.read_bytes()).digest()
        )
    passed = cache_folder() / "checked" / digest.hexdigest()
    with contextlib.suppress(OSError):
        if passed.exists():
            return
    from twentyone.assignment.agreement import check_agreement
    from twentyone.assignment.soundness import check_reference

    if assignment.general:
        check_reference(assignment)
    else:
        check_agreement(assignment, assignment_file(given))
    with contextlib.suppress(OSError):  # Without a cache, it is only slower.
        passed.parent.mkdir(parents=True, exist_ok=True)
        passed.touch()
