"""One sandboxed process that speaks in frames, and the dialogue that pexpect holds with it."""

import contextlib
import math
import os
import subprocess
import tempfile
import time
from collections import deque
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from twentyone.errors import HarnessError
from twentyone.model import Ending, Inputs, Limits, Run
from twentyone.run.channel import open_channel
from twentyone.run.folders import remove_folder
from twentyone.run.frames import STOP, Frame, Framing
from twentyone.run.private_copy import with_room_for_copy
from twentyone.run.sandbox import Sandbox
from twentyone.run.transcript import Transcript
from twentyone.run.watch import Watch
from twentyone.text import clip, one_line

TICK = 0.04
QUICK_TICK = 0.001  # Once a program is known to read without announcing it.
TOKEN = "{token}"
WINDOWS_FAULTS = 0xC000_0000  # Statuses from here on, such as for a stack that overflowed.


class Command(NamedTuple):
    """How to start a host. TOKEN in `argv` stands for its frame token."""

    argv: Sequence[str]
    readable: tuple[Path, ...]
    environment: Mapping[str, str]
    limit_address_space: bool  # A JVM reserves far more than it uses.
    start_in: str = ""  # a folder to make inside the scratch folder. Only without a sandbox.


class Order(NamedTuple):
    draws: int
    trace: bool  # record who prints
    sample: bool  # keep saying where the program is
    reuse: bool
    # The host holds the inputs and hands out one at each read, which saves a round trip a turn.
    # It also holds back output, which is lost if it has to be killed.
    ahead: bool
    probe: bool = False  # report how near each condition came to each outcome
    start: int = 0  # see `Session.run`
    version: int = 0  # see `Built.add_version`
    on_trust: bool = False  # see `Session.share_on_trust`


