"""The course's random number generator, for Python programs."""

try:
    from twentyone_host import recorder  # type: ignore[import-not-found]
except ImportError:  # Outside the grader nobody is listening.
    recorder = None


class P1Random:
    def __init__(self) -> None:
        self._state = 0
        self._record = recorder() if recorder else lambda limit, value: value

    def next_int(self, limit: int = 2**31 - 1) -> int:
        """A number from 0 up to, but not including, `limit`."""
        high = self._step()
        return int(self._record(limit, (high << 16 | self._step()) % limit))

    def next_short(self, limit: int = 2**15 - 1) -> int:
        return int(self._record(limit, self._step() % limit))

    def _step(self) -> int:
        self._state = (self._state * 1103515245 + 12345 + 2**63) % 2**64 - 2**63
        return self._short(self._state)

    def _short(self, state: int) -> int:
        # The division rounds to a double, which is why Python parts from Java at draw 129.
        quotient = int(state / 65536)
        remainder = abs(quotient) % 32767
        return 32767 if quotient < 0 and remainder == 0 else remainder
