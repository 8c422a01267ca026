"""The other draws: what the provided generator gives when a run's `draws` is not 0.

The hosts repeat this arithmetic, since none of the harness enters a sandbox.
"""

from collections.abc import Iterator

MODULUS = 2**31 - 1


def other_draws(draws: int) -> Iterator[int]:
    """Raw values. A draw below `limit` is the next one modulo `limit`."""
    state = draws
    while True:
        state = state * 48271 % MODULUS
        yield state
