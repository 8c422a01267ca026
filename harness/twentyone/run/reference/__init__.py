"""The instructor's reference. It runs as a submission does, but with no sandbox."""

import functools
import sys
from collections.abc import Mapping
from pathlib import Path

from twentyone.errors import HarnessError
from twentyone.model import Assignment, Inputs, Run
from twentyone.run.reference.player import installed_packages, player_for
from twentyone.run.reference.saved import SavedAnswers

RUNNERS = ("*.py", "hosts/*/*.py", "hosts/java/*.java", "languages/*/*.py", "reference/*.py")


class Reference:
    """As it is for submissions in one language. One that is made after an edit sees the edit."""

    def __init__(self, assignment: Assignment, language: str) -> None:
        self._assignment, self._language = assignment, language

    def run(self, inputs: Inputs, draws: int, reading: Mapping[str, str] | None = None) -> Run:
        """Raises InputError if the reference fails."""
        constants = tuple((reading or {}).items())
        run = self._saved.get(inputs, draws, constants)
        if run is None:
            player = player_for(self._assignment, self._language, constants, self._saved)
            try:
                run, paths = player.play(inputs, draws)
            except HarnessError:  # Such as a host that was killed. It would stop a whole class.
                run, paths = player.play(inputs, draws)
            self._saved.keep(run, constants, paths)
        return run

    @functools.cached_property
    def _saved(self) -> SavedAnswers:
        """Named by all that the answers follow from, but for the files that each run reads."""
        assignment = self._assignment
        ours = (sys.version, installed_packages(), _runners())
        theirs = (assignment.reference, assignment.languages, assignment.limits, self._language)
        return SavedAnswers(repr((ours, theirs)))


@functools.cache
def _runners() -> list[tuple[int, int]]:
    """Changes when our own code for running it does."""
    files = [file for each in RUNNERS for file in Path(__file__).parents[1].glob(each)]
    return [(status.st_size, status.st_mtime_ns) for status in map(Path.stat, sorted(files))]
