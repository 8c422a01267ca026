"""A program's runs, each made at most once."""

import contextlib
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from twentyone.errors import HarnessError
from twentyone.model import BuildFailure, Inputs, Program, Run
from twentyone.result import Note
from twentyone.run.session import Session

Start = Callable[[Program], Session]


class History(NamedTuple):
    """What is known of one program. It grows, and can be saved for a regrade."""

    notes: list[Note]  # from building it
    runs: list[Run]


class Runs(contextlib.ExitStack):
    """Starts the program only when a run is wanted that `known` cannot give."""

    def __init__(self, start: Callable[[], Session], history: History) -> None:
        super().__init__()
        self.notes, self.known = history
        self._start = start
        self._secrets: Collection[Inputs] = ()
        self._session: Session | None = None

    def build(self, meanwhile: Callable[[], object]) -> BuildFailure | None:
        if self.known:
            return None
        self._session = self.enter_context(self._start())
        failure = self._session.build(meanwhile)
        self.notes[:] = self._session.notes
        return failure

    def get(
        self,
        inputs: Inputs,
        draws: int = 0,
        trace: bool = False,
        probe: bool = False,
        start: int = 0,
    ) -> Run:
        for run in self.known:
            if (run.draws, run.start) != (draws, start) or (trace and not run.traced):
                continue
            if run.inputs in self._secrets and run.inputs != inputs:
                continue
            # Branches cannot be cut short as turns can.
            if probe and not (run.probed and len(run.turns) <= len(inputs) + 1):
                continue
            if found := _part(run, inputs):
                return found
        run = self._started().run(inputs, draws, trace, probe, start)
        self.known.append(run._replace(probed=probe, start=start))
        return self.known[-1]

    def start_edited(self, edited: Program) -> Session:
        """For the same program with an edit. The session must end before these runs do."""
        return self._started().of_edit(edited)

    def _started(self) -> Session:
        if self._session is None:
            self._session = self.enter_context(self._start())
            if self._session.build():
                raise HarnessError("a program that was built before no longer builds")
        return self._session

    def __exit__(self, *details: Any) -> bool:
        self._session = None
        return bool(super().__exit__(*details))

    def conceal(self, secrets: Collection[Inputs]) -> None:
        """Keep the runs on these inputs from standing in for any other."""
        self._secrets = secrets

    def pardon(self) -> None:
        """A hang that does not count must not shorten the leash on the runs that do."""
        if self._session:
            self._session.pardon()


def _part(run: Run, inputs: Inputs) -> Run | None:
    """What a run on `inputs` would be, if this one shows it."""
    typed = len(run.turns) - 1
    if len(inputs) < typed:
        return run.until(len(inputs)) if run.inputs[: len(inputs)] == inputs else None
    if run.inputs[:typed] != inputs[:typed] or (run.ending == "waiting" and len(inputs) > typed):
        return None
    return run._replace(inputs=inputs)
