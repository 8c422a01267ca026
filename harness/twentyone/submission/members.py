"""The members of an archive, given the paths that they would have once unpacked."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from twentyone.model import Entry
from twentyone.submission.entries import (
    IS_TOO_DEEP,
    MAX_FOLDER_DEPTH,
    environment_folders,
    is_debris,
    may_hold_work,
)

ESCAPES = "its path leads out of the folder"

_ABSOLUTE = re.compile(r"/|[A-Za-z]:/")


def tidy_members(members: Iterable[Entry]) -> list[Entry]:
    """Folders are listed too, with a closing slash."""
    entries = []
    for member in members:
        parts = [part for part in member.path.split("/") if part not in ("", ".")]
        if not parts:
            continue
        if ".." in parts or _ABSOLUTE.match(member.path):
            entries.append(Entry(member.path, refusal=ESCAPES))
        elif len(parts) > MAX_FOLDER_DEPTH:
            if not any(map(is_debris, parts[:MAX_FOLDER_DEPTH])):
                entries.append(Entry("/".join(parts[:MAX_FOLDER_DEPTH]), refusal=IS_TOO_DEEP))
        elif member.path.endswith("/"):
            entries.append(Entry("/".join(parts) + "/"))
        else:
            entries.append(member._replace(path="/".join(parts)))
    # Of two members with one name the later wins, as it does when unpacking.
    return list({entry.path: entry for entry in _marking_debris(entries) if entry.path}.values())


def _marking_debris(entries: list[Entry]) -> Iterator[Entry]:
    children: defaultdict[str, set[str]] = defaultdict(set)
    for entry in entries:
        folder = ""
        for part in [] if entry.refusal == ESCAPES else entry.path.split("/"):
            children[folder].add(part)
            folder += part + "/"
    skipped = {
        folder: environment_folders(folder[:-1].rpartition("/")[2], names)
        for folder, names in children.items()
    }
    for entry in entries:
        folder = ""
        for part in [] if entry.refusal == ESCAPES else entry.path.split("/"):
            if is_debris(part) or part in skipped[folder]:
                # The folder stays: a student who sent only debris still sent something.
                yield Entry(folder)
                if may_hold_work(entry.path) and not entry.path.endswith("/"):
                    yield entry._replace(skipped=True)
                break
            folder += part + "/"
        else:
            yield entry
