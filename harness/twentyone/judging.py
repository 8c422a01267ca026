"""What an assignment's rules and the harness agree on. See docs/examiners.md."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from twentyone.model import Assignment, Inputs, Place, Run, Wording
from twentyone.result import Part


class Setting(NamedTuple):
    language: str
    wordings: tuple[Wording, ...]
    exact_spacing: bool
    # A module beside the reference, as the reference would import it in a run with these draws.
    module: Callable[[str, int], Any]
    folder: Path = Path()  # the assignment's


class Fault(NamedTuple):
    """One sighting of a mistake."""

    code: str
    rule: str
    message: str
    turn: int  # where it can first be seen
    offset: int | None = None  # into the run's output: the line that printed this is blamed
    place: Place | None = None  # or this one is
    key: str = ""  # sightings with one key are one mistake; the code if empty
    # Mistakes of one family are also one, once there are this many.
    families: tuple[tuple[str, int], ...] = ()
    # It is only a consequence if another mistake has one of these codes or rules.
    explained_by: frozenset[str] = frozenset()
    advice: str = ""  # what to try
    error: str = ""  # a crash's own words
    is_self_evident: bool = False  # Its turn's text shows it, so no earlier input is to blame.
    rewording: tuple[str, str] | None = None  # a message as it is printed, and as it is due
    begins: int | None = None  # an earlier turn, in which the program went wrong unseen

    @property
    def cause(self) -> str:
        return self.key or self.code


class Examination(NamedTuple):
    faults: Sequence[Fault]
    judged: frozenset[str]  # the rules that this run gave evidence on
    last_rule: str  # takes a crash or a hang in the last turn
    situations: Sequence[frozenset[str]] = ()  # for each turn, by the program's own play
    ending_explained_by: frozenset[str] = frozenset()
    ending_families: tuple[tuple[str, int], ...] = ()
    ending_hint: str = ""  # in place of the usual one for this kind of crash
    ending_excused: bool = False  # the last turn is one that the handout leaves open
    evidence: Sequence[frozenset[str]] = ()  # `judged`, turn by turn


class Examiner(Protocol):
    """Reads the runs of one program. It is made from all of them, so it can learn its habits.

    It may also have `is_written` and `review`: see "Optional hooks" in docs/examiners.md.
    """

    def __init__(self, runs: Sequence[Run], setting: Setting) -> None: ...

    def examine(self, run: Run) -> Examination: ...

    def questions(self) -> Sequence[Inputs]:
        """Inputs whose runs would help to tell one mistake from another."""

    def out_of_reach(self, judged: frozenset[str], broken: frozenset[str]) -> frozenset[str]:
        """Rules to credit unseen, because the broken ones keep the program from them."""


class Model(Protocol):
    """The reference's states, for finding inputs."""

    situations: Mapping[str, str]  # what good cases reach, and the rule that each tests
    essential: frozenset[str]  # those worth playing on for, when a program's own play misses them
    main_moves: Sequence[str]  # the inputs that move play along
    finish: Inputs  # ends the program

    def __init__(self, setting: Setting) -> None: ...

    def start(self) -> tuple[Any, frozenset[str]]: ...

    def moves(self, state: Any) -> Mapping[str, float]:
        """The fair inputs here, with how often random play should choose each."""

    def step(self, state: Any, move: str) -> tuple[Any, frozenset[str]]:
        """The next state, and the situations met on the way."""

    def rules_tested(self, situations: frozenset[str]) -> frozenset[str]:
        """The rules on which play that meets these situations gives evidence."""

    def key(self, state: Any) -> Hashable:
        """Equal for states from which the same situations lie equally far."""


class SweepingModel(Model, Protocol):
    """A model may also have these, for the sweep and the hunt."""

    recap: Inputs  # makes the program show what it keeps count of

    def sweep_step(self, state: Any, move: str) -> tuple[Any, Iterable[Hashable]]:
        """The next state, and the combinations of circumstances met on the way."""

    def odd_moves(self, numbers: Iterable[int]) -> Sequence[str]:
        """Those of the numbers that are fair to type at any time, though no move."""

    def rough_step(self, state: Any, move: str) -> Any:
        """Optional, for speed: a next state that is fit only for `moves` and for this again."""

    def long_play(self) -> "SweepingModel":
        """Optional: a model that plays on for the few combinations that come too late for this."""


class Writing(NamedTuple):
    """What a program's source holds, whether or not a run gets to it."""

    code: str = ""
    texts: Sequence[str] = ()  # its string literals
    numbers: frozenset[int] = frozenset()  # those written alone, in quotes or not
    loops: int = 0


class Stage(NamedTuple):
    """Rules may have `stages(runs, writing, setting)`, which lists these in the order to write."""

    part: Part
    # The code and the rule of findings that only show it to be unwritten. An empty rule is any.
    signs: Sequence[tuple[str, str]] = ()
    earns: Sequence[str] = ()  # rules that it shows working, in a program too short to examine


class Answers(Protocol):
    """Rules may have this, made from a Setting. The build for students then needs no reference."""

    def run(self, inputs: Inputs, draws: int, reading: Mapping[str, str] | None = None) -> Run:
        """Exactly what the reference prints, turn by turn."""


class Source(Protocol):
    """The one file that holds an assignment's numbers and texts, if its rules have such a thing."""

    file: Path

    def __init__(self, folder: Path) -> None:
        """Raises InputError if the file makes no sense."""

    @property
    def values(self) -> Mapping[str, str]:
        """What each ${name} in assignment.yaml stands for."""

    def is_current(self, assignment: Assignment) -> bool:
        """Whether the other files follow from it. Every load asks, so this must be quick."""

    def rewrite(self, assignment: Assignment, is_variant: bool) -> Iterator[tuple[Path, bytes]]:
        """Those files. Each is written before the next is asked for, and the last makes it current.

        `is_variant` says that `init variant` made the folder, so that its cases are ours to write.
        """


class NewVariant(NamedTuple):
    """What the bundled rules' `new_variant(settings)` returns. Loading it writes the rest."""

    files: Mapping[str, bytes]
    advice: Sequence[str]
