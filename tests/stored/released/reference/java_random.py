"""P1Random with Java's arithmetic, so that the reference can follow a Java submission."""

import p1_random


class P1Random(p1_random.P1Random):
    def _short(self, state: int) -> int:
        return (abs(state) >> 16) % 32767
