"""All the runs of one submission: builds it, keeps its host warm, and reins in a runaway."""

import contextlib
import math
from collections.abc import Callable
from types import TracebackType

from twentyone.model import RUNAWAYS, BuildFailure, Inputs, Language, Limits, Program, Run, Stack
from twentyone.options import Location
from twentyone.result import Note
from twentyone.run import trouble
from twentyone.run.channel import has_terminals
from twentyone.run.folders import new_folder, remove_folder
from twentyone.run.host import TICK, Host, Order
from twentyone.run.languages import Built, Workshop, toolchain
from twentyone.run.private_copy import stage_private_copy
from twentyone.run.sandbox import Sandbox

SHORT_LEASH = 0.1
GLIMPSE = 0.02
HANGS_BEFORE_GLIMPSES = 4
TOO_DEEP = ("RecursionError", "StackOverflowError", "java.lang.StackOverflowError")
MOST_CONFIRMED = 2
LONGEST_ORDER = 3900  # What a pty takes in one write.


def _line(run: Run) -> Stack:
    return run.crash.stack[:1] if run.crash else ()


def _alike(run: Run, other: Run) -> bool:
    """Whether two runaways were stopped after the same input, or at the same line."""
    return run.typed[-1:] == other.typed[-1:] or _line(run) == _line(other) != ()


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
        self._hangs: list[Stack] = []  # Where the leash stopped later ones.
        self._may_run_ahead = self._may_probe = self._may_glimpse = True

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
        fits = len(" ".join(inputs).encode()) < LONGEST_ORDER
        ahead = reuse and self._may_run_ahead and not self._runaways and fits
        probe &= self._may_probe
        order = Order(draws, trace, bool(self._runaways), reuse, ahead, probe, start)
        run = self._play_leashed(inputs, order) if self._runaways else self._play(inputs, order)
        if probe and (run.ending in RUNAWAYS or (run.crash and run.crash.kind in TOO_DEEP)):
            self._may_probe = False  # Probes take time, memory and stack, and must fail no one.
            return self.run(inputs, draws, trace, False, start)
        if run.ending not in RUNAWAYS:
            return run
        if not self._runaways:
            self._runaways.append(run)
            if run.crash is None:  # Stopped from outside: its last output and its place are lost.
                again = self._play(inputs, order._replace(sample=True, ahead=False), SHORT_LEASH)
                if again.ending not in RUNAWAYS:
                    self.pardon()
                    return again
                if len(again.turns) >= len(run.turns):
                    run = self._runaways[0] = again
        elif len(self._runaways) < MOST_CONFIRMED and not any(
            _alike(run, r) for r in self._runaways
        ):
            run = self._play(inputs, order)  # It may only have been slow here.
            self._runaways += [run] if run.ending in RUNAWAYS else []
        return run

    def pardon(self) -> None:
        """Give later runs their full limits again."""
        self._runaways.clear()
        self._hangs.clear()

    def forget(self) -> None:
        """Make sure that nothing of the runs so far can be told to a later one."""
        self._drop_host()

    def _play_leashed(self, inputs: Inputs, order: Order) -> Run:
        """A program that keeps hanging is stopped sooner still, at a line where it hung before."""
        glimpse = None
        if self._may_glimpse and len(self._hangs) >= HANGS_BEFORE_GLIMPSES:
            glimpse = self._play(inputs, order, GLIMPSE)
            if glimpse.ending not in RUNAWAYS or (_line(glimpse) and _line(glimpse) in self._hangs):
                return glimpse
        run = self._play(inputs, order, SHORT_LEASH)
        if run.ending in RUNAWAYS:
            self._hangs.append(_line(run))
        if glimpse and _line(glimpse) and len(glimpse.turns) == len(run.turns) and _line(run):
            self._hangs.append(_line(glimpse))  # Another line of the same loop.
        elif glimpse:
            self._may_glimpse = False
        return run

    def _play(self, inputs: Inputs, order: Order, leash: float = math.inf) -> Run:
        """A run whose transcript is whole, and whose ending is the program's own doing."""
        own_disk = self._sandbox.kind == "bubblewrap"
        run, host = self._attempt(inputs, order, leash)
        incomplete = order.ahead and (host.vanished or host.disordered)
        if incomplete or trouble.may_be_ours(run) or host.died:
            self._may_run_ahead &= not incomplete
            run, host = self._attempt(inputs, order._replace(ahead=False), leash)
            if trouble.may_be_ours(run) or host.died:
                trouble.rule_out_machine(run, self._folder, self._limits, own_disk)
        if not own_disk:
            trouble.require_room(self._folder)
        return run

    def _attempt(self, inputs: Inputs, order: Order, leash: float) -> tuple[Run, Host]:
        command = self._built.command(order.start) if order.start else None
        if command is None or command == self._built.command(0):
            host = self._ready_host()
            run = self._play_on(host, inputs, order, leash)
            if not host.reusable:
                self._drop_host()
            return run, host
        with contextlib.closing(Host(command, self._folder, self._sandbox, self._limits)) as host:
            self._await(host)
            return self._play_on(host, inputs, order, leash), host

    def _play_on(self, host: Host, inputs: Inputs, order: Order, leash: float) -> Run:
        leash = max(leash, 3 * self._slowest_turn)
        host.tick = min(self._tick, leash / 8)
        watch = host.watch(leash)
        run = host.play(inputs, order, self._built.files, watch)
        self._slowest_turn = max(self._slowest_turn, watch.slowest_turn)
        if host.reads_unannounced:
            self._tick = host.tick
        if watch.leashed:  # It was cut short on its way to the same end as the one it is like.
            like = next((r for r in self._runaways if _alike(run, r)), self._runaways[0])
            run = run._replace(ending=like.ending)
        if run.ending in RUNAWAYS:  # Whether it died or was stopped first is a race.
            run = run._replace(status=0)
        return run

    def _start(self) -> Host:
        return Host(self._built.command(0), self._folder, self._sandbox, self._limits)

    def _drop_host(self) -> None:
        host, self._host = self._host, None
        if host:
            host.close()

    def _ready_host(self) -> Host:
        ready, self._ready = self._ready, False
        host = self._host
        if host and (ready or isinstance(host.until_ready(host.watch(SHORT_LEASH)), list)):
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
