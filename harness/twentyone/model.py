"""The frozen values that the stages hand to each other."""

from collections.abc import Callable, Mapping
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from twentyone.result import Note

Inputs = tuple[str, ...]

SUFFIXES = {".py": "python", ".java": "java"}
WORDING, SPACING = TEXT_RULES = "wording", "spacing"  # the rules that slips of text fall under


class Limits(NamedTuple):
    cpu_seconds: float = 2
    idle_seconds: float = 3
    wall_seconds: float = 120
    compile_seconds: float = 4
    memory_mb: int = 128
    output_kb: int = 64
    processes: int = 32
    file_kb: int = 1024
    scratch_kb: int = 4096
    source_kb: int = 1024
    source_files: int = 200


class Rule(NamedTuple):
    name: str
    points: float
    description: str


class Wording(NamedTuple):
    """Text that may stand wherever the reference prints `expected`."""

    expected: str
    also: str


class Advisory(NamedTuple):
    """A turn in which the reference prints `line` is never held against anyone."""

    line: str
    note: str


class Language(NamedTuple):
    name: str
    entry: str | None  # the file name that the handout asks for
    provided: tuple[Path, ...]
    reference_imports: Mapping[str, Path]
    files: tuple[Path, ...] = ()  # data that every program finds beside itself
    random_seed: int = 0  # Unless it is 0, the library's generators draw alike in each language.


class Comparison(NamedTuple):
    """What the general rules let pass as equal."""

    case: Literal["exact", "ignore"] = "exact"
    # notation: 1.0E8 is 100000000.0. value: 5 is also 5.00.
    numbers: Literal["exact", "notation", "value"] = "notation"
    tolerance: float = 0


class Assignment(NamedTuple):
    folder: Path
    title: str
    reference: Path
    rules: Path | None
    cases: Path
    sweep: Path | None  # games that are played on top of any cases
    languages: Mapping[str, Language]
    rubric: tuple[Rule, ...]
    wordings: tuple[Wording, ...]
    readings: tuple[Mapping[str, str], ...]  # other values for the reference's constants
    advisories: tuple[Advisory, ...]
    unexplained: str  # the rule that takes a difference which nothing explains
    heading: str  # how the line that opens a round begins
    limits: Limits
    general: Comparison | None = None  # It has this under `rules: general`, and then no `rules`.


class Case(NamedTuple):
    name: str
    inputs: Inputs
    description: str = ""
    points: float = 1
    hidden: bool = False
    advisory: bool = False
    generated: bool = False
    long: bool = False  # a game of the sweep that goes on past the length of fair play
    rule: str = ""  # of the rubric, which it earns a share of under the general rules

    @property
    def secret(self) -> bool:
        """Whether it is a game that the instructor's seed generated."""
        return self.hidden and self.generated


class AtMost(NamedTuple):
    """Annotates a number that is read from a file."""

    most: int
    least: int = 0


Signed = Annotated[float, AtMost(10**9, least=-(10**9))]


class Late(NamedTuple):
    due: datetime | None
    percent_per_day: Annotated[float, AtMost(100)]
    max_percent: Annotated[float, AtMost(100)] = 100
    grace_minutes: float = 0


class FileCharges(NamedTuple):
    """Points taken for handing in something other than the one file that the handout names."""

    wrong_name: float = 0
    extra_files: float = 0


class BuildError(NamedTuple):
    """A program that cannot start gets its mended score, less this."""

    penalty: float


class Policy(NamedTuple):
    """The instructor's choices that students may see."""

    points: Mapping[str, float] = {}
    scoring: Literal["rules", "cases"] = "rules"
    whitespace: Literal["exact", "ignore"] = "exact"
    wordings: tuple[Wording, ...] = ()
    waived: Mapping[str, str] = {}  # finding code to reason
    late: Late | None = None
    generated_games: int = 3
    manual: Mapping[str, float] = {}  # points by item, which a person gives
    files: FileCharges = FileCharges()
    build_error: BuildError | None = None  # Without it, such a program gets 0.
    waived_under: Mapping[tuple[str, str], str] = {}  # from `review`: code and rule to reason


class Extension(NamedTuple):
    until: datetime | None  # None excuses any lateness
    reason: str = ""


class Override(NamedTuple):
    score: Signed  # written with a sign, it is read as an adjustment
    reason: str


class Relative(NamedTuple):
    """Points added to whatever the score comes to."""

    points: Signed
    reason: str


class Private(NamedTuple):
    """The instructor's choices that students may not see."""

    seed: str | None = None
    extensions: Mapping[str, Extension] = {}
    overrides: Mapping[str, Override] = {}
    entries: Mapping[str, str] = {}  # which file to run, where a submission is ambiguous
    adjustments: Mapping[str, Relative] = {}


