"""All that the reference is seen to print, and which of it is fixed text and which results."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from rapidfuzz import fuzz, process

from twentyone.compare.leniency import NUMBER
from twentyone.diagnose.general.lines import lines_in, shape_of
from twentyone.model import Run, Turn

# A number by itself, a word, or a run of one sign.
TOKEN = re.compile(rf"(?:{NUMBER.pattern})(?![^\W_])|[^\W_]+(?:'[a-z]+)?|([^\w\s])\1+")
TRUTHS = ("true", "false")
FEWEST_ENDINGS = 3  # Fewer games may all have one outcome by chance.


def tokens_in(text: str) -> list[str]:
    return [found[0] for found in TOKEN.finditer(text)]


def is_divider(text: str) -> bool:
    """Such as a line of dashes."""
    return bool(re.fullmatch(r"([^\w\s]|_)\1{2,}", text.strip()))


class Repertoire:
    def __init__(self, runs: Sequence[Run], texts: Collection[str]) -> None:
        """`texts` are the stretches of the reference's literals."""
        self._texts = texts
        self._words = {token for text in texts for token in tokens_in(text)}
        self.lines = {line for run in runs for line in self._lines_of(run)}
        self._by_shape: dict[str, set[str]] = defaultdict(set)
        for line in sorted(self.lines):
            self._by_shape[shape_of(line)].add(line)
        self.symbols = {each for line in self.lines if self.is_drawing(line) for each in line}
        first = [run.turns[0].output for run in runs if run.typed]
        self._opening = {line.text for line in lines_in(first[0])} if first else set()
        self._frame = self._frame_of(runs)

    @staticmethod
    def _lines_of(run: Run) -> set[str]:
        return {line.text for turn in run.turns for line in lines_in(turn.output)}

    def _frame_of(self, runs: Sequence[Run]) -> set[str]:
        """The shapes of the menu, the prompts, the farewell and the dividers."""
        asking = [turn.output for run in runs for turn in run.turns[: len(run.typed)]]
        prompts = {output.rpartition("\n")[2] for output in asking} & self.lines
        endings = [self._lines_of(run) for run in runs if run.ending == "exit"]
        kinds = {(run.ending, len(run.typed) == 1) for run in runs}
        can_just_quit = {("exit", True), ("waiting", False)} <= kinds
        # What every finished game prints is frame, unless that may be by chance.
        has_enough = len(endings) >= FEWEST_ENDINGS or can_just_quit
        always = set.intersection(*endings) if has_enough else set()
        frame = {
            line
            for line in {*self._opening, *prompts, *filter(self.is_literal, always)}
            if len(self._by_shape[shape_of(line)]) == 1
            and (not self.is_drawing(line) or (line in prompts and self.is_literal(line)))
        }
        # Dividers of many lengths are a figure, such as a triangle.
        dividers = list(filter(is_divider, self.lines))
        for line in dividers:
            alike = [other for other in dividers if other.strip()[0] == line.strip()[0]]
            if len(alike) == 1 or line in self._opening or self.is_literal(line):
                frame.add(line)
        return set(map(shape_of, frame))

    def is_frame(self, line: str) -> bool:
        """Whether it is printed whatever the program has worked out."""
        return shape_of(line) in self._frame

    def shows_work(self, turns: Sequence[Turn]) -> bool:
        lines = {line.text for turn in turns for line in lines_in(turn.output)}
        return not all(map(self.is_frame, lines - self._opening))

    def is_literal(self, line: str) -> bool:
        return line.strip() in self._texts

    def is_drawing(self, line: str) -> bool:
        """Whether it has no word of a message, as a row of a board or a bare result."""
        words = (token for token in tokens_in(line) if token.isalpha() and len(set(token)) > 1)
        return self._words.isdisjoint(words)

    def is_written(self, word: str) -> bool:
        """Whether the source has it, or each of its letters, so that its capitals are text."""
        return word in self._words or word.lower() in TRUTHS or self._words.issuperset(word)

    def values_in(self, line: str) -> list[str]:
        """What a rewording has to keep: numbers, single letters, and all that was worked out."""
        without_articles = re.sub(r"\b(a|^A|I)(?= [a-z]{2})", "", line)
        return [
            token
            for token in tokens_in(without_articles)
            if len(token) == 1 or token not in self._words or NUMBER.fullmatch(token)
        ]

    def has_shape(self, line: str) -> bool:
        return shape_of(line) in self._by_shape

    def nearest(self, line: str) -> tuple[str, float]:
        """The shape that is most like it, and how alike they are."""
        found = process.extractOne(shape_of(line), list(self._by_shape), scorer=fuzz.ratio)
        return (found[0], found[1]) if found else ("", 0)
