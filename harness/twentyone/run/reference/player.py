"""Plays the reference in a session, which stays open for the next answer that is wanted."""

import atexit
import contextlib
import os
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from twentyone.errors import InputError, NoAnswer
from twentyone.model import RUNAWAYS, Assignment, Inputs, Limits, Place, Program, Run, Turn
from twentyone.run.folders import new_folder, remove_folder
from twentyone.run.languages import Trust
from twentyone.run.reference.program import copy_of, language_of
from twentyone.run.reference.saved import Constants, SavedAnswers
from twentyone.run.sandbox import Sandbox
from twentyone.run.session import Session
from twentyone.text import clip, inputs_text

MOST_PLAYERS = 6
# Tight limits are meant for students, so the reference gets at least these.
AMPLE = Limits(cpu_seconds=5, memory_mb=1024, output_kb=2048, file_kb=2**15, scratch_kb=2**16)
STOPPED = {
    "timeout": "it did not finish in time, as in a loop that never ends",
    "output-limit": "it printed or wrote too much, as in a loop that never ends",
    "memory-limit": "it used too much memory",
}


def installed_packages() -> list[str]:
    """Where this process finds them. The current folder may be a student's."""
    unsafe = (os.getcwd(), os.path.dirname(os.path.realpath(sys.argv[0] if sys.argv else "")))
    return [path for path in sys.path if os.path.isabs(path) and path not in unsafe]


class Player:
    """It plays in a private copy of the reference's folder, or in place if that is not enough."""

    def __init__(
        self,
        assignment: Assignment,
        language: str,
        constants: Constants = (),
        rewrite: Callable[[Program], Program] = lambda program: program,
    ) -> None:
        self._reference, self._constants = assignment.reference, constants
        self._limits = Limits._make(map(max, assignment.limits, AMPLE))
        own = language_of(self._reference)
        other = assignment.languages[language]._replace(name=own, provided=())
        self._language = assignment.languages.get(own, other)
        swaps = assignment.languages[language].reference_imports
        self._swaps = {name: str(path) for name, path in swaps.items()}
        provided = self._language.provided
        program, self._copied = copy_of(self._reference, [path.name for path in provided])
        self._program = rewrite(program)
        sources = [self._reference.parent / name for name in self._program.sources]
        parts = (self._reference.parent, *sources, *provided, *swaps.values())
        self._built_from = set(map(str, (*parts, *self._language.files)))
        self.paths = {*self._built_from, *map(str, self._copied)}  # all that it starts from
        if own == "java":  # Its host does not tell which files a run reads.
            self._built_from = self.paths
        self._in_place = False
        self._session: Session | None = None
        self._cleanup = contextlib.ExitStack()
        self._log: Path

    def close(self) -> None:
        self._session = None
        self._cleanup.close()

    def play(self, inputs: Inputs, draws: int) -> tuple[Run, set[str]]:
        """The answer, and the paths that it follows from. Raises NoAnswer if the run fails."""
        run, paths = self.attempt(inputs, draws)
        self.require_sound(run)
        turns = tuple(Turn(turn.output) for turn in run.turns)
        return Run(inputs, turns, run.ending, draws=draws), paths

    def require_sound(self, run: Run) -> None:
        if run.ending not in ("exit", "waiting"):
            what = f"{run.crash.kind}: {run.crash.message}" if run.crash else ""
            raise self._error(
                run.crash.stack if run.crash else (),
                f"the reference failed on the inputs [{clip(inputs_text(run.inputs), 200)}]: "
                f"{STOPPED.get(run.ending, what)}",
                NoAnswer,
            )

    def attempt(self, inputs: Inputs, draws: int = 0, start: int = 0) -> tuple[Run, set[str]]:
        """The whole run, however it ends, and the paths that it follows from."""
        try:
            session = self._session = self._session or self._start()
            os.truncate(self._log, 0)
            run = session.run(inputs, draws, start=start)
            logged = {os.fsdecode(entry) for entry in self._log.read_bytes().split(b"\0") if entry}
        except BaseException:
            self.close()
            raise
        skipped_an_import = any(note["code"] == "unused-import" for note in session.notes)
        may_move = not self._in_place and self._language.name == "python"
        if may_move and (skipped_an_import or self._reached_outside(run, logged)):
            self.close()
            self._in_place = True
            return self.attempt(inputs, draws, start)
        if run.ending in RUNAWAYS:  # The session would cut its later runs short.
            self.close()
        return run, self._built_from | {entry[1:] for entry in logged}

    def _start(self) -> Session:
        self._log = new_folder() / "paths"
        self._cleanup.callback(remove_folder, self._log.parent)
        self._log.touch()
        trust = Trust(
            str(self._reference.parent),
            self._in_place,
            installed_packages(),
            self._swaps,
            dict(self._constants),
            str(self._log),
        )
        program, language = self._program, self._language
        session = self._cleanup.enter_context(
            Session(program, language, Sandbox("none"), self._limits, False, None, trust)
        )
        if failure := session.build():
            places = (failure.place,) if failure.place else ()
            raise self._error(places, f"the reference failed to compile: {failure.summary}")
        return session

    def _reached_outside(self, run: Run, logged: set[str]) -> bool:
        if run.crash and run.crash.kind in ("ModuleNotFoundError", "FileNotFoundError"):
            return True
        wanted = {Path(entry[1:]) for entry in logged if entry[0] == "1"} - self._copied
        return any(os.path.exists(path) and "__pycache__" not in path.parts for path in wanted)

    def _error(
        self, stack: tuple[Place, ...], problem: str, kind: type[InputError] = InputError
    ) -> InputError:
        file, line = stack[0] if stack else (self._reference.name, None)
        remedy = "Mend it, so that it copes with every case"
        return kind.at(self._reference.parent / file, line, problem, remedy)


# By process and thread, since a forked worker must leave its parent's hosts alone.
_players: dict[tuple[int, int], dict[object, Player]] = {}


def player_for(
    assignment: Assignment, language: str, constants: Constants, saved: SavedAnswers
) -> Player:
    players = _players.setdefault((os.getpid(), threading.get_ident()), {})
    if (saved, constants) not in players:
        if len(players) == MOST_PLAYERS:
            players.pop(next(iter(players))).close()
        players[saved, constants] = Player(assignment, language, constants)
        saved.note_before_reading(players[saved, constants].paths)
    return players[saved, constants]


@atexit.register
def stop_players() -> None:
    """Those of this thread. Another starts if it is needed."""
    for player in _players.pop((os.getpid(), threading.get_ident()), {}).values():
        player.close()
