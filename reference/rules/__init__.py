"""Blackjack's rules, as the harness asks for them: see docs/examiners.md."""

from typing import Any

from .model import Model
from .variant.source import Source

__all__ = ["Model", "Source"]


def __getattr__(name: str) -> Any:
    # A passing program needs none of these, so it does not wait for their imports.
    if name == "Examiner":
        from .diagnosis.examiner import Examiner

        return Examiner
    if name == "Answers":
        from .answers import Answers

        return Answers
    if name == "stages":
        from .handout import stages

        return stages
    if name == "starter_files":
        from .variant.generators import starter_files

        return starter_files
    if name == "new_variant":
        from .variant.new import new_variant

        return new_variant
    raise AttributeError(name)