class Host:
    def __init__(self, command: Command, folder: Path, sandbox: Sandbox, limits: Limits) -> None:
        """Start the process. It may read `folder`, and write to a scratch folder inside it."""
        token = os.urandom(8).hex()
        self.tick = TICK
        self.reusable = True
        self.reads_unannounced = False
        self.vanished = False  # The program's process ended without a last word.
        self.died = False  # The host itself ended in failure, and did not say that it crashed.
        self.disordered = False  # It read or wrote past the host, while that was running ahead.
        self._limits = limits = with_room_for_copy(limits, folder)
        self._framing = Framing(token)
        self._frames: deque[Frame] = deque()
        self._next_check = 0.0
        with contextlib.ExitStack() as cleanup:
            self._scratch = Path(tempfile.mkdtemp(prefix="scratch-", dir=folder))
            cleanup.callback(remove_folder, self._scratch)
            self._log = cleanup.enter_context(tempfile.TemporaryFile())
            launch = sandbox.confine(
                [token if word == TOKEN else word for word in command.argv],
                command.environment,
                (*command.readable, folder / "code"),
                self._scratch,
                limits,
                command.limit_address_space,
            )
            if command.start_in:
                launch = launch._replace(folder=self._scratch / command.start_in)
                launch.folder.mkdir(parents=True)
            try:
                self._channel = open_channel(launch, self._log)
            except (OSError, subprocess.SubprocessError) as error:
                raise HarnessError(f"could not start {launch.argv[0]}: {error}") from error
            cleanup.callback(self._channel.close)
            self.close = cleanup.pop_all().close
        self._spawn = self._channel.spawn
        self._spawn.delayafterread = None

    def watch(self, leash: float = math.inf, limits: Limits | None = None) -> Watch:
        self._next_check = time.monotonic() + self.tick
        limits = (limits or self._limits)._replace(scratch_kb=self._limits.scratch_kb)
        return Watch(self._channel.process.pid, self._scratch, limits, leash)

    def send(self, line: str) -> None:
        # A program that has gone, or never reads, shows that by what it does next.
        with contextlib.suppress(OSError):
            self._spawn.send(f"{line}\n".encode())

    def until_ready(self, watch: Watch) -> list[Frame] | Ending:
        """The frames up to the next "ready", or what stopped the host from getting there."""
        frames: list[Frame] = []
        while not isinstance(event := self._next(watch), str):
            if event.kind == "K":
                return frames
            if event.kind in ("B", "O"):
                frames.append(event)
        return event

    def await_start(self, name: str) -> None:
        if isinstance(self.until_ready(self.watch()), str):
            raise self.failure(f"{name} did not start")

    def failure(self, what: str) -> HarnessError:
        self._log.seek(0)
        said = one_line(clip(self._log.read(2000).decode("utf-8", "replace").strip(), 400))
        return HarnessError(f"{what}: {said or 'it gave no reason'}")

    def play(self, inputs: Inputs, order: Order, files: Sequence[str], watch: Watch) -> Run:
        """Type each input at the moment that the program waits for it."""
        transcript = Transcript(files, self._limits.output_kb * 1024)
        self.reusable = self.vanished = self.died = self.disordered = False
        overtaking = False
        settings = " ".join(f"{value:d}" for value in order)
        self.send("\x1f".join([settings, *inputs]) if order.ahead else settings)
        while transcript.ending is None:
            event = self._frames.popleft() if self._frames else self._next(watch)
            if isinstance(event, str):
                transcript.ending = event
                if event == "exit":
                    self._record_exit(transcript, self._channel.process.returncode)
            elif event.kind == "H":
                overtaking = order.ahead and event.body == b"0"
            elif event.kind == "Y" and event.body.removeprefix(b"-").isdigit():
                self._record_exit(transcript, int(event.body[:4]), of_host=False)
                self.reusable = order.reuse and not event.body.startswith(b"-")
            elif (overtaking and not event.kind) or (order.ahead and self.reads_unannounced):
                self.disordered, transcript.ending = True, "exit"
            elif event.kind != "R":
                transcript.add(event)
                if event.kind == "X":
                    self.reusable = order.reuse and transcript.ending != "memory-limit"
            elif len(transcript.turns) < len(inputs):
                if not order.ahead:
                    self.send(inputs[len(transcript.turns)])
                transcript.close_turn()
                watch.new_turn()
            else:
                transcript.ending = "waiting"
                self.reusable = order.reuse
                if self.reusable and not order.ahead and not self.reads_unannounced:
                    self.send(STOP)
        self.reusable &= not self.reads_unannounced
        return transcript.finish(inputs, order.draws, order.trace)

    def _record_exit(self, transcript: Transcript, status: int, of_host: bool = True) -> None:
        self.vanished = True
        if status < 0:
            transcript.killed(-status)
        elif WINDOWS_FAULTS <= status < WINDOWS_FAULTS + 2**16:
            transcript.killed(11)  # What the same fault is on Linux.
        elif of_host and status - 128 in (1, 4, 6, 7, 9, 11, 15):  # As bubblewrap passes it on.
            transcript.killed(status - 128)
        else:
            transcript.exited(status % 256 if os.name == "nt" else status)  # As Linux cuts it.
            self.died = of_host and status != 0 and transcript.ending == "exit"

    def _next(self, watch: Watch) -> Frame | Ending:
        """The next frame; else "exit" if the process is gone, or the limit that it broke."""
        process = self._channel.process
        while not self._frames:
            remaining = self._next_check - time.monotonic()
            if remaining > 0:
                if self._expect(remaining) == "end" and not self._frames:
                    with contextlib.suppress(subprocess.TimeoutExpired):
                        process.wait(self.tick)
                        return "exit"
                continue
            gone = process.poll() is not None  # A stray child may hold the terminal open.
            pending = self._channel.input_is_pending()
            if not gone and (broken := watch.check(self.tick)):
                return broken
            blocked = not pending and not watch.runnable and self._channel.is_being_read()
            self._next_check = time.monotonic() + self.tick
            if self._expect(self.tick if gone else 0) == "silence":
                if gone:
                    return "exit"
                if blocked:
                    self.tick, self.reads_unannounced = QUICK_TICK, True
                    return Frame("R", b"")
        return self._frames.popleft()

    def _expect(self, seconds: float) -> Literal["frames", "silence", "end"]:
        from pexpect import EOF, TIMEOUT  # It is first imported while the process starts.

        spawn = self._spawn
        unfinished = spawn.buffer
        try:
            found = spawn.expect_list([self._framing.whole, EOF, TIMEOUT], seconds)
        except BlockingIOError:
            return "silence"
        if found == 2:  # Part of a frame is not silence.
            return "silence" if spawn.buffer == unfinished else "frames"
        heard = spawn.before if found else spawn.after
        assert isinstance(heard, bytes)
        self._frames += self._framing.split(heard)
        return "end" if found else "frames"
