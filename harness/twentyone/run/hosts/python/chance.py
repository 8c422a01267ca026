"""Clocks, entropy and addresses, each made a function of the run's `draws` and `start`."""

from __future__ import annotations

import _random
import _thread
import _weakref
import builtins
import gc
import os
import sys
import time

from .run import Run
from .wire import replace, student_called

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

SECOND = 10**9
FIRST_DAY = 1_735_689_600 * SECOND  # Each run begins at some moment of 2025.
YEAR = 365 * 86400 * SECOND
SKIPPED_PAUSE_SECONDS = 30
NO_PROCESS = 2**22  # Linux gives out no id from here on.
real_sleep, real_monotonic_ns, real_pid, real_id = time.sleep, time.monotonic_ns, os.getpid, id
REPLACED: list[object] = []  # The interpreter may still point at these.


class Stream:
    """Fractions from 0 up to 1, as in Chance.java, so that both languages draw alike."""

    def __init__(self, seed: int) -> None:
        self.state = seed

    def next(self) -> float:
        """SplitMix64, which is what Java's SplittableRandom gives."""
        bits = self.state = (self.state + 0x9E3779B97F4A7C15) % 2**64
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        return ((bits ^ bits >> 31) >> 11) / 2**53


class Chance:
    current: Chance
    course_seed = 0  # the assignment's `random_seed`

    def __init__(self, draws: int, start: int, own_threads: int = 0) -> None:
        self.stream = Stream(self.course_seed)
        self.seed = (start << 64) + draws * 1000
        self.entropy = _random.Random(self.seed)
        self.began = FIRST_DAY + self.entropy.getrandbits(64) % YEAR
        self.pid, self.real_pid = NO_PROCESS + self.entropy.getrandbits(20), real_pid()
        self.address = 0x7F00_0000_0000 + 16 * self.entropy.getrandbits(32)
        self.addresses: dict[int, tuple[int, object]] = {}
        self.own_threads = own_threads
        self.elapsed = self.skipped = self.turn = 0
        self.skipped_in_turn = 0.0

    def catch_up(self) -> None:
        if self.turn != Run.current.turn:
            self.elapsed += (Run.current.turn - self.turn) * SECOND  # Typing takes time.
            self.turn, self.skipped_in_turn = Run.current.turn, 0

    def tick(self) -> int:
        """Each look at a clock takes about a millisecond, so that a busy-wait ends."""
        self.catch_up()
        self.elapsed += 500_000 + self.entropy.getrandbits(20)
        return self.elapsed


def wall_ns() -> int:
    return Chance.current.began + Chance.current.tick()


def uptime_ns() -> int:
    return Chance.current.began % (86400 * SECOND) + Chance.current.tick()


