"""What is kept in the output folder between gradings, so that no finished work is done twice."""

import contextlib
import hashlib
import json
import secrets
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

import msgspec

from twentyone import output_names
from twentyone.course.batch.inputs import Remembered
from twentyone.course.gradebook.fill import Ledger
from twentyone.course.roster import ClassList
from twentyone.errors import InputError
from twentyone.files import PARTIAL, write_atomically
from twentyone.model import Run, Turn
from twentyone.pipeline import Assessment
from twentyone.result import Change, Comparison, Note, Verdict
from twentyone.run.history import History
from twentyone.text import decode


class Busy(InputError):
    """Another grading holds the folder."""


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


def _text(path: Path) -> str:
    return decode(path.read_bytes()).strip() if path.exists() else ""


def _write(path: Path, value: object) -> None:
    write_atomically(path, [json.dumps(value, separators=(",", ":"), default=str).encode()])


class Assessed(NamedTuple):
    """Where a worker left one submission's assessment."""

    key: str
    program: str  # names its saved sources; empty if it has none
    upload: str  # a digest of all that was handed in
    entry: str | None  # the file that the instructor had chosen


class SavedClass(NamedTuple):
    """All that making the grades needs, besides the instructor's files."""

    roll: ClassList
    assessed: Mapping[str, Assessed]
    sandbox: str
    grader: str  # a digest of the assignment and of our own code
    games: str  # a digest of what was played, and how it was compared
    warnings: Sequence[str]
    comparison: Comparison


class KeptGrade(TypedDict):
    """What is kept of a grade, to tell later whether it has changed and why."""

    id: str
    verdict: Verdict
    score: float | None
    graded: bool  # rather than left for the instructor
    feedback: str
    # What the score follows from. A key reads as the subject of a sentence, such as "the maximum".
    # An adjustment is a key of its own, with the value True.
    basis: dict[str, Any]


class _Packed(NamedTuple):
    """A history. Games begin alike, so most turns recur, and each is saved once."""

    notes: list[Note]
    turns: list[Turn]
    runs: list[tuple[Run, list[int]]]


