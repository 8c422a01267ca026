"""All the runs of one program: builds it, plays it, and plays again what cannot be trusted."""

import contextlib
import functools
from collections.abc import Callable

from twentyone.model import RUNAWAYS, BuildFailure, Inputs, Language, Limits, Program, Run
from twentyone.options import Location
from twentyone.result import Note
from twentyone.run import trouble
from twentyone.run.folders import new_folder, remove_folder
from twentyone.run.host import TICK, Host, Order
from twentyone.run.languages import Built, Trust, Version, Workshop, toolchain
from twentyone.run.private_copy import stage_private_copy
from twentyone.run.runaways import Runaways
from twentyone.run.sandbox import Sandbox
from twentyone.run.supply import HostSupply

TOO_DEEP = ("RecursionError", "StackOverflowError", "java.lang.StackOverflowError")
LONGEST_ORDER = 3900  # What a pty takes in one write.


class Session(contextlib.ExitStack):
    def __init__(
        self,
        program: Program,
        language: Language,
        sandbox: Sandbox,
        limits: Limits,
        cold: bool,
        runtime: Location | None = None,
        trust: Trust | None = None,
    ) -> None:
        super().__init__()
        self.notes: tuple[Note, ...] = ()  # what building it had to assume
        self._program = program
        self._cold = cold
        self._folder = new_folder()
        self.callback(remove_folder, self._folder)
        self._workshop = Workshop(language, self._folder, sandbox, limits, runtime, trust)
        self._original: Session | None = None  # if this is an edit of its program
        self._built: Built
        self._version: Version
        self._hosts: HostSupply
        self._runaways = Runaways()
        # What its runs have taught us.
        self._tick = TICK
        self._slowest_turn = 0.0
        self._may_run_ahead = self._may_probe = True

    def of_edit(self, edited: Program) -> "Session":
        """A session that may borrow this one's hosts, and so must end first."""
        language, _, sandbox, limits, runtime, trust, _ = self._workshop
        session = Session(edited, language, sandbox, limits, self._cold, runtime, trust)
        session._original, session._workshop = self, session._workshop._replace(is_edit=True)
        return session

    def build(self, meanwhile: Callable[[], object] = lambda: None) -> BuildFailure | None:
        """`meanwhile` is other work, done while the processes start."""
        if self._original and (add_version := self._original._built.add_version):
            version = add_version(self._program)
            if isinstance(version, BuildFailure):
                return version
            self._version, self._hosts = version, self._original._hosts
            return None
        stage_private_copy(self._folder, self._program, self._workshop.language)
        built = toolchain(self._program.language).build(self._program, self._workshop, meanwhile)
        if isinstance(built, BuildFailure):
            return built
        self._built, self.notes = built, built.notes
        self._version = Version(0, built.reusable)
        self._hosts = HostSupply(built, self._workshop)
        self.callback(self._hosts.close)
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
        reuse = self._version.reusable and not self._cold
        has_run_away = bool(self._runaways.confirmed)
        fits = len(" ".join(inputs).encode()) < LONGEST_ORDER
        ahead = reuse and self._may_run_ahead and not has_run_away and fits
        probe &= self._may_probe
        number, _, on_trust = self._version
        order = Order(draws, trace, has_run_away, reuse, ahead, probe, start, number, on_trust)
        play = functools.partial(self._play, inputs)
        run = self._runaways.play(play, order)
        if order.probe and (run.ending in RUNAWAYS or (run.crash and run.crash.kind in TOO_DEEP)):
            self._may_probe = False  # Probes take time, memory and stack, and must fail no one.
            return self.run(inputs, draws, trace, False, start)
        return self._runaways.confirm(run, play, order) if run.ending in RUNAWAYS else run

    def share_on_trust(self, inputs: Inputs, draws: int) -> None:
        """Let runs share a process without proof that they stay apart, if these inputs allow it.

        Only for runs that decide nothing: whatever they suggest must be played again.
        """
        proved = self._version
        if self._cold or (proved.reusable and not self._hosts.isolates):
            return
        alone = self.run(inputs, draws)
        if alone.ending in RUNAWAYS:
            return
        self._version = proved._replace(reusable=True, on_trust=True)
        if self._original and self._hosts is self._original._hosts:
            self.callback(self._hosts.forget_runs)  # Its state must reach no other version.
        if any(self.run(inputs, draws) != alone for _ in range(2)):
            self._version = proved
            self._hosts.forget_runs()

    def pardon(self) -> None:
        """Give later runs their full limits again."""
        self._runaways.pardon()

    def _play(self, inputs: Inputs, order: Order, leash: float) -> Run:
        """A run whose transcript is whole, and whose ending is the program's own doing."""
        own_disk = self._workshop.sandbox.kind == "bubblewrap"
        run, host = self._attempt(inputs, order, leash)
        incomplete = order.ahead and (host.vanished or host.disordered)
        if incomplete or trouble.may_be_ours(run) or host.died:
            self._may_run_ahead &= not incomplete
            run, host = self._attempt(inputs, order._replace(ahead=False), leash)
            if trouble.may_be_ours(run) or host.died:
                trouble.rule_out_machine(run, self._folder, self._workshop.limits, own_disk)
        if not own_disk:
            trouble.require_room(self._folder)
        return run

    def _attempt(self, inputs: Inputs, order: Order, leash: float) -> tuple[Run, Host]:
        leash = max(leash, 3 * self._slowest_turn)
        want_spare = bool(self._runaways.confirmed) or not order.reuse
        with self._hosts.lend(order.start, want_spare) as host:
            host.tick = min(self._tick, leash / 8)
            watch = host.watch(leash)
            run = host.play(inputs, order, self._program.files, watch)
        self._slowest_turn = max(self._slowest_turn, watch.slowest_turn)
        if host.reads_unannounced:
            self._tick = host.tick
        if watch.leashed:
            run = self._runaways.as_if_unleashed(run)
        if run.ending in RUNAWAYS:  # Whether it died or was stopped first is a race.
            run = run._replace(status=0)
        return run, host
