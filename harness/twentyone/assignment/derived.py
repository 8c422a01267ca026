"""Writes the files that follow from an assignment's source again, once that has been edited."""

import json
import sys
import zlib
from collections.abc import Collection
from pathlib import Path

from twentyone.errors import InputError
from twentyone.files import topmost, write_atomically
from twentyone.judging import Source
from twentyone.model import Assignment
from twentyone.text import listing, one_line

RECORD = "derived.json"  # Only a variant has it: a checksum of each file that was written whole.
LOCK = ".twentyone.lock"


def code_files(assignment: Assignment) -> list[Path]:
    paths = [assignment.reference]
    for language in assignment.languages.values():
        paths += [*language.provided, *language.reference_imports.values(), *language.files]
    return paths


def bring_up_to_date(assignment: Assignment, source: Source, quietly: bool) -> None:
    def is_current() -> bool:
        has_sweep = assignment.sweep is None or assignment.sweep.exists()
        return source.is_current(assignment) and has_sweep

    if is_current():
        return
    from filelock import FileLock

    try:
        (assignment.folder / LOCK).touch()  # In a read-only folder, this fails before the work.
        with FileLock(assignment.folder / LOCK):
            written = [] if is_current() else _rewrite(assignment, source)
    except OSError as error:
        raise InputError.at(
            source.file,
            None,
            f"this has changed, but the files that follow from it cannot be written "
            f"({error.strerror}: {error.filename})",
            "Make the folder writable, or run `twentyone cases list --assignment` on a copy that "
            "is, and use the copy",
        ) from error
    if written and not quietly:
        line = f"Wrote {listing(written)} again from {source.file}."
        print(one_line(line), file=sys.stderr)


def _rewrite(assignment: Assignment, source: Source) -> list[str]:
    """Returns what changed, with a folder standing for the files in it."""
    folder, code = assignment.folder, code_files(assignment)
    before = _recorded_checksums(folder)
    for name, checksum in before.items():
        if (folder / name).is_file() and _checksum((folder / name).read_bytes()) != checksum:
            raise InputError.at(
                folder / name,
                None,
                f"this was edited by hand, and the change to {source.file.name} would replace it",
                "Keep what you added in a file of your own, and delete this one",
            )
    is_variant = (folder / RECORD).exists()
    record, current, changed = dict(before), set(), []
    try:
        for path, data in source.rewrite(assignment, is_variant):
            is_inside = path.is_relative_to(folder)
            name = path.relative_to(folder).as_posix() if is_inside else str(path)
            if not path.exists() or path.read_bytes() != data:
                path.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(path, [data])
                changed.append(topmost(name) if is_inside else name)
            if is_inside and path not in code:
                record[name] = _checksum(data)
                current.add(name)
        remove_outdated(folder, current)
        record = {name: record[name] for name in sorted(current)}
    finally:  # Even if it was interrupted, what it did write is no edit by hand.
        if is_variant and record != before:
            write_atomically(folder / RECORD, [json.dumps(record, indent=1).encode(), b"\n"])
    return list(dict.fromkeys(changed))


def remove_outdated(folder: Path, current: Collection[str]) -> None:
    """Those of the recorded files that are no longer written, and are as we left them."""
    for name, checksum in _recorded_checksums(folder).items():
        path = folder / name
        if name not in current and path.is_file() and _checksum(path.read_bytes()) == checksum:
            path.unlink()


def _recorded_checksums(folder: Path) -> dict[str, str]:
    try:
        record = dict(json.loads((folder / RECORD).read_bytes()))
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError) as error:
        remedy = "Restore it, or replace its contents with {}"
        raise InputError.at(folder / RECORD, None, "this is damaged", remedy) from error
    inside = folder.resolve()
    return {
        name: record[name] for name in record if (folder / name).resolve().is_relative_to(inside)
    }


def _checksum(data: bytes) -> str:
    """Git may change line ends on its own."""
    return format(zlib.crc32(data.replace(b"\r\n", b"\n")), "08x")
