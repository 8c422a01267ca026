"""Blackjack's rules, as the harness asks for them: see docs/assignments.md."""

from typing import Any

from .model import Model

__all__ = ["Model"]


def __getattr__(name: str) -> Any:
    # A passing program never needs the examiner, so it does not wait for its import.
    if name != "Examiner":
        raise AttributeError(name)
    from .examiner import Examiner

    return Examiner
