"""What the explainers are given, and what they give back."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tree_sitter import Node

from twentyone.explain.source import Source, Span
from twentyone.model import Complaint
from twentyone.submission.syntax import line_of
from twentyone.text import clip, one_line

Change = tuple[Span, str]  # The text takes the span's place, and may hold line breaks.


class Scene(NamedTuple):
    """Where a compiler or a run stopped."""

    source: Source
    line: int
    column: int
    error: str  # the class of a crash; empty for a compile error
    message: str
    sources: Sequence[Source]  # all of the student's
    provided: Sequence[Source]  # the course's
    later: Sequence[Complaint] = ()  # the compiler's further complaints

    @property
    def here(self) -> Span:
        token = self.source.token_at(self.line, self.column)
        return token.at if token else self.source.whole(self.line)

    @property
    def statement(self) -> Span:
        return self.source.code_on(self.line)

    def find(self, *types: str) -> list[Node]:
        """The nodes of these types that reach over the line, outermost first."""
        return self.source.find(*types, line=self.line)

    def the_one(self, nodes: Sequence[Node]) -> Span:
        """Or the whole statement: with several on the line, a crash does not say which it was."""
        here = [node for node in nodes if line_of(node) == self.line]
        return self.source.span(here[0]) if len(here) == 1 else self.statement

    def name_here(self, name: str) -> Span:
        """Where the line has that name, if only inside a text."""
        if tokens := self.source.named(name, self.line):
            return next((t.at for t in tokens if t.at.end > self.column), tokens[0].at)
        start = self.source.line(self.line).find(name)
        return Span(self.line, start, start + len(name)) if start >= 0 else self.statement


class Guess(NamedTuple):
    """One account of an error."""

    kind: str  # Guesses of one kind at one error are rivals: the one that plays best is kept.
    at: Span
    sentence: str
    advice: str = ""
    changes: Sequence[Change] = ()  # that would mend it
    # The source shows it. Otherwise it is said only if its changes make the program start.
    is_sure: bool = True
    also: Sequence[int] = ()  # other lines with the same mistake
    invents: bool = False  # The changes supply a value that the student never wrote.
    file: str = ""  # filled in by accounts.py


def code(text: str) -> str:
    """A student's code, fit to stand inside one of our sentences."""
    return f"`{one_line(clip(' '.join(text.split()), 40))}`"


def lines_of(changes: Iterable[Change]) -> list[int]:
    return sorted({span.line for span, _ in changes})


def wrapped(source: Source, node: Node, before: str, after: str) -> list[Change]:
    return [(source.span(node).before, before), (source.end_of(node), after)]


def line_above(source: Source, line: int, text: str, indent: str | None = None) -> Change:
    return Span(line, 0, 0), f"{source.indent(line) if indent is None else indent}{text}\n"


def line_below(source: Source, line: int, text: str, indent: str = "") -> Change:
    return source.whole(line).after, f"\n{indent}{text}"


def closest(name: str, names: Iterable[str]) -> list[str]:
    """Likeliest first. It allows all that Python's "Did you mean" does, and swapped letters too."""
    from rapidfuzz.distance import OSA

    def bare(word: str) -> str:
        return word.casefold().replace("_", "")

    def distance(other: str) -> int:
        folded = OSA.distance(name.casefold(), other.casefold())
        return 0 if bare(name) == bare(other) else folded

    near = [
        other
        for other in dict.fromkeys(names)
        if other != name and distance(other) <= (len(name) + len(other) + 3) // 6
    ]
    return sorted(near, key=distance)[:3]
