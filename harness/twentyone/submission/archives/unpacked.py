"""The members of an archive, given the paths that they would have once unpacked."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from twentyone.model import ListedFile
from twentyone.submission.debris import environment_folders, is_debris, may_hold_work
from twentyone.submission.refusals import ESCAPES, IS_TOO_DEEP, MAX_FOLDER_DEPTH

_ABSOLUTE = re.compile(r"/|[A-Za-z]:/")


def as_unpacked(members: Iterable[ListedFile]) -> list[ListedFile]:
    """Folders are listed too, with a closing slash."""
    files = []
    for member in members:
        parts = [part for part in member.path.split("/") if part not in ("", ".")]
        if not parts:
            continue
        if ".." in parts or _ABSOLUTE.match(member.path):
            files.append(ListedFile(member.path, refusal=ESCAPES))
        elif len(parts) > MAX_FOLDER_DEPTH:
            if not any(map(is_debris, parts[:MAX_FOLDER_DEPTH])):
                files.append(ListedFile("/".join(parts[:MAX_FOLDER_DEPTH]), refusal=IS_TOO_DEEP))
        elif member.path.endswith("/"):
            files.append(ListedFile("/".join(parts) + "/"))
        else:
            files.append(member._replace(path="/".join(parts)))
    # Of two members with one name the later wins, as it does when unpacking.
    return list({file.path: file for file in _marking_debris(files) if file.path}.values())


def _marking_debris(files: list[ListedFile]) -> Iterator[ListedFile]:
    children: defaultdict[str, set[str]] = defaultdict(set)
    for file in files:
        folder = ""
        for part in [] if file.refusal == ESCAPES else file.path.split("/"):
            children[folder].add(part)
            folder += part + "/"
    skipped = {
        folder: environment_folders(folder[:-1].rpartition("/")[2], names)
        for folder, names in children.items()
    }
    for file in files:
        folder = ""
        for part in [] if file.refusal == ESCAPES else file.path.split("/"):
            if is_debris(part) or part in skipped[folder]:
                # The folder stays: a student who sent only debris still sent something.
                yield ListedFile(folder)
                if may_hold_work(file.path) and not file.path.endswith("/"):
                    yield file._replace(skipped=True)
                break
            folder += part + "/"
        else:
            yield file
