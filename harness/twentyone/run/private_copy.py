"""The files that a program finds around it, as they lay in the upload.

They are staged read-only at `code/files/`, and a host copies them into its scratch folder for
each run.
"""

import posixpath
import re
import sys
from pathlib import Path, PurePosixPath

from twentyone.model import SUFFIXES, Language, Limits, Program
from twentyone.run.folders import stage

BLOCK_KB = 4
MOST_SPELLINGS = 10


def layout(program: Program) -> dict[str, bytes]:
    files = {**program.data, **{name: text.encode() for name, text in program.sources.items()}}
    folders = {str(folder) for name in files for folder in PurePosixPath(name).parents}
    start = PurePosixPath(program.entry).parent
    # An IDE starts a program in the project's root, which may be any folder above the entry.
    # So what a relative path finds from there is repeated beside the entry, the nearest first.
    for root in start.parents:
        for name, data in program.data.items():
            path = PurePosixPath(name)
            if path.suffix in SUFFIXES or not path.is_relative_to(root):
                continue
            copy = start / path.relative_to(root)
            above = {str(folder) for folder in copy.parents}
            if str(copy) not in folders and files.keys().isdisjoint(above):
                files.setdefault(str(copy), data)
                folders |= above
    return files | _other_spellings(program, files, folders)


def _other_spellings(
    program: Program, files: dict[str, bytes], folders: set[str]
) -> dict[str, bytes]:
    """Data under the names that Java source gives it, with Windows' backslashes or in any case.

    The Python host finds those as the program asks for them.
    """
    if program.language != "java" or not program.data or sys.platform != "linux":
        return {}
    start = posixpath.dirname(program.entry)
    by_lower_case = {name.lower(): data for name, data in files.items()}
    copies: dict[str, bytes] = {}
    for text in re.findall(r'"([\w ./\\-]{1,60})"', "\n".join(program.sources.values())):
        spelt = posixpath.normpath(posixpath.join(start, text.replace("\\\\", "\\")))
        meant = posixpath.normpath(spelt.replace("\\", "/")).lower()
        is_free = spelt not in folders and files.keys().isdisjoint(
            map(str, (spelt, *PurePosixPath(spelt).parents))
        )
        if meant in by_lower_case and is_free and len(copies) < MOST_SPELLINGS:
            copies[spelt] = by_lower_case[meant]
    return copies


def stage_private_copy(folder: Path, program: Program, language: Language) -> None:
    start = PurePosixPath(program.entry).parent
    given = {str(start / path.name): path.read_bytes() for path in language.files}
    for name, data in layout(program._replace(data={**program.data, **given})).items():
        stage(folder, f"files/{name}", data)


def with_room_for_copy(limits: Limits, folder: Path) -> Limits:
    """The copy does not count as something that the program wrote."""
    sizes = [path.stat().st_size // 1024 for path in (folder / "code" / "files").rglob("*")]
    return limits._replace(
        scratch_kb=limits.scratch_kb + sum(sizes) + BLOCK_KB * len(sizes),
        file_kb=limits.file_kb + max(sizes, default=0),
    )
