"""Keeps each graded program in the output folder, for this comparison and for later terms'."""

import functools
import hashlib
import json
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

import msgspec

from twentyone import output_names
from twentyone.course.similarity.traits import Traits, traits_of
from twentyone.files import write_atomically
from twentyone.model import Program

FOLDER = Path(output_names.SAVED, "programs")


class Kept(NamedTuple):
    language: str
    sources: Mapping[str, str]  # the entry first
    method: str  # the code that found the traits
    traits: Traits


def keep_program(out: Path, name: str, program: Program) -> None:
    """A worker calls this, so that programs are read on every core and only when they change."""
    path = _path(out, name)
    kept = _read(path)
    if not kept or kept[:3] != (program.language, program.sources, _method()):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, [json.dumps(studied(program), separators=(",", ":")).encode()])


def kept_program(out: Path, name: str) -> Kept | None:
    kept = _read(_path(out, name))
    if kept and kept.method != _method():
        return studied(Program(kept.language, next(iter(kept.sources)), kept.sources))
    return kept


def forget_others(out: Path, names: Collection[str]) -> None:
    for path in set((out / FOLDER).glob("*")) - {_path(out, name) for name in names}:
        path.unlink()


def studied(program: Program) -> Kept:
    sources = {name: program.sources[name] for name in program.files}
    try:
        traits = traits_of(sources, program.language)
    except Exception:  # It is then listed as not compared. Raising would cost it its grade.
        traits = Traits([], [], [])
    return Kept(program.language, sources, _method(), traits)


def _path(out: Path, name: str) -> Path:
    return out / FOLDER / f"{hashlib.sha256(ascii(name).encode()).hexdigest()[:32]}.json"


def _read(path: Path) -> Kept | None:
    try:
        return msgspec.convert(json.loads(path.read_bytes()), Kept)
    except (FileNotFoundError, ValueError, RecursionError, msgspec.ValidationError):
        return None


@functools.cache
def _method() -> str:
    code = (Path(__file__).with_name(name).read_bytes() for name in ("statements.py", "traits.py"))
    return hashlib.sha256(b"".join(code)).hexdigest()[:16]
