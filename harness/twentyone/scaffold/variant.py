"""A variant of the bundled assignment. Its rules say what may vary, and what follows from it."""

import contextlib
import os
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
from twentyone.files import write_atomically
from twentyone.judging import NewVariant
from twentyone.text import listing, quote


def write_variant(folder: Path, settings: Sequence[str], force: bool) -> list[str]:
    """Returns what to tell the instructor."""
    start: NewVariant = load_rules(bundled_rules()).new_variant(_parsed(settings))
    _check_room(folder, [*start.files], force)
    files = _completed(start.files)
    _check_room(folder, [*files], force)
    _write(folder, files)
    written = sorted({"".join(name.partition("/")[:2]) for name in files})
    return [
        f"Wrote {listing(written)} in {folder}",
        *start.advice,
        f"Give `--assignment {folder}` to play, cases, check, grade and init.",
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


def _check_room(folder: Path, names: Sequence[str], force: bool) -> None:
    for path in (folder / name for name in names):
        above = next(filter(os.path.lexists, path.absolute().parents))
        if not above.is_dir():
            raise InputError.at(above, None, "this is not a folder", "Choose another place")
        if path.exists() and not path.is_file():
            raise InputError.at(path, None, "this is not an ordinary file", "Choose another place")
        if os.path.lexists(path) and not force:
            remedy = "Edit it, choose another folder, or add --force to replace the whole variant"
            raise InputError.at(path, None, "this file exists already", remedy)


def _completed(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Loading an assignment writes the rest. That is done aside, since it may be refused."""
    with tempfile.TemporaryDirectory() as temporary:
        stage = Path(temporary).resolve()
        for name, data in {**files, RECORD: b"{}"}.items():
            (stage / name).write_bytes(data)
        try:
            check_once(load_assignment(stage, quietly=True), stage)
        except InputError as error:  # The place is in a file that the instructor never sees.
            problem = re.sub(rf"^{re.escape(str(stage))}[^:]*(:\d+)?", "--set", str(error))
            raise InputError(problem) from error
        made = sorted(path for path in stage.rglob("*") if path.is_file() and path.name != LOCK)
        return {path.relative_to(stage).as_posix(): path.read_bytes() for path in made}


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    paths = {each for name in files for each in (folder / name, *(folder / name).parents)}
    new = sorted((path for path in paths if not os.path.lexists(path)), reverse=True)
    try:
        remove_outdated(folder, files)
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            write_atomically(folder / name, [data])
    except BaseException:
        for path in new:
            with contextlib.suppress(OSError):
                (path.rmdir if path.is_dir() else path.unlink)()
        raise
