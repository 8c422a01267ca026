"""The staged program and its edits, compiled."""

from __future__ import annotations

import os

from . import compiler, home, imports, sharing
from .wire import UNITS, frame, hexed, real_exit, send

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

UNCOMPILABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
LARGEST_ANALYSED = 200_000  # characters


class Program:
    """See `_manifest` in languages/python/hosting.py."""

    def __init__(self, staged: str) -> None:
        self.staged = staged
        self.manifest: dict[str, Any] = eval(home.read(os.path.join(staged, "program")))
        self.trust: dict[str, Any] | None = self.manifest["trust"]
        self.folder = (
            self.trust["folder"] if self.trust and self.trust["in_place"] else home.PROJECT
        )
        self.calls_main = False
        sources = {self.path(name): text for name, text in self.manifest["sources"].items()}
        self.entry = next(iter(sources))
        UNITS.update({path: unit for unit, path in enumerate(sources)})
        self.allowance = None if self.trust else sharing.allowance(self.manifest)
        self.original = self.latest = Version(0, sources, self)
        for name, source in self.manifest["provided"].items():
            path = os.path.join(os.path.dirname(self.entry), f"{name}.py")
            imports.PROVIDED[name] = compiler.plain(source, path, ())

    def path(self, name: str) -> str:
        return os.path.normpath(os.path.join(self.folder, name))

    def version(self, number: int) -> Version:
        """Only a program of one file has any but version 0."""
        if number == 0:
            return self.original
        if number != self.latest.number:
            source = home.read(os.path.join(self.staged, f"program{number}")).decode()
            self.latest = Version(number, {self.entry: source}, self)
        return self.latest


class Version:
    def __init__(self, number: int, sources: dict[str, str], program: Program) -> None:
        """If it does not compile, this says why and ends the process."""
        self.number, self.sources, self.excused = number, sources, program.manifest["excused"]
        self.is_small = sum(map(len, sources.values())) <= LARGEST_ANALYSED
        self.probed: dict[str, CodeType] | None = None
        self.plain: dict[str, CodeType] = {}
        for unit, (path, source) in enumerate(sources.items()):
            try:
                self.plain[path] = compiler.plain(source, path, self.excused[unit])
            except UNCOMPILABLE as error:
                summary = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
                line, column = getattr(error, "lineno", 0) or 0, getattr(error, "offset", 0) or 0
                send(frame(f"B{unit} {line} {column} {hexed(summary)}") + frame("K"))
                real_exit(0)
        self.is_self_contained = (
            self.is_small
            and program.allowance is not None
            and program.allowance.covers(sources[program.entry])
        )

    def with_probes(self) -> dict[str, CodeType]:
        if self.probed is None:
            self.probed, prober = self.plain, compiler.Prober()
            try:
                if self.is_small:
                    self.probed = {
                        path: prober.compile(source, path, self.excused[UNITS[path]])
                        for path, source in self.sources.items()
                    }
            except UNCOMPILABLE:
                self.probed = self.plain  # It is too deeply nested to be probed.
        return self.probed
