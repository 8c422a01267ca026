"""What lies around a submission that is checked in place: its neighbours, and the instructor's."""

import contextlib
import os
import re
from collections.abc import Iterable
from pathlib import Path

from twentyone import output_names
from twentyone.model import Assignment, Limits, ListedFile, Upload
from twentyone.submission.debris import is_debris
from twentyone.submission.disk import glance
from twentyone.submission.paths import is_archive, source_name, tidy_name
from twentyone.text import decode


def with_neighbours(upload: Upload, path: Path, limits: Limits) -> Upload:
    """Offer a lone file the files and folders beside it that it mentions, and so on."""
    if path.is_dir() or is_archive(path.name):
        return upload
    beside: set[str] = set()
    with contextlib.suppress(OSError):
        beside = {name for name in os.listdir(path.parent) if not is_debris(name)} - {path.name}
    if os.path.isdir(path.parent / output_names.SAVED):
        beside = {name for name in beside if not f"{name}/".startswith(output_names.PREFIXES)}
    texts = [decode(source.data) for source in upload.sources]
    neighbours: list[ListedFile] = []
    for text in texts:
        words = set(re.findall(r"\w+", text))
        named = {name for name in beside if name.partition(".")[0] in words or name in text}
        beside -= named
        found = glance([(path.parent / name, tidy_name(name)) for name in sorted(named)])
        neighbours += found
        for file in found:
            is_small = file.size <= limits.source_kb << 10
            if source_name(file.path) and is_small and len(texts) < limits.source_files:
                texts.append(decode(file.read()))
    return upload._replace(neighbours=tuple(neighbours))


def without_private(
    upload: Upload, path: Path, private: Iterable[Path], assignment: Assignment
) -> Upload:
    """The instructor's files are no part of a submission, even when they lie in its folder."""
    if is_archive(path.name) and not path.is_dir():
        return upload
    folder = (path if path.is_dir() else path.parent).resolve()

    def inside(places: Iterable[Path]) -> tuple[str, ...]:
        found = [place.resolve() for place in places]
        return tuple(
            f"{tidy_name(place.relative_to(folder).as_posix())}/"
            for place in found
            if folder in place.parents and place != path.resolve()
        )

    hidden = inside(private)
    # The reference stays a source, since checking the assignment's own folder is a fair thing.
    secret = hidden + inside(filter(None, (assignment.reference, assignment.rules)))
    return upload._replace(
        sources=tuple(f for f in upload.sources if not f"{f.path}/".startswith(hidden)),
        others=tuple(f for f in upload.others if not f"{f.path}/".startswith(secret)),
        neighbours=tuple(f for f in upload.neighbours if not f"{f.path}/".startswith(secret)),
    )
