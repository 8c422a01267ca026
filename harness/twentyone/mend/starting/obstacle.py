"""What keeps a program from playing its first turn."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from twentyone.assignment.answers import AnswerKey
from twentyone.model import BuildFailure, Complaint, Crash, Place, Run


class Obstacle(NamedTuple):
    # idle: it ends properly, but before it has read anything.
    kind: Literal["build", "crash", "limit", "idle"]
    place: Place | None
    words: str  # the compiler's or the crash's own, in one line
    complaints: Sequence[Complaint] = ()
    crash: Crash | None = None
    output: str = ""


def of_build(failure: BuildFailure) -> Obstacle:
    return Obstacle("build", failure.place, failure.summary, failure.complaints)


def of_failing(runs: Iterable[Run], key: AnswerKey) -> Obstacle | None:
    """The first turn comes before any input, so it is the same in every game."""
    failing = next(iter(runs), None)
    if failing is None or failing.draws or not (obstacle := of_run(failing)):
        return None
    return None if of_run(key.expected(failing.inputs, 0).run) else obstacle


def of_run(run: Run) -> Obstacle | None:
    """None if the run got as far as asking for input."""
    if run.typed or run.ending == "waiting":
        return None
    if run.ending == "exit":
        return Obstacle("idle", None, "", output=run.output)
    place = run.crash.stack[0] if run.crash and run.crash.stack else None
    if run.ending == "crash" and run.crash:
        return Obstacle("crash", place, run.crash.words, (), run.crash, run.output)
    return Obstacle("limit", place, "", output=run.output)
