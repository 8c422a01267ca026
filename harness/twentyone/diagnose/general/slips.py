"""Tells a slip of text from a wrong result, one line at a time.

A slip keeps every value, and cannot be taken for anything else that the reference prints.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from twentyone.compare.leniency import NUMBER, has_same_value
from twentyone.diagnose.general.lines import likeness, shape_of
from twentyone.diagnose.general.repertoire import Repertoire, is_divider, tokens_in
from twentyone.text import squash

ALIKE, UNMISTAKABLE = 60, 75  # per cent
MOST_MEANINGS = 2  # A line that stands in for more, such as "To do", means none of them.
BORDERS = re.compile(r"[\s|\[\],']")


class SlipJudge:
    """For one program, whose habits say what its own wordings mean."""

    def __init__(
        self, repertoire: Repertoire, tolerance: float, seen: Iterable[tuple[str, str]] = ()
    ) -> None:
        """`seen` has lines that were due, each with the line that was shown in its place.

        Where nothing was due, the first is empty.
        """
        self._repertoire, self._tolerance = repertoire, tolerance
        # All three count lines by their shapes.
        self._meanings: dict[str, Counter[str]] = defaultdict(Counter)  # by shown, what was due
        self._wordings: dict[str, Counter[str]] = defaultdict(Counter)  # by due, what was shown
        self._extras: Counter[str] = Counter()  # shown where nothing was due
        for due, shown in seen:
            if not due:
                self._extras[shape_of(shown)] += 1
                continue
            self._meanings[shape_of(shown)][shape_of(due)] += 1
            self._wordings[shape_of(due)][shape_of(shown)] += 1

    def may_lack(self, due: str) -> bool:
        return self._repertoire.is_frame(due)

    def may_add(self, shown: str) -> bool:
        """A banner or a line for debugging is harmless. A result or an error is not."""
        shape, alike = self._repertoire.nearest(shown)
        if alike >= UNMISTAKABLE:
            return self._repertoire.is_frame(shape)
        meaning = self._meaning_of(shown)
        return not meaning or self._repertoire.is_frame(meaning)

    def may_change(self, due: str, shown: str) -> bool:
        repertoire = self._repertoire
        is_drawing = repertoire.is_drawing(due) and not repertoire.is_frame(due)
        if is_drawing and "\n" not in due + shown:
            return self._draws_the_same(due, shown)
        if squash(due).lower() == squash(shown).lower():
            return self._keeps_digits(due, shown) and self._keeps_worked_capitals(due, shown)
        is_fixed = repertoire.is_literal(due) or is_divider(due)
        may_drop_values = is_fixed and (repertoire.is_frame(due) or not self._has_values(shown))
        if not (may_drop_values or self._keeps_values(due, shown)):
            return False
        return shape_of(due) == shape_of(shown) or self._means(shown, due)

    def _has_values(self, shown: str) -> bool:
        return any(len(token) == 1 or NUMBER.fullmatch(token) for token in tokens_in(shown))

    def _keeps_digits(self, due: str, shown: str) -> bool:
        """A space may come between a word and a number, but not part or join numbers."""
        return re.findall(r"\d+", due) == re.findall(r"\d+", shown)

    def _keeps_worked_capitals(self, due: str, shown: str) -> bool:
        worked = (word for word in tokens_in(due) if not self._repertoire.is_written(word))
        return all(word in squash(shown) for word in worked)

    def _keeps_values(self, due: str, shown: str) -> bool:
        def numbers(text: str) -> int:
            return sum(bool(NUMBER.fullmatch(token)) for token in tokens_in(text))

        def is_same(value: str, token: str) -> bool:
            if NUMBER.fullmatch(value) and NUMBER.fullmatch(token):
                # Zeros in front matter in a number such as 00101, and are not just a format.
                is_padded = any(re.match(r"-?0\d", each) for each in (value, token))
                return value == token or (
                    not is_padded and has_same_value(value, token, self._tolerance)
                )
            is_text = self._repertoire.is_written(value)
            return value.lower() == token.lower() if is_text else value == token

        printed = iter(tokens_in(shown))
        values = self._repertoire.values_in(due)
        in_order = all(any(is_same(value, token) for token in printed) for value in values)
        return in_order and numbers(due) == numbers(shown)

    def _draws_the_same(self, due: str, shown: str) -> bool:
        """With other spaces, borders or symbols. A symbol of the reference's keeps its meaning."""
        if squash(due) == squash(shown):
            has_moved = len(due) == len(shown) or shown in self._repertoire.lines
            return self._keeps_digits(due, shown) and not has_moved
        if NUMBER.search(due):
            return shape_of(due) == shape_of(shown) and self._keeps_values(due, shown)
        ours, theirs = BORDERS.sub("", due), BORDERS.sub("", shown)
        if len(ours) != len(theirs):
            return False
        symbols = set(zip(ours, theirs, strict=True))
        is_one_for_one = len(symbols) == len(set(ours)) == len(set(theirs))
        return is_one_for_one and all(self._may_stand_for(*pair) for pair in symbols)

    def _may_stand_for(self, due: str, shown: str) -> bool:
        if due == shown or shown in self._repertoire.symbols:
            return due == shown
        if due.lower() == shown.lower():
            return self._repertoire.is_written(due)
        return not (due.isalpha() or shown.isalpha())  # Another letter may be the other player's.

    def _meaning_of(self, shown: str) -> str:
        """The shape that it most often stands in for. Empty if it never does."""
        meanings = self._meanings[shape_of(shown)]
        return max(meanings, key=lambda due: (meanings[due], likeness(due, shown)), default="")

    def _means(self, shown: str, due: str) -> bool:
        """Whether it is this program's wording of that line, and of no other of the reference's."""
        alike = likeness(due, shown)
        rival, like_rival = self._repertoire.nearest(shown)
        # If the program has other words for the rival, only a near copy is taken for that.
        has_other_words = self._wordings[rival].keys() - {shape_of(shown)}
        if like_rival > max(alike, UNMISTAKABLE if has_other_words else ALIKE):
            return False
        if self._repertoire.has_shape(shown):
            return False
        if self._meaning_of(shown) not in ("", shape_of(due)):
            return False
        if alike >= ALIKE:
            return _negations(due) == _negations(shown) or alike < UNMISTAKABLE
        wordings = self._wordings[shape_of(due)]
        is_usual = wordings[shape_of(shown)] == max(wordings.values(), default=0)
        is_usual |= bool(self._repertoire.values_in(due))  # Getting those right is no accident.
        meanings = self._meanings[shape_of(shown)]
        is_mostly_extra = self._extras[shape_of(shown)] > meanings[shape_of(due)]
        return is_usual and not is_mostly_extra and len(meanings) <= MOST_MEANINGS


def _negations(text: str) -> int:
    return len(re.findall(r"(?i)\b(not|cannot|\w+n't)\b", text))