class SourceFile(NamedTuple):
    path: str  # relative to the submission, with forward slashes
    data: bytes


class ListedFile(NamedTuple):
    """A file of a folder or an archive, read only on demand."""

    path: str  # with forward slashes
    size: int = 0
    read: Callable[[], bytes] = bytes  # may raise Refused
    refusal: str = ""
    packed_size: int | None = None  # its size inside a zip
    skipped: bool = False  # it lies where only tools should write, such as a hidden folder


class Upload(NamedTuple):
    """What one student handed in."""

    id: str
    sources: tuple[SourceFile, ...]
    others: tuple[ListedFile, ...] = ()  # with any sources that were too large or too many to read
    problems: tuple[str, ...] = ()  # what could not be read or was refused, a sentence each
    neighbours: tuple[ListedFile, ...] = ()  # beside a lone file; used only if it calls for them


class Program(NamedTuple):
    """The part of an upload that is built and run."""

    language: str
    entry: str
    sources: Mapping[str, str]
    notes: tuple[Note, ...] = ()
    # The rest of the upload, which the program may open or import while it runs. It is not built.
    data: Mapping[str, bytes] = {}

    @property
    def files(self) -> list[str]:
        return [self.entry, *(name for name in self.sources if name != self.entry)]


class Place(NamedTuple):
    file: str
    line: int


Stack = tuple[Place, ...]  # the student's own frames, innermost first
Stderr = tuple[tuple[int, str, Stack], ...]  # offset into the output, text, who wrote it


class Draw(NamedTuple):
    """One random number. Generator 0 stands for any source but the provided one."""

    generator: int
    limit: int
    value: int
    stack: Stack


class Turn(NamedTuple):
    """What a program did between one read and the next."""

    output: str
    draws: tuple[Draw, ...] = ()
    stderr: Stderr = ()
    origins: tuple[tuple[int, Stack], ...] = ()  # offset into output, who printed from there


class Crash(NamedTuple):
    kind: str
    message: str
    stack: Stack

    @property
    def words(self) -> str:
        return f"{self.kind}: {self.message}" if self.message else self.kind


class Branch(NamedTuple):
    """How near a run came to giving one condition of the program one outcome."""

    condition: int  # its number, which is the same in every run of the program
    outcome: bool
    distance: int  # 0 if it had that outcome; else the gap between the numbers compared, or 1
    turn: int  # the first in which it came that near


Ending = Literal["waiting", "exit", "crash", "timeout", "output-limit", "memory-limit"]
RUNAWAYS = ("timeout", "memory-limit")  # The endings that take seconds to reach.


class Run(NamedTuple):
    """A transcript. Turn 0 comes before any input, and turn n answers input n."""

    inputs: Inputs
    turns: tuple[Turn, ...]
    ending: Ending
    status: int = 0
    crash: Crash | None = None  # for a limit, where the program was when it was stopped
    draws: int = 0  # 0 for the provided generator's own sequence
    traced: bool = False  # whether its turns have origins
    branches: tuple[Branch, ...] = ()  # of each condition that was evaluated, if it was probed
    probed: bool = False
    start: int = 0  # see `Session.run`

    @property
    def output(self) -> str:
        return "".join([turn.output for turn in self.turns])

    @property
    def typed(self) -> Inputs:
        return self.inputs[: len(self.turns) - 1]

    def until(self, turn: int) -> "Run":
        """What the run would have been, had its inputs run out after an earlier turn."""
        turns = self.turns[: turn + 1]
        return Run(self.inputs[:turn], turns, "waiting", 0, None, self.draws, self.traced)


class Complaint(NamedTuple):
    """One error of a compiler's."""

    place: Place
    column: int  # in characters, from 0
    message: str

    @property
    def summary(self) -> str:
        first, _, more = self.message.partition("\n")
        label, _, symbol = more.partition("\n")[0].strip().partition(":")
        return f"{first} ({symbol.strip()})" if label == "symbol" else first


class BuildFailure(NamedTuple):
    summary: str
    detail: str
    place: Place | None
    complaints: tuple[Complaint, ...] = ()


class NoProgram(NamedTuple):
    code: str
    message: str


class Gap(NamedTuple):
    situation: str
    rule: str
    inputs: Inputs | None  # the shortest that reach it, if any were found


class Audit(NamedTuple):
    cases: int
    situations: int
    gaps: list[Gap]
    untested_rules: list[Gap]
    partly_advisory: list[str]  # case names
