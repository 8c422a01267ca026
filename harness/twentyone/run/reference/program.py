"""The reference and the files around it, as the program that a student might have handed in."""

import importlib.util
import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from twentyone.errors import InputError
from twentyone.model import SUFFIXES, Program
from twentyone.submission.data_files import MAX_DATA_FILES, MAX_DATA_KB
from twentyone.submission.syntax import outline
from twentyone.text import decode

NOT_PRINTED_AS_IS = re.compile(r"\\[nrt]|\n|%[-,\d.]*[a-z]|\{[^}]*\}")


def language_of(reference: Path) -> str:
    return SUFFIXES.get(reference.suffix, "python")


def copy_of(reference: Path, provided: Collection[str] = ()) -> tuple[Program, set[Path]]:
    """The program, and the files and folders that it has whole. `provided` has files' names."""
    folder = reference.parent
    files = {reference.name: reference.read_bytes()}
    whole = {folder, reference}
    room = MAX_DATA_KB << 10
    for inner, paths in _folders(folder):
        for path in paths:
            if len(files) < MAX_DATA_FILES and path.stat().st_size <= room:
                data = files[path.relative_to(folder).as_posix()] = path.read_bytes()
                room -= len(data)
                whole.add(path)
        if paths and whole.issuperset(paths):
            whole.add(inner)
    language = language_of(reference)
    sources: dict[str, str] = {}
    wanted = [reference.name]
    for name in wanted:
        if name in files and language == "java":
            sources[name] = decode(files.pop(name))
            used = sorted(outline(sources[name], language).type_uses)
            wanted += [f"{kind}.java" for kind in used if f"{kind}.java" not in provided]
        elif name in files:
            sources[name] = _decode(files.pop(name), folder / name)
            for module in sorted(outline(sources[name], language).imports):
                wanted += [f"{module.partition('.')[0]}.py"]
    return Program(language, reference.name, sources, data=files), whole


def texts_in(program: Program) -> frozenset[str]:
    """The stretches of its literals that lie between line breaks and formatted values."""
    literals = []
    for source in program.sources.values():
        literals += [*outline(source, program.language).strings, *re.findall(r"'(\S)'", source)]
    pieces = (piece for text in literals for piece in NOT_PRINTED_AS_IS.split(text))
    return frozenset(piece.replace("\\", "").strip() for piece in pieces) - {""}


def _folders(top: Path) -> Iterator[tuple[Path, list[Path]]]:
    """The nearest first, each with its files. A whole class may lie in there, so it gives up."""
    folders = [top]
    for folder in folders:
        names = sorted(os.listdir(folder)) if os.access(folder, os.R_OK | os.X_OK) else []
        paths = [folder / name for name in names if not name.startswith((".", "__pycache__"))]
        readable = [path for path in paths if os.access(path, os.R_OK)]
        yield folder, [path for path in readable if path.is_file()]
        folders += [path for path in readable if path.is_dir()][: MAX_DATA_FILES - len(folders)]


def _decode(data: bytes, path: Path) -> str:
    try:
        return importlib.util.decode_source(data)
    except (SyntaxError, UnicodeError) as error:
        problem = f"the reference cannot be read: {error}"
        raise InputError.at(path, None, problem, "Save it as UTF-8") from None
