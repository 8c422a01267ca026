"""What is kept in the output folder between gradings, so that no finished work is done twice."""

import contextlib
import hashlib
import json
import secrets
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from twentyone.course.batch.summary import Outline
from twentyone.errors import InputError
from twentyone.files import PARTIAL, write_atomically
from twentyone.model import Run, Turn
from twentyone.result import ClassResult, Note, Result
from twentyone.run.history import History
from twentyone.text import decode


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode("utf-8", "backslashreplace")).hexdigest()[:32]


def digest_files(files: Iterable[Path]) -> str:
    return digest([(file.name, digest(file.read_bytes())) for file in sorted(files)])


def _read(path: Path) -> Any:
    """None for a file that is absent or damaged: its work is simply done again."""
    try:
        return json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return None


def _write(path: Path, value: object) -> None:
    write_atomically(path, [json.dumps(value, separators=(",", ":")).encode()])


class _Packed(NamedTuple):
    """A history. Games begin alike, so most turns recur, and each is saved once."""

    notes: list[Note]
    turns: list[Turn]
    runs: list[tuple[Run, list[int]]]


class Store:
    def __init__(self, out: Path) -> None:
        self.out = out
        self.feedback = out / "feedback"
        self._saved = out / ".saved"
        self._seed = out / "seed.txt"
        if out.exists() and not out.is_dir():
            raise InputError.at(out, None, "this is a file", "Give --out a folder")

    def seed(self) -> str:
        """The seed of earlier gradings into this folder, else a new one."""
        kept = decode(self._seed.read_bytes()).strip() if self._seed.exists() else ""
        return kept or secrets.token_hex(8)

    @contextlib.contextmanager
    def opened(self, seed: str) -> Iterator[None]:
        import filelock

        for folder in (self.out, self.feedback, self._saved):
            folder.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(self._saved / "lock")
        try:
            lock.acquire(timeout=5)
        except filelock.Timeout:
            problem = "another grading is writing here"
            raise InputError.at(self.out, None, problem, "Let it finish first") from None
        try:
            for folder in (self.out, self.feedback, self._saved):
                for partial in folder.glob(f".*{PARTIAL}"):
                    partial.unlink()
            write_atomically(self._seed, [f"{seed}\n".encode()])
            yield
        finally:
            lock.release()

    def result(self, key: str) -> Result | None:
        found: Result | None = _read(self._saved / f"{key}.result")
        return found

    def keep_result(self, key: str, result: Result) -> None:
        _write(self._saved / f"{key}.result", result)

    def history(self, key: str) -> History:
        try:
            packed = msgspec.json.decode((self._saved / f"{key}.runs").read_bytes(), type=_Packed)
            runs = [
                run._replace(turns=tuple([packed.turns[number] for number in numbers]))
                for run, numbers in packed.runs
            ]
        except (FileNotFoundError, ValueError, IndexError):
            return History([], [])
        return History(packed.notes, runs)

    def keep_history(self, key: str, history: History) -> None:
        numbers: dict[Turn, int] = {}
        runs = [
            (run._replace(turns=()), [numbers.setdefault(turn, len(numbers)) for turn in run.turns])
            for run in history.runs
        ]
        packed = _Packed(history.notes, list(numbers), runs)
        write_atomically(self._saved / f"{key}.runs", [msgspec.json.encode(packed)])

    def previous(self) -> dict[str, Outline]:
        """The last finished grading, by submission."""
        return {outline["id"]: outline for outline in _read(self._saved / "grades") or []}

    def finish(self, outlines: Sequence[Outline]) -> None:
        pages = {outline["feedback"] for outline in outlines}
        for outline in self.previous().values():
            if outline["feedback"] not in pages:
                (self.feedback / Path(outline["feedback"]).name).unlink(missing_ok=True)
        _write(self._saved / "grades", outlines)


class Spool:
    """Finished results wait on disk, so that memory does not grow with the class."""

    def __init__(self, folder: Path) -> None:
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115  (see close)
        self._offsets: dict[int, int] = {}
        self.close = self._file.close

    def put(self, index: int, line: bytes) -> None:
        self._offsets[index] = self._file.tell()
        self._file.write(line + b"\n")

    def lines(self) -> Iterator[bytes]:
        for index in sorted(self._offsets):
            self._file.seek(self._offsets[index])
            yield self._file.readline().rstrip()

    def results(self) -> Iterator[ClassResult]:
        return map(json.loads, self.lines())
