"""Builds a Run from frames, none of which can be trusted."""

import functools
from collections import Counter
from collections.abc import Sequence

from twentyone.model import RUNAWAYS, Branch, Crash, Draw, Ending, Inputs, Run, Stack, Turn
from twentyone.run.frames import Frame, read_stack, read_text

OUTPUT_PER_INPUT = 2048
MOST_RECORDS = 5000
FARTHEST = 2**63
LONGEST_KEPT = 80  # bytes, so that no program can fill a cache with long frames


def _text(data: bytes | bytearray) -> str:
    return data.decode("utf-8", "replace").replace("\r\n", "\n")


@functools.lru_cache(4 * MOST_RECORDS)  # The runs of one program repeat most of them.
def _branch(field: bytes) -> Branch | None:
    numbers = field.split(b":")
    if len(numbers) != 4 or not all(map(bytes.isdigit, numbers)):
        return None
    condition, outcome, distance, turn = map(int, numbers)
    return Branch(condition, bool(outcome), min(distance, FARTHEST), turn)


@functools.lru_cache(MOST_RECORDS)
def _draw(body: bytes, files: tuple[str, ...]) -> Draw:
    generator, limit, value, stack = body.split(b" ")
    return Draw(int(generator), int(limit), int(value), read_stack(stack, files))


class Transcript:
    def __init__(self, files: Sequence[str], output_limit: int) -> None:
        self.ending: Ending | None = None
        self.status = 0
        self.turns: list[Turn] = []
        self._files = tuple(files)
        self._room = self._stderr_room = output_limit
        self._failure: tuple[Ending, Crash] | None = None
        self._stacks: dict[bytes, Stack] = {}
        self._output = bytearray()
        self._draws: list[Draw] = []
        self._stderr: list[tuple[int, str, Stack]] = []
        self._origins: list[tuple[int, Stack]] = []
        self._positions: Counter[Stack] = Counter()
        self._branches: list[bytes] = []

    def add(self, frame: Frame) -> None:
        kind, body = frame
        if not kind:
            self._output += body[: self._room]
            self._room -= len(body)
        else:
            try:
                if kind != "D":
                    self._add_message(kind, body.split(b" "))
                elif len(self._draws) < MOST_RECORDS:
                    read = _draw if len(body) < LONGEST_KEPT else _draw.__wrapped__
                    self._draws.append(read(body, self._files))
            except (ValueError, IndexError):
                self._room -= len(body) + 1  # Only a meddling program garbles a frame.
        if self._room < 0 or self._stderr_room < 0:
            self.ending = "output-limit"

    def _add_message(self, kind: str, fields: list[bytes]) -> None:
        if kind == "P" and len(self._origins) < MOST_RECORDS:
            self._origins.append((len(self._output), self._stack(fields[0])))
        elif kind == "E":
            text = read_text(fields[0])
            self._stderr_room -= len(text) + 1
            self._stderr.append((len(self._output), text, self._stack(fields[1])))
        elif kind == "W" and len(self._positions) < MOST_RECORDS and fields[0]:
            self._positions[self._stack(fields[0])] += 1
        elif kind in "CM":
            crash = Crash(read_text(fields[0]), read_text(fields[1]), self._stack(fields[2]))
            self._failure = ("crash" if kind == "C" else "memory-limit", crash)
        elif kind == "Q":
            self._branches = fields[:MOST_RECORDS]
        elif kind == "X":
            self.exited(int(fields[0]))

    def _stack(self, field: bytes) -> Stack:
        if field not in self._stacks:
            if len(self._stacks) > MOST_RECORDS:
                self._stacks.clear()
            self._stacks[field] = read_stack(field, self._files)
        return self._stacks[field]

    def exited(self, status: int) -> None:
        self.status = status
        self.ending = self._failure[0] if self._failure else "exit"

    def killed(self, signal: int) -> None:
        self._failure = self._failure or ("crash", Crash("signal", str(signal), ()))
        self.exited(128 + signal)

    def close_turn(self) -> None:
        output = self._output
        stderr, origins = self._stderr, self._origins
        if (stderr or origins) and (not output.isascii() or b"\r" in output):
            stderr = [(len(_text(output[:at])), text, stack) for at, text, stack in stderr]
            origins = [(len(_text(output[:at])), stack) for at, stack in origins]
        self.turns.append(Turn(_text(output), tuple(self._draws), tuple(stderr), tuple(origins)))
        self._output, self._draws, self._stderr, self._origins = bytearray(), [], [], []
        self._room += OUTPUT_PER_INPUT
        self._stderr_room += OUTPUT_PER_INPUT
        if self._positions:
            self._positions.clear()

    def finish(self, inputs: Inputs, draws: int, traced: bool) -> Run:
        assert self.ending is not None
        crash = self._failure[1] if self._failure else None
        if crash is None and self._positions and self.ending in RUNAWAYS:
            crash = Crash("", "", self._positions.most_common(1)[0][0])
        self.close_turn()
        turns = tuple(self.turns)
        reported = [_branch(field) for field in self._branches if len(field) < LONGEST_KEPT]
        branches = tuple([branch for branch in reported if branch and branch.turn < len(turns)])
        return Run(inputs, turns, self.ending, self.status, crash, draws, traced, branches)
