"""game.yaml as the harness sees it: the source of values, and of other files."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from twentyone.model import Assignment

from ..edition import FILE_NAME, TEXTS, load_edition
from . import code


class Source:
    def __init__(self, folder: Path) -> None:
        self.file = folder / FILE_NAME
        self._edition = load_edition(folder)

    @property
    def values(self) -> Mapping[str, str]:
        edition = self._edition
        return {
            "target": str(edition.target),
            "dealer_low": str(edition.dealer_low),
            "dealer_high": str(edition.dealer_high),
            **{f"text.{kind}": edition.line(kind) for kind in TEXTS},
            "banner_start": edition.texts["banner"].partition("{}")[0],
            "total_of_no_games": edition.line("total", 0),
            "invalid_in_two_lines": re.sub(
                r"(?<=[!.?]) (?=[^\W\d])", "\n", edition.texts["invalid"], count=1
            ),
        }

    def is_current(self, assignment: Assignment) -> bool:
        return code.is_current(assignment, self._edition)

    def rewrite(self, assignment: Assignment, is_variant: bool) -> Iterator[tuple[Path, bytes]]:
        from .files import rewrite  # Seldom needed, so no check waits for its imports.

        return rewrite(assignment, self._edition, is_variant)
