"""What is kept in the output folder between gradings, so that no finished work is done twice."""

import contextlib
import hashlib
import json
import secrets
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from twentyone.batch.summary import Outline
from twentyone.errors import InputError
from twentyone.files import PARTIAL, write_atomically
from twentyone.model import Crash, Draw, Place, Run, Stack, Turn
from twentyone.result import ClassResult, Result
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

    def runs(self, key: str) -> list[Run]:
        turns, runs = _read(self._saved / f"{key}.runs") or ([], [])
        turns = [_turn(*turn) for turn in turns]
        return [
            Run(
                tuple(inputs),
                tuple([turns[number] for number in numbers]),
                ending,
                status,
                crash and Crash(crash[0], crash[1], _stack(crash[2])),
                *rest,
            )
            for inputs, numbers, ending, status, crash, *rest in runs
        ]

    def keep_runs(self, key: str, runs: Sequence[Run]) -> None:
        numbers: dict[Turn, int] = {}  # Cases begin alike, so most turns recur.
        packed = [
            (run.inputs, [numbers.setdefault(turn, len(numbers)) for turn in run.turns], *run[2:])
            for run in runs
        ]
        _write(self._saved / f"{key}.runs", [list(numbers), packed])

    def previous(self) -> dict[str, Outline]:
        """The last finished grading, by submission."""
        return {outline["id"]: outline for outline in _read(self._saved / "grades") or []}

    def finish(self, outlines: Sequence[Outline]) -> None:
        pages = {outline["feedback"] for outline in outlines}
        for outline in self.previous().values():
            if outline["feedback"] not in pages:
                (self.feedback / Path(outline["feedback"]).name).unlink(missing_ok=True)
        _write(self._saved / "grades", outlines)


def _stack(places: list[list[Any]]) -> Stack:
    return tuple([Place(*place) for place in places])


def _turn(output: str, draws: list[Any], stderr: list[Any], origins: list[Any]) -> Turn:
    return Turn(
        output,
        tuple([Draw(generator, limit, value, _stack(at)) for generator, limit, value, at in draws]),
        tuple([(offset, text, _stack(at)) for offset, text, at in stderr]),
        tuple([(offset, _stack(at)) for offset, at in origins]),
    )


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
