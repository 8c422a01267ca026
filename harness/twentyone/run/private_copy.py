"""The files that a program finds around it, as they lay in the upload.

They are staged read-only at `code/files/`, and a host copies them into its scratch folder for
each run.
"""

from pathlib import Path, PurePosixPath

from twentyone.model import SUFFIXES, Limits, Program
from twentyone.run.folders import stage

BLOCK_KB = 4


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
    return files


def stage_private_copy(folder: Path, program: Program) -> None:
    for name, data in layout(program).items():
        stage(folder, f"files/{name}", data)


def with_room_for_copy(limits: Limits, folder: Path) -> Limits:
    """The copy does not count as something that the program wrote."""
    sizes = [path.stat().st_size // 1024 for path in (folder / "code" / "files").rglob("*")]
    return limits._replace(
        scratch_kb=limits.scratch_kb + sum(sizes) + BLOCK_KB * len(sizes),
        file_kb=limits.file_kb + max(sizes, default=0),
    )