class Store:
    def __init__(self, out: Path) -> None:
        self.out = out
        self.feedback = out / output_names.FEEDBACK
        self._saved = out / output_names.SAVED
        self._seed = out / output_names.SEED
        self._gradebooks = self._saved / "gradebooks"  # a digest of each one that we wrote
        if out.exists() and not out.is_dir():
            raise InputError.at(out, None, "this is a file", "Name a folder")

    def seed(self) -> str:
        """The seed of earlier gradings into this folder, else a new one."""
        return _text(self._seed) or secrets.token_hex(8)

    def has_other_seed(self, seed: str) -> bool:
        return _text(self._seed) not in ("", seed.strip())

    def keep_seed(self, seed: str) -> None:
        """The one that it replaces is kept too, since grades may rest on it."""
        if self.has_other_seed(seed):
            earlier = self.out / output_names.EARLIER_SEEDS
            seeds = filter(None, [_text(earlier), _text(self._seed)])
            write_atomically(earlier, [f"{each}\n".encode() for each in seeds], durable=True)
        write_atomically(self._seed, [f"{seed}\n".encode()])

    def check_nothing_is_lost(
        self, seed: str, inputs: Iterable[Path], to_fill: Sequence[str]
    ) -> None:
        """Refuse, before any grading, to write over a file that no grading wrote."""
        grades = self.out / output_names.GRADES
        reports = [self.out / output_names.RESULTS, grades]
        reports += [self.out / output_names.REPORT, self.out / output_names.COPIES]
        reports += self.out.glob(f"{output_names.FEEDBACK_ZIP}*.zip")
        books = [self.out / name for name in output_names.GRADEBOOKS]
        aside = [book.with_stem(output_names.OUTDATED_GRADEBOOK) for book in books]
        targets = [path for path in (*reports, *books, *aside, self._seed) if path.exists()]
        for path in inputs:
            if any(path.samefile(target) for target in targets):
                remedy = "Grade into another folder, or give a copy under another name"
                raise InputError.at(path, None, "grading would write over this file", remedy)
        if self._was_graded_into():
            heading = _start(grades)
            foreign = [grades] if heading and b"verdict" not in heading else []
        else:
            foreign = [path for path in reports if path.exists()]
            if self.feedback.is_file() or any(self.feedback.glob("*")):
                foreign.append(self.feedback)
            if self._seed.exists() and self.seed() != seed:
                foreign.append(self._seed)
        for book in (self.out / name for name in to_fill):
            if book.exists() and not self.is_our_gradebook(book):
                foreign.append(book)
        if foreign:
            problem = "grading would write over this, and it is not as twentyone left it"
            remedy = "Grade into another folder, or move this away"
            raise InputError.at(foreign[0], None, problem, remedy)

    def _was_graded_into(self) -> bool:
        """The results count too, since a copy of a folder often lacks its hidden part."""
        has_results = _start(self.out / output_names.RESULTS).startswith(b'{"schema"')
        return self._seed.exists() and (self._saved.is_dir() or has_results)

    def _our_gradebooks(self) -> list[str]:
        if self._gradebooks.exists():
            return self._gradebooks.read_text("ascii", "replace").split()
        # A graded folder with no list of them is taken to hold only ours.
        books = self.out.glob("gradebook*") if self._was_graded_into() else ()
        return [digest(book.read_bytes()) for book in books if book.suffix in (".csv", ".xls")]

    def is_our_gradebook(self, path: Path) -> bool:
        return path.is_file() and digest(path.read_bytes()) in self._our_gradebooks()

    def ledger(self) -> Ledger:
        return _read(self._saved / "ledger", Ledger) or {}

    def keep_gradebook(self, names: Sequence[str], data: bytes, ledger: Ledger) -> None:
        _write(self._saved / "ledger", ledger)
        with self._gradebooks.open("a") as file:
            file.write(f"{digest(data)}\n")
        for name in names:
            write_atomically(self.out / name, [data])

    def set_gradebooks_aside(self, but: Sequence[str]) -> None:
        """Ours must not be imported with outdated grades. Anyone else's stays."""
        for book in (self.out / name for name in output_names.GRADEBOOKS if name not in but):
            if self.is_our_gradebook(book):
                aside = book.with_stem(output_names.OUTDATED_GRADEBOOK)
                while aside.exists() and not self.is_our_gradebook(aside):
                    aside = aside.with_stem(f"{aside.stem}-2")
                book.replace(aside)

    @contextlib.contextmanager
    def opened(self) -> Iterator[None]:
        import filelock

        for folder in (self.out, self.feedback, self._saved):
            folder.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(self._saved / "lock")
        try:
            lock.acquire(timeout=5)
        except filelock.Timeout:
            problem = "another grading is writing here"
            raise Busy.at(self.out, None, problem, "Let it finish first") from None
        try:
            for folder in (self.out, self.feedback, self._saved):
                for partial in folder.glob(f".*.[0-9]*{PARTIAL}"):
                    # The decisions have their own lock, so they may be being written now.
                    if not partial.name.startswith(f".{output_names.DECISIONS}"):
                        partial.unlink()
            if not self._gradebooks.exists():
                self._gradebooks.write_text("".join(f"{mark}\n" for mark in self._our_gradebooks()))
            yield
        finally:
            lock.release()

    def assessment(self, key: str) -> Assessment | None:
        found = _read(self._saved / f"{key}.result", Assessment)
        assessment = Assessment(*found) if found else None
        return assessment if assessment and assessment.cases else None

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

    def sources(self, program: str) -> dict[str, str]:
        """The text of each file that was run, by its path in the submission."""
        return _read(self._saved / f"{program}.sources", dict[str, str]) or {}

    def keep_sources(self, program: str, sources: Mapping[str, str]) -> None:
        if self.sources(program) != sources:
            _write(self._saved / f"{program}.sources", dict(sources))

    def inputs(self) -> Remembered | None:
        found: Remembered | None = _read(self._saved / "inputs", Remembered)
        return found

    def saved_class(self) -> SavedClass | None:
        try:
            value = json.loads((self._saved / "class").read_bytes())
            return msgspec.convert(value, SavedClass, dec_hook=lambda _, path: Path(path))
        except (FileNotFoundError, ValueError, RecursionError, msgspec.ValidationError):
            return None

    def class_files(self) -> list[Path]:
        """Each grading replaces these."""
        return [self._saved / "inputs", self._saved / "class"]

    def keep_class(self, inputs: Remembered, saved: SavedClass) -> None:
        # Removed first, so that an interruption cannot leave the old class with the new inputs.
        (self._saved / "class").unlink(missing_ok=True)
        _write(self._saved / "inputs", inputs)
        _write(self._saved / "class", saved)

    def previous(self) -> dict[str, KeptGrade]:
        """The last finished grading, by submission."""
        grades = _read(self._saved / "grades", list[KeptGrade]) or []
        return {grade["id"]: grade for grade in grades if "program" in grade["basis"]}

    def changes(self) -> list[list[Change]]:
        return _read(self._saved / "changes", list[list[Change]]) or []

    def finish(self, grades: Sequence[KeptGrade], changes: list[list[Change]]) -> None:
        pages = {grade["feedback"] for grade in grades}
        for grade in self.previous().values():
            if grade["feedback"] not in pages and grade["feedback"].endswith(".html"):
                (self.feedback / Path(grade["feedback"]).name).unlink(missing_ok=True)
        _write(self._saved / "changes", changes)
        _write(self._saved / "grades", grades)
