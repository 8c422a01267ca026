"""Colour for a terminal, and none anywhere else."""

import os
import shutil
from typing import NamedTuple, TextIO


class Style(NamedTuple):
    colour: bool = False
    width: int = 100

    @classmethod
    def of(cls, stream: TextIO) -> "Style":
        if not stream.isatty():
            return cls()
        plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        legacy_console = os.name == "nt" and not {"WT_SESSION", "TERM_PROGRAM"} & set(os.environ)
        return cls(not plain and not legacy_console, min(shutil.get_terminal_size().columns, 140))

    def paint(self, text: str, look: str) -> str:
        """`look` is a style of rich's, such as "bold"."""
        if not self.colour:
            return text
        import rich.style

        return rich.style.Style.parse(look).render(text)
