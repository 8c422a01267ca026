"""The reference's answers, kept in the user's cache. Losing or damaging it changes no result."""

import contextlib
import functools
import hashlib
import importlib.util
import json
import os
import shutil
import tempfile
import zlib
from collections.abc import Collection
from pathlib import Path

from twentyone.cache import cache_folder
from twentyone.model import Inputs, Run, Turn

MOST_REFERENCES = 40
MOST_ANSWERS = 10_000  # of one reference; each is about a kilobyte

Constants = tuple[tuple[str, str], ...]


def answers_folder() -> Path:
    """No sandbox may show it, and no submission may bring it along."""
    return cache_folder() / ".answers"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def _state(path: str) -> str:
    """A digest of a file's content, or of a folder's names. Empty if there is neither."""
    with contextlib.suppress(ValueError):  # Bytecode stands for its source.
        path = importlib.util.source_from_cache(path)
    with contextlib.suppress(OSError):
        if os.path.isdir(path):
            names = [name for name in os.listdir(path) if not name.startswith((".", "__pycache__"))]
            return _digest(ascii(sorted(names)).encode())
        if os.path.isfile(path):
            return _digest(Path(path).read_bytes())
    return ""


class SavedAnswers:
    """A file for each answer, so that workers need no lock. It lists what its run looked at."""

    def __init__(self, identity: str) -> None:
        self._folder = answers_folder() / _digest(ascii(identity).encode())
        self._state = functools.cache(_state)
        self._has_pruned = False

    def _file(self, inputs: Inputs, draws: int, constants: Constants) -> Path:
        return self._folder / _digest(ascii((inputs, draws, constants)).encode())

    def get(self, inputs: Inputs, draws: int, constants: Constants) -> Run | None:
        file = self._file(inputs, draws, constants)
        try:  # zlib has a checksum.
            name, states, outputs, ending = json.loads(zlib.decompress(file.read_bytes()))
        except (OSError, ValueError, zlib.error):
            return None
        if name != file.name or any(self._state(path) != states[path] for path in states):
            return None
        return Run(inputs, tuple(map(Turn, outputs)), ending, draws=draws)

    def note_before_reading(self, paths: Collection[str]) -> None:
        """Then an edit in the middle of a check cannot file old answers under the new content."""
        for path in paths:
            self._state(path)

    def keep(self, run: Run, constants: Constants, paths: Collection[str]) -> None:
        file = self._file(run.inputs, run.draws, constants)
        states = {path: self._state(path) for path in paths}
        record = [file.name, states, [turn.output for turn in run.turns], run.ending]
        with contextlib.suppress(OSError):
            self._make_room()
            descriptor, partial = tempfile.mkstemp(dir=self._folder)  # Only its owner can read it.
            with open(descriptor, "wb") as stream:
                stream.write(zlib.compress(json.dumps(record).encode(), 1))
            os.replace(partial, file)

    def _make_room(self) -> None:
        if self._has_pruned:
            return
        self._has_pruned = True
        self._folder.parent.mkdir(0o700, parents=True, exist_ok=True)
        folders = sorted(self._folder.parent.iterdir(), key=os.path.getmtime, reverse=True)
        for folder in folders[MOST_REFERENCES:]:
            shutil.rmtree(folder, ignore_errors=True)
        if self._folder.exists() and len(os.listdir(self._folder)) > MOST_ANSWERS:
            shutil.rmtree(self._folder, ignore_errors=True)
        self._folder.mkdir(0o700, exist_ok=True)
