"""A program under repair, in which every line remembers which of the student's it came from."""

import difflib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from twentyone.explain.guess import Change
from twentyone.mend.versions import diff
from twentyone.model import Place, Program

Rewrites = Mapping[Place, tuple[str, ...]]  # the lines that stand for one of the student's


class Draft:
    def __init__(self, own: Program, rewrites: Rewrites) -> None:
        self.own, self.rewrites = own, rewrites
        self._lines = {
            file: [
                (number, line)
                for number, written in enumerate(text.split("\n"), 1)
                for line in rewrites.get(Place(file, number), (written,))
            ]
            for file, text in own.sources.items()
        }

    @cached_property
    def program(self) -> Program:
        texts = {file: "\n".join(line for _, line in lines) for file, lines in self._lines.items()}
        return self.own._replace(sources=texts)

    def origin(self, place: Place) -> Place:
        lines = self._lines[place.file]
        if not place.line or not lines:
            return place
        return Place(place.file, lines[min(place.line, len(lines)) - 1][0])

    def text_at(self, place: Place) -> str:
        return "".join(line for _, line in self._lines[place.file][place.line - 1 : place.line])

    def own_text_at(self, place: Place) -> str:
        """Of the line that this one came from."""
        return self.own.sources[place.file].split("\n")[self.origin(place).line - 1]

    def own_mark(self, place: Place, mark: Sequence[int]) -> list[int] | None:
        """The same characters in the student's line, if they are there."""
        text, own = self.text_at(place), self.own_text_at(place)
        if text == own:
            return list(mark)
        matcher = difflib.SequenceMatcher(None, f"{text[:500]} ", f"{own[:500]} ", autojunk=False)
        kept = [
            own_start + at - start
            for start, own_start, size in matcher.get_matching_blocks()
            for at in range(max(start, mark[0]), min(start + size, mark[1]))
        ]
        return [kept[0], kept[-1] + 1] if kept else None

    def rewrites_for(self, file: str, changes: Sequence[Change]) -> Rewrites:
        """What the changes make of the student's lines that they touch."""
        by_line: dict[int, list[Change]] = defaultdict(list)
        for change in changes:
            by_line[change[0].line].append(change)
        touched = {self.origin(Place(file, line)) for line in by_line}
        rewrites: dict[Place, tuple[str, ...]] = dict.fromkeys(sorted(touched), ())
        for number, (own, text) in enumerate(self._lines[file], 1):
            if Place(file, own) in touched:
                new = text
                in_order = sorted(by_line[number], key=lambda change: change[0])
                for (_, start, end), put in reversed(in_order):
                    new = new[:start] + put + new[end:]
                is_emptied = text.strip() and not new.strip()
                rewrites[Place(file, own)] += () if is_emptied else tuple(new.split("\n"))
        return rewrites

    def rewritten(self, rewrites: Rewrites) -> "Draft":
        return Draft(self.own, {**self.rewrites, **rewrites})

    def diff(self, later: "Draft", file: str) -> str:
        old, new = (draft.program.sources[file].removesuffix("\n") for draft in (self, later))
        return diff(old, new, file)
