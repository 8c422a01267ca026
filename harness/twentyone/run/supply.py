"""Has a host ready for each run of a built program: the last one again if it can, or a new one."""

import contextlib
from collections.abc import Iterator

from twentyone.run.channel import has_terminals
from twentyone.run.frames import STOP
from twentyone.run.host import Host
from twentyone.run.languages import Built, Workshop

RECOVERY_SECONDS = 0.1  # A used host that needs longer to get ready is replaced.


def _recovers(host: Host) -> bool:
    return isinstance(host.until_ready(host.watch(RECOVERY_SECONDS)), list)


class HostSupply:
    def __init__(self, built: Built, workshop: Workshop) -> None:
        self._command, self._workshop = built.command, workshop
        self.isolates = built.isolates
        self._current: Host | None = built.host
        self._unused = True
        self._spare: Host | None = None  # It starts up while the current one plays.

    def close(self) -> None:
        for host in filter(None, (self._current, self._spare)):
            host.close()

    @contextlib.contextmanager
    def lend(self, start: int, want_spare: bool) -> Iterator[Host]:
        """`want_spare` says that the next run will probably need a new host."""
        if start and (command := self._command(start)) != self._command(0):
            with contextlib.closing(self._workshop.start(command)) as host:
                host.await_start(self._name)
                yield host
            return
        host = self._ready(want_spare)
        yield host
        if not host.reusable:
            self.drop()

    @property
    def _name(self) -> str:
        return f"the {self._workshop.language.name.title()} host"

    def _ready(self, want_spare: bool) -> Host:
        host, unused, self._unused = self._current, self._unused, False
        if host and (unused or _recovers(host)):
            return host
        # Without fork, a program that has used up one host usually uses up each.
        want_spare |= not has_terminals()
        self.drop()
        host = self._current = self._spare or self._workshop.start(self._command(0))
        self._spare = None
        if want_spare:
            self._spare = self._workshop.start(self._command(0))
        host.await_start(self._name)
        return host

    def forget_runs(self) -> None:
        """No later run is to share a process with an earlier one."""
        if self.isolates and self._current and _recovers(self._current):
            self._current.send(STOP)
        else:
            self.drop()

    def drop(self) -> None:
        host, self._current = self._current, None
        if host:
            host.close()
