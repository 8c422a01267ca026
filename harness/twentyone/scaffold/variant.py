"""A variant of the bundled assignment. Its rules say what may vary, and what follows from it."""

import re
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from twentyone.assignment.bundled import bundled_rules
from twentyone.assignment.checked import check_once
from twentyone.assignment.config import load_assignment
from twentyone.assignment.derived import LOCK, RECORD, remove_outdated
from twentyone.assignment.rules import load_rules
from twentyone.errors import InputError
from twentyone.judging import NewVariant
from twentyone.scaffold.writing import check_room, what_was_written, write_folder
from twentyone.text import quote, shell_word


def write_variant(folder: Path, settings: Sequence[str], force: bool) -> list[str]:
    """Returns what to tell the instructor."""
    start: NewVariant = load_rules(bundled_rules()).new_variant(_parsed(settings))
    check_room(folder, [*start.files], force)
    files = _completed(start.files)
    check_room(folder, [*files], force)
    remove_outdated(folder, files)
    write_folder(folder, files)
    return [
        what_was_written(folder, files),
        *start.advice,
        f"Give `--assignment {shell_word(str(folder))}` to play, cases, check, grade and init.",
    ]


def _parsed(settings: Sequence[str]) -> dict[str, str]:
    parsed: dict[str, str] = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals:
            raise InputError(f"--set: {quote(setting)} has no value. Write KEY=VALUE.")
        if parsed.setdefault(key.strip(), value) != value:
            raise InputError(f"--set: {quote(key)} is given two values. Keep one of them.")
    return parsed


def _completed(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Loading an assignment writes the rest. That is done aside, since it may be refused."""
    with tempfile.TemporaryDirectory() as temporary:
        stage = Path(temporary).resolve()
        write_folder(stage, {**files, RECORD: b"{}"})
        try:
            check_once(load_assignment(stage, quietly=True), stage)
        except InputError as error:  # The place is in a file that the instructor never sees.
            problem = re.sub(rf"^{re.escape(str(stage))}[^:]*(:\d+)?", "--set", str(error))
            raise InputError(problem) from error
        made = sorted(path for path in stage.rglob("*") if path.is_file() and path.name != LOCK)
        return {path.relative_to(stage).as_posix(): path.read_bytes() for path in made}
