"""All the runs of one submission: builds it, keeps its host warm, and reins in a runaway."""

import contextlib
import math
from collections.abc import Callable
from types import TracebackType

from twentyone.model import RUNAWAYS, BuildFailure, Inputs, Language, Limits, Program, Run
from twentyone.options import Location
from twentyone.result import Note
from twentyone.run.channel import has_terminals
from twentyone.run.folders import new_folder, remove_folder
from twentyone.run.host import TICK, Host, Order
from twentyone.run.languages import Built, Workshop, toolchain
from twentyone.run.private_copy import stage_private_copy
from twentyone.run.sandbox import Sandbox

SHORTEST_LEASH = 0.1
MOST_CONFIRMED = 2
LONGEST_ORDER = 3900  # What a pty takes in one write.


def _alike(run: Run, other: Run) -> bool:
    """Whether two runaways were stopped after the same input, or at the same line."""
    places = [each.crash.stack[:1] if each.crash else () for each in (run, other)]
    return run.typed[-1:] == other.typed[-1:] or (places[0] == places[1] != ())


class Session:
    def __init__(
        self,
        program: Program,
        language: Language,
        sandbox: Sandbox,
        limits: Limits,
        cold: bool,
        runtime: Location | None = None,
    ) -> None:
        self.notes: tuple[Note, ...] = ()  # what building it had to assume
        self._program, self._language, self._runtime = program, language, runtime
        self._sandbox, self._limits = sandbox, limits
        self._cold = cold or not has_terminals()
        self._folder = new_folder()
        self._built: Built
        self._host: Host | None = None  # It is ready, or has been told to get ready.
        self._spare: Host | None = None
        self._ready = False
        self._tick = TICK
        self._slowest_turn = 0.0
        self._runaways: list[Run] = []  # Those that broke a full limit.

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        for host in (self._host, self._spare):
            if host:
                host.close()
        remove_folder(self._folder)

    def build(self, meanwhile: Callable[[], object] = lambda: None) -> BuildFailure | None:
        """`meanwhile` is other work, done while the processes start."""
        stage_private_copy(self._folder, self._program)
        workshop = Workshop(
            self._language, self._folder, self._sandbox, self._limits, self._cold, self._runtime
        )
        built = toolchain(self._program.language).build(self._program, workshop, meanwhile)
        if isinstance(built, BuildFailure):
            return built
        self._built, self._host, self._ready, self.notes = built, built.host, True, built.notes
        return None

    def run(
        self,
        inputs: Inputs,
        draws: int = 0,
        trace: bool = False,
        probe: bool = False,
        start: int = 0,
    ) -> Run:
        """`start` stands for all that differs between two starts of a program at home: the clock,
        unseeded generators, the order of hashed collections. Each number is always the same."""
        reuse = self._built.reusable and not self._cold
        ahead = reuse and not self._runaways and len(" ".join(inputs).encode()) < LONGEST_ORDER
        order = Order(draws, trace, bool(self._runaways), reuse, ahead, probe, start)
        run, vanished = self._play(inputs, order, leashed=bool(self._runaways))
        if run.ending not in RUNAWAYS:
            killed = run.crash is not None and run.crash.kind == "signal"
            if killed or (vanished and ahead):
                # Unless it happens twice, it was not the program's doing.
                return self._play(inputs, order._replace(ahead=False))[0]
            return run
        if not self._runaways:
            self._runaways.append(run)
            if run.crash is None:  # Stopped from outside: its last output and its place are lost.
                again = self._play(inputs, order._replace(sample=True, ahead=False), leashed=True)[
                    0
                ]
                if again.ending not in RUNAWAYS:
                    self.pardon()
                    return again
                if len(again.turns) >= len(run.turns):
                    run = self._runaways[0] = again
        elif len(self._runaways) < MOST_CONFIRMED and not any(
            _alike(run, r) for r in self._runaways
        ):
            run = self._play(inputs, order)[0]  # It may only have been slow here.
            self._runaways += [run] if run.ending in RUNAWAYS else []
        return run

    def pardon(self) -> None:
        """Give later runs their full limits again."""
        self._runaways.clear()

    def forget(self) -> None:
        """Make sure that nothing of the runs so far can be told to a later one."""
        self._drop_host()

    def _play(self, inputs: Inputs, order: Order, leashed: bool = False) -> tuple[Run, bool]:
        command = self._built.command(order.start)
        if command == self._built.command(0):
            host = self._ready_host()
            outcome = self._play_on(host, inputs, order, leashed)
            if not host.reusable:
                self._drop_host()
            return outcome
        with contextlib.closing(Host(command, self._folder, self._sandbox, self._limits)) as host:
            self._await(host)
            return self._play_on(host, inputs, order, leashed)

    def _play_on(self, host: Host, inputs: Inputs, order: Order, leashed: bool) -> tuple[Run, bool]:
        leash = max(SHORTEST_LEASH, 3 * self._slowest_turn) if leashed else math.inf
        host.tick = min(self._tick, leash / 8)
        watch = host.watch(leash)
        run = host.play(inputs, order, self._built.files, watch)
        self._slowest_turn = max(self._slowest_turn, watch.slowest_turn)
        if host.reads_unannounced:
            self._tick = host.tick
        if watch.leashed:  # It was cut short on its way to the same end as the one it is like.
            like = next((r for r in self._runaways if _alike(run, r)), self._runaways[0])
            run = run._replace(ending=like.ending)
        return run, host.vanished

    def _start(self) -> Host:
        return Host(self._built.command(0), self._folder, self._sandbox, self._limits)

    def _drop_host(self) -> None:
        host, self._host = self._host, None
        if host:
            host.close()

    def _ready_host(self) -> Host:
        ready, self._ready = self._ready, False
        host = self._host
        if host and (ready or isinstance(host.until_ready(host.watch(SHORTEST_LEASH)), list)):
            return host
        self._drop_host()
        host = self._host = self._spare or self._start()
        self._spare = None
        if self._runaways or self._cold or not self._built.reusable:
            self._spare = self._start()  # The next run will probably need it.
        self._await(host)
        return host

    def _await(self, host: Host) -> None:
        if isinstance(host.until_ready(host.watch()), str):
            raise host.failure(f"the {self._program.language.title()} host did not start")
