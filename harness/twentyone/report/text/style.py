"""Colour for a terminal, and none anywhere else."""

import os
import shutil
from typing import NamedTuple, TextIO

CODES = {"bold": "1", "dim": "2", "red": "31", "green": "32", "yellow": "33", "mark": "1;7"}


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
        return f"\x1b[{CODES[look]}m{text}\x1b[0m" if self.colour and text else text
