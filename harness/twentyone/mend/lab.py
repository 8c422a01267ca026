"""Runs a program under a trace, or with one of many edits, in the sandbox like any other."""

import contextlib
import logging
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from twentyone.mend.code import Code, Edit
from twentyone.model import Inputs, Program, Run, Turn
from twentyone.run.history import Start
from twentyone.run.session import Session

Attempt = Callable[[Edit | None, Inputs, int], Run]  # given an edit, the inputs and the draws

log = logging.getLogger(__name__)

MOST_BUILDS = 6


class Event(NamedTuple):
    """A line is about to run."""

    turn: int
    line: int
    offset: int  # how much the run has printed
    values: Mapping[str, str]  # of its variables, as they would be written


def _fuel(code: Code, inputs: Inputs) -> int:
    return code.fuel_per_turn * (len(inputs) + 2)


def with_source(program: Program, text: str) -> Program:
    return program._replace(sources={**program.sources, program.entry: text})


def _run(session: Session, order: str, inputs: Inputs, draws: int) -> Run:
    """The run, as if the program had not read its order first."""
    run = session.run((order, *inputs), draws)
    first, *rest = run.turns
    if rest:
        second = rest.pop(0)
        first = Turn(first.output + second.output, first.draws + second.draws, second.stderr)
    return run._replace(inputs=inputs, turns=(first, *rest))


def trace(
    program: Program, code: Code, inputs: Inputs, draws: int, start: Start
) -> tuple[Run, list[Event]] | None:
    """Each report on standard error is a line's number and the variables that have changed."""
    with start(with_source(program, code.for_tracing())) as session:
        if failure := session.build():
            log.debug("%s", failure.detail[:300])
            return None
        run = _run(session, code.order(None, 0, _fuel(code, inputs)), inputs, draws)
    events: list[Event] = []
    values: dict[str, str] = {}
    printed = 0
    for number, turn in enumerate(run.turns):
        for offset, report, _ in turn.stderr:
            if found := re.match(r"\x01(\d{1,6})", report):
                values = values | dict(re.findall(r"\x01([\w.]+)=([^\x01]*)", report))
                events.append(Event(number, int(found[1]), printed + offset, values))
        printed += len(turn.output)
    return run, events


@contextlib.contextmanager
def trying(
    program: Program, code: Code, edits: Sequence[Edit], start: Start
) -> Iterator[tuple[Sequence[Edit], Attempt]]:
    """Those of the edits that compile, and a way to run each."""
    for _ in range(MOST_BUILDS):
        text, owners = code.for_trying(edits)
        with start(with_source(program, text)) as session:
            if (failure := session.build()) is None:
                yield edits, _attempts(session, code, edits)
                return
        lines = map(int, re.findall(r"(?m)^\S.*?:(\d+): ", failure.detail))
        refused = [owners[line] for line in lines if line in owners]
        log.debug("%s", failure.detail[:300])
        if not refused:
            break
        # The compiler names only a few, and what it refuses once it would refuse elsewhere.
        texts = {change.text.strip() for edit in refused for change in edit.changes} - {""}
        edits = [
            edit
            for edit in edits
            if edit not in refused and texts.isdisjoint(c.text.strip() for c in edit.changes)
        ]
    yield (), _attempts(session, code, ())


def _attempts(session: Session, code: Code, edits: Sequence[Edit]) -> Attempt:
    numbers: dict[Edit | None, int] = {edit: number for number, edit in enumerate(edits)}

    is_first = True

    def attempt(edit: Edit | None, inputs: Inputs, draws: int) -> Run:
        nonlocal is_first
        if is_first:
            is_first = False
            session.share_on_trust((code.order(None, 0, _fuel(code, inputs)), *inputs), draws)
        order = code.order(edit, numbers.get(edit, 0), _fuel(code, inputs))
        return _run(session, order, inputs, draws)

    return attempt
