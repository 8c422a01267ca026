"""What is kept in the output folder between gradings, so that no finished work is done twice."""

import contextlib
import hashlib
import json
import secrets
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from twentyone.course.batch.summary import Synopsis
from twentyone.errors import InputError
from twentyone.files import PARTIAL, write_atomically
from twentyone.model import Run, Turn
from twentyone.pipeline import Assessment
from twentyone.result import ClassResult, Note
from twentyone.run.history import History
from twentyone.text import decode


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode("utf-8", "backslashreplace")).hexdigest()[:32]


def _read(path: Path, shape: Any) -> Any:
    """None for a file that is absent, damaged or of another shape: its work is done again."""
    try:
        value = json.loads(path.read_bytes())
        msgspec.convert(value, shape)  # Only a check: it would turn a score of 100 into 100.0.
    except (FileNotFoundError, ValueError, RecursionError, msgspec.ValidationError):
        return None
    return value


def _start(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(100)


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
        self._gradebooks = self._saved / "gradebooks"  # a digest of each one that we wrote
        if out.exists() and not out.is_dir():
            raise InputError.at(out, None, "this is a file", "Give --out a folder")

    def seed(self) -> str:
        """The seed of earlier gradings into this folder, else a new one."""
        kept = decode(self._seed.read_bytes()).strip() if self._seed.exists() else ""
        return kept or secrets.token_hex(8)

    def check_nothing_is_lost(self, seed: str, inputs: Iterable[Path], has_gradebook: bool) -> None:
        """Refuse, before any grading, to write over a file that no grading wrote."""
        reports = [self.out / name for name in ("results.json", "grades.csv", "report.html")]
        books = [self.out / name for name in ("gradebook.csv", "gradebook-outdated.csv")]
        targets = [path for path in (*reports, *books, self._seed) if path.exists()]
        for path in inputs:
            if any(path.samefile(target) for target in targets):
                remedy = "Give --out another folder, or give a copy under another name"
                raise InputError.at(path, None, "grading would write over this file", remedy)
        if self._was_graded_into():
            heading = _start(self.out / "grades.csv")
            foreign = [self.out / "grades.csv"] if heading and b"verdict" not in heading else []
        else:
            foreign = [path for path in reports if path.exists()]
            if self.feedback.is_file() or any(self.feedback.glob("*")):
                foreign.append(self.feedback)
            if self._seed.exists() and self.seed() != seed:
                foreign.append(self._seed)
        if has_gradebook and books[0].exists() and not self.is_our_gradebook(books[0]):
            foreign.append(books[0])
        for path in foreign:
            problem = "grading would write over this, and it is not as twentyone left it"
            raise InputError.at(path, None, problem, "Give --out another folder, or move this away")

    def _was_graded_into(self) -> bool:
        """Copying a folder often leaves its hidden part behind."""
        has_results = _start(self.out / "results.json").startswith(b'{"schema"')
        return self._seed.exists() and (self._saved.is_dir() or has_results)

    def _our_gradebooks(self) -> list[str]:
        if self._gradebooks.exists():
            return self._gradebooks.read_text("ascii", "replace").split()
        # A graded folder with no list of them is taken to hold only ours.
        books = self.out.glob("gradebook*.csv") if self._was_graded_into() else ()
        return [digest(book.read_bytes()) for book in books]

    def is_our_gradebook(self, path: Path) -> bool:
        return path.is_file() and digest(path.read_bytes()) in self._our_gradebooks()

    def keep_gradebook(self, data: bytes) -> None:
        with self._gradebooks.open("a") as file:
            file.write(f"{digest(data)}\n")
        write_atomically(self.out / "gradebook.csv", [data])

    def set_gradebook_aside(self) -> None:
        """Ours must not be imported with outdated grades. Anyone else's stays."""
        book, aside = self.out / "gradebook.csv", self.out / "gradebook-outdated.csv"
        if self.is_our_gradebook(book):
            while aside.exists() and not self.is_our_gradebook(aside):
                aside = aside.with_stem(f"{aside.stem}-2")
            book.replace(aside)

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
                for partial in folder.glob(f".*.[0-9]*{PARTIAL}"):
                    partial.unlink()
            if not self._gradebooks.exists():
                self._gradebooks.write_text("".join(f"{mark}\n" for mark in self._our_gradebooks()))
            write_atomically(self._seed, [f"{seed}\n".encode()])
            yield
        finally:
            lock.release()

    def assessment(self, key: str) -> Assessment | None:
        found = _read(self._saved / f"{key}.result", Assessment)
        return Assessment(*found) if found and Assessment(*found).cases else None

    def keep_assessment(self, key: str, assessment: Assessment) -> None:
        _write(self._saved / f"{key}.result", assessment)

    def history(self, key: str) -> History:
        try:
            data = (self._saved / f"{key}.runs").read_bytes()
            packed = msgspec.json.decode(zlib.decompress(data), type=_Packed)
            runs = [
                run._replace(turns=tuple([packed.turns[number] for number in numbers]))
                for run, numbers in packed.runs
            ]
        except (FileNotFoundError, ValueError, IndexError, zlib.error, msgspec.DecodeError):
            return History([], [])
        if not all(run.turns for run in runs):
            return History([], [])
        return History(packed.notes, runs)

    def keep_history(self, key: str, history: History) -> None:
        numbers: dict[Turn, int] = {}
        runs = [
            (run._replace(turns=()), [numbers.setdefault(turn, len(numbers)) for turn in run.turns])
            for run in history.runs
        ]
        packed = _Packed(history.notes, list(numbers), runs)
        write_atomically(self._saved / f"{key}.runs", [zlib.compress(msgspec.json.encode(packed))])

    def previous(self) -> dict[str, Synopsis]:
        """The last finished grading, by submission."""
        synopses = _read(self._saved / "grades", list[Synopsis]) or []
        return {synopsis["id"]: synopsis for synopsis in synopses if "program" in synopsis["basis"]}

    def finish(self, synopses: Sequence[Synopsis]) -> None:
        pages = {synopsis["feedback"] for synopsis in synopses}
        for synopsis in self.previous().values():
            if synopsis["feedback"] not in pages and synopsis["feedback"].endswith(".html"):
                (self.feedback / Path(synopsis["feedback"]).name).unlink(missing_ok=True)
        _write(self._saved / "grades", synopses)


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
