"""Fills in templates, and writes the outcome without replacing anything unasked."""

import contextlib
import os
import re
import shlex
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import jinja2
import yaml

from twentyone.errors import InputError
from twentyone.files import topmost, write_atomically
from twentyone.text import listing

# Where a job that installs a wheel may be: a pipeline, what it includes, a workflow, an autograder.
JOB_FILES = ("*.y*ml", "*/*.y*ml", "*/*/*.y*ml", "*.py", "Jenkinsfile")

_JINJA = jinja2.Environment(
    loader=jinja2.PackageLoader("twentyone.scaffold"),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
_JINJA.filters["shell"] = shlex.quote
_JINJA.filters["yaml"] = lambda value: yaml.safe_dump(
    value, sort_keys=False, allow_unicode=True
).rstrip()
_JINJA.filters["flow"] = lambda value: yaml.safe_dump(
    [value], sort_keys=False, allow_unicode=True, default_flow_style=True, width=1000
).strip()[1:-1]


class NewFile(NamedTuple):
    name: str  # its usual path
    data: bytes
    secret: bool = False
    supersedes: str = ""  # a pattern for its earlier editions, which have other names


class Scaffold(NamedTuple):
    main: NewFile
    advice: Sequence[str]
    beside: Sequence[NewFile] = ()
    at_top: Sequence[NewFile] = ()  # named from the top of the repository


def fill(template: str, **values: object) -> bytes:
    """Nothing is escaped unasked: a template quotes a value with `shell`, `yaml` or `pprint`."""
    return _JINJA.get_template(f"{template}.in").render(values).encode()


def write_scaffold(scaffold: Scaffold, output: Path, force: bool) -> list[str]:
    """`output` is the main file, or a folder to hold it. Returns what to tell the instructor."""
    # A wheel's name holds its version, so `output` cannot rename it.
    is_folder = output.is_dir() or not output.suffix or bool(scaffold.main.supersedes)
    main = output / scaffold.main.name if is_folder else output
    beside = {main.parent / file.name: file for file in scaffold.beside}
    if main in beside:
        raise InputError.at(main, None, "the file beside it needs this name", "Choose another")
    files = {main: scaffold.main, **beside}
    files |= {(output if is_folder else Path()) / file.name: file for file in scaffold.at_top}
    earlier = [
        old
        for path, file in files.items()
        if file.supersedes
        for old in path.parent.glob(file.supersedes)
        if old != path
    ]
    users = {
        old: _jobs_naming(old, [Path(), output if is_folder else main.parent], but=files)
        for old in earlier
    }
    unused = [old for old in earlier if not users[old]]
    for path in (*files, *unused):
        if not nearest_existing(path.absolute().parent).is_dir():
            raise InputError.at(path, None, "part of this path is a file", "Give another --output")
        if path.exists() and not path.is_file():
            raise InputError.at(path, None, "this is not an ordinary file", "Give another --output")
        is_same_edition = path in files and files[path].supersedes and path.is_file()
        if is_same_edition and path.read_bytes() == files[path].data:
            continue
        if os.path.lexists(path) and not force:
            remedy = "Add --force to replace it, or choose another place with --output"
            raise InputError.at(path, None, "this file exists already", remedy)
    for path, file in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, [file.data])
        if file.secret:
            path.chmod(0o600)
    for path in unused:
        path.unlink()
    return [
        *(f"Wrote {path}" for path in files),
        *(f"Deleted the older {path}" for path in unused),
        *(
            f"Kept the older {old}, which {job} still installs. To give that job the new one, "
            "write it again with the same flags and --force."
            for old, jobs in users.items()
            for job in jobs
        ),
    ]


def _jobs_naming(wheel: Path, tops: Sequence[Path], but: Iterable[Path]) -> list[Path]:
    # A copy in another folder has the same name.
    folder, name = re.escape(wheel.absolute().parent.name), re.escape(wheel.name)
    mention = re.compile(os.fsencode(rf"""({folder}/|[\s'"](\./)?){name}"""))
    jobs: dict[Path, Path] = {}
    for path in sorted(path for top in tops for each in JOB_FILES for path in top.glob(each)):
        with contextlib.suppress(OSError):
            if path.is_file() and mention.search(path.read_bytes()):
                jobs.setdefault(path.resolve(), path)
    replaced = {path.resolve() for path in but}
    return [path for real, path in jobs.items() if real not in replaced]


def nearest_existing(path: Path) -> Path:
    """The path itself, or the first thing above it that exists."""
    return next(filter(os.path.lexists, (path, *path.absolute().parents)))


def check_room(folder: Path, names: Sequence[str], force: bool) -> None:
    for path in (folder / name for name in names):
        above = nearest_existing(path.absolute().parent)
        if not above.is_dir():
            raise InputError.at(above, None, "this is not a folder", "Choose another place")
        if path.exists() and not path.is_file():
            raise InputError.at(path, None, "this is not an ordinary file", "Choose another place")
        if os.path.lexists(path) and not force:
            remedy = "Edit it, choose another folder, or add --force to replace all its files"
            raise InputError.at(path, None, "this file exists already", remedy)


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """If that fails, what was new is taken away again."""
    paths = {each for name in files for each in (folder / name, *(folder / name).parents)}
    new = sorted((path for path in paths if not os.path.lexists(path)), reverse=True)
    try:
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            write_atomically(folder / name, [data])
    except BaseException:
        for path in new:
            with contextlib.suppress(OSError):
                (path.rmdir if path.is_dir() else path.unlink)()
        raise


def what_was_written(folder: Path, names: Iterable[str]) -> str:
    return f"Wrote {listing(sorted(set(map(topmost, names))))} in {folder}"