def work_ns() -> int:
    return Chance.current.began % (SECOND // 10) + Chance.current.tick()


def monotonic_ns() -> int:
    # The library times its real waits by this clock: for a lock, a queue or an event loop.
    return uptime_ns() if student_called() else real_monotonic_ns() + Chance.current.skipped


def monotonic() -> float:
    return (uptime_ns() if student_called() else monotonic_ns()) / SECOND


def sleep(seconds: float, /) -> None:
    """Skip pauses for effect. One that waits for another thread has to be real."""
    chance = Chance.current
    chance.catch_up()
    if (
        isinstance(seconds, (int, float))
        and 0 <= seconds <= SKIPPED_PAUSE_SECONDS - chance.skipped_in_turn
        and _thread._count() <= chance.own_threads
    ):
        chance.skipped_in_turn += max(seconds, 0.001)
        chance.skipped += int(seconds * SECOND)
    else:
        real_sleep(seconds)
    chance.elapsed += int(seconds * SECOND)


def install_clocks() -> None:
    def clock(number: int, /) -> int:
        return uptime_ns() if number else wall_ns()

    def in_seconds(nanoseconds: Callable[..., int]) -> Callable[..., float]:
        return lambda *which: nanoseconds(*which) / SECOND

    def of_now(convert: Any) -> Any:
        return lambda seconds=None, /: convert(wall_ns() // SECOND if seconds is None else seconds)

    clocks: dict[str, Callable[..., int]] = {"time": wall_ns, "perf_counter": uptime_ns}
    clocks |= {"process_time": work_ns, "thread_time": work_ns, "clock_gettime": clock}
    for name, nanoseconds in clocks.items():
        replace(time, **{name: in_seconds(nanoseconds), f"{name}_ns": nanoseconds})
    replace(time, monotonic=monotonic, monotonic_ns=monotonic_ns, sleep=sleep)
    local, asctime, strftime = of_now(time.localtime), time.asctime, time.strftime
    replace(
        time,
        localtime=local,
        gmtime=of_now(time.gmtime),
        ctime=of_now(time.ctime),
        asctime=lambda *moment: asctime(*moment or [local()]),
        strftime=lambda form, *moment: strftime(form, *moment or [local()]),
    )
    replace(os, times=lambda: os.times_result((work_ns() / SECOND, 0, 0, 0, uptime_ns() / SECOND)))


def amend(built_in: type, **methods: object) -> None:
    """Change a type that refuses assignment. A subclass would differ in name and identity."""
    (members,) = gc.get_referents(vars(built_in))
    REPLACED.append(dict(members))
    members.update(methods)
    (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()


def adapt_datetime(module: Any) -> None:
    def now(cls: Any, tz: Any = None) -> Any:
        return cls.fromtimestamp(wall_ns() / SECOND, tz)

    def utcnow(cls: Any) -> Any:
        return now(cls, module.timezone.utc).replace(tzinfo=None)

    amend(module.datetime, now=classmethod(now), utcnow=classmethod(utcnow))
    amend(module.date, today=classmethod(lambda cls: cls.fromtimestamp(wall_ns() / SECOND)))


def adapt_random(random: Any) -> None:
    """Make the standard generator repeatable, and record who uses it."""
    seed = random.Random.seed

    def fixed_seed(self: Any, a: Any = None, *args: Any, **options: Any) -> None:
        Chance.current.seed += 1
        seed(self, Chance.current.seed if a is None else a, *args, **options)

    def recording(method: Any) -> Any:
        def recorded(*args: Any, **options: Any) -> Any:
            Run.current.record(0, 0, 0)
            return method(*args, **options)

        return recorded

    random.Random.seed = fixed_seed
    if Chance.course_seed:
        draw_from_streams(random)
    for name in ("random", "randint", "randrange", "choice", "choices", "shuffle", "sample"):
        setattr(random.Random, name, recording(getattr(random.Random, name)))
        setattr(random, name, getattr(random._inst, name))
    random.seed = random._inst.seed
    random.seed()


def draw_from_streams(random: Any) -> None:
    """Each draw takes one fraction. Generators with no seed of their own share the run's stream."""

    def seed(self: Any, a: Any = None, *_: Any, **options: Any) -> None:
        own = a if isinstance(a, int) else int.from_bytes(str(a).encode(), "big")
        self._stream = None if a is None else Stream(Chance.course_seed + own)

    def fraction(self: Any) -> float:
        return (getattr(self, "_stream", None) or Chance.current.stream).next()

    random.Random.seed, random.Random.random = seed, fraction
    random.Random._randbelow = lambda self, limit: int(fraction(self) * limit)


def adapt_uuid(uuid: Any) -> None:
    vars(uuid).update(_generate_time_safe=None, _UuidCreate=None, _node=0x0200_0000_0021)


def install_entropy() -> None:
    real_kill = os.kill

    def urandom(size: int, flags: int = 0) -> bytes:
        return Chance.current.entropy.getrandbits(8 * size).to_bytes(size, "little")

    def getpid() -> int:
        return Chance.current.pid if real_pid() == Chance.current.real_pid else real_pid()

    def kill(pid: int, signal: int, /) -> None:
        real_kill(Chance.current.real_pid if pid == Chance.current.pid else pid, signal)

    replace(os, urandom=urandom, getrandom=urandom, getpid=getpid, kill=kill)


def address(thing: object) -> int:
    """Objects are numbered in the order in which they are asked about."""
    chance, key = Chance.current, real_id(thing)
    if key not in chance.addresses:
        try:
            keeper: object = _weakref.ref(thing, lambda _: chance.addresses.pop(key, None))
        except TypeError:
            keeper = thing  # So that no other object takes its place.
        chance.address += 16 * (1 + chance.entropy.getrandbits(8))
        chance.addresses[key] = (chance.address, keeper)
    return chance.addresses[key][0]


def install_addresses() -> None:
    real_hash, bare = hash, (object, type, type(address), type(None))

    def identity(thing: object, /) -> int:
        return address(thing) if student_called() else real_id(thing)

    def hashed(thing: object, /) -> int:
        return address(thing) >> 4 if type(thing) in bare and student_called() else real_hash(thing)

    def shown(thing: object) -> str:
        name = f"{type(thing).__module__}.{type(thing).__qualname__}".removeprefix("builtins.")
        return f"<{name} object at {address(thing):#x}>"

    replace(builtins, id=identity, hash=hashed)
    # Classes that are made from now on inherit these, and so does the order of a set of theirs.
    amend(object, __hash__=lambda thing: address(thing) >> 4, __repr__=shown)


def install() -> None:
    install_clocks()
    install_entropy()
    install_addresses()
