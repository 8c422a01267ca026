"""What each statement prints, as far as its literals and a trace tell."""

import functools
import re
from collections import Counter
from collections.abc import Collection, Sequence

from rapidfuzz import fuzz

from twentyone.mend.code import CALLS, TEXTS, Code, Statement, below, name_called
from twentyone.mend.lab import Event
from twentyone.submission.syntax import text_of

ALIKE = 80  # per cent of the letters, so that a slip of wording is no missing line
SHORTEST_PHRASE = 4
NEVER_PRINTED = ("expression_statement", "comparison_operator")  # a docstring, or "__main__"


@functools.lru_cache(4096)
def letters(text: str) -> str:
    return re.sub(r"\\n|%\w|\{[^}]*\}|[^a-z]", "", text.lower())


def lines_of(output: str) -> list[str]:
    return [line.strip() for line in output.split("\n") if line.strip()]


def surplus(lines: Sequence[str], others: Sequence[str]) -> list[str]:
    """The lines that have no counterpart among the others."""
    left = list((Counter(lines) - Counter(others)).elements())
    unused = [letters(other) for other in (Counter(others) - Counter(lines)).elements()]
    for least in (100, ALIKE):
        for line in list(left):
            own = letters(line)
            if (
                match := next((o for o in unused if fuzz.ratio(own, o) >= least), None)
            ) is not None:
                unused.remove(match)
                left.remove(line)
    return left


def is_unwritten(code: Code, line: str, known_lines: Collection[str]) -> bool:
    """Whether the source lacks this line in any wording: each of its texts is of another line."""
    wanted = letters(line)
    others = set(map(letters, known_lines)) - {wanted}
    literals = [
        text_of(node).lstrip("f")
        for node in below(code.root)
        if node.type in TEXTS and node.parent and node.parent.type not in NEVER_PRINTED
    ]
    phrases = {letters(piece) for text in literals for piece in re.split(r"\\n|\n", text)}

    def is_of_another(phrase: str) -> bool:
        long_enough = (other for other in others if 100 * len(other) >= ALIKE * len(phrase))
        return any(fuzz.partial_ratio(phrase, other) >= ALIKE for other in long_enough)

    return all(
        fuzz.ratio(phrase, wanted) < ALIKE and is_of_another(phrase)
        for phrase in phrases
        if len(phrase) >= SHORTEST_PHRASE
    )


class Speech:
    def __init__(self, code: Code, events: Sequence[Event], output: str) -> None:
        self._code = code
        ends = [*(event.offset for event in events[1:]), len(output)]
        self.printed = {  # by line, when it last printed
            event.line: output[event.offset : end]
            for event, end in zip(events, ends, strict=True)
            if end > event.offset
        }
        self._phrases: dict[Statement, frozenset[str]] = {}

    def phrases(self, statement: Statement) -> frozenset[str]:
        """Also those of the functions that it calls."""
        if statement not in self._phrases:
            self._phrases[statement] = frozenset()  # A function may call itself.
            texts, inherited = list[str](), set[str]()
            for site in (site for each in statement.within for site in each.sites):
                texts += lines_of(self.printed.get(site.line, "")) if not site.is_condition else ()
                calls = [name_called(part) for part in site.parts if part.type in CALLS]
                if any(name.startswith(("print", "input")) for name in calls):
                    literals = (text_of(part) for part in site.parts if part.type in TEXTS)
                    texts += [line for text in literals for line in text.lstrip("f").split("\\n")]
                for function in filter(None, map(self._code.functions.get, calls)):
                    inherited |= self.phrases(function)
            own = (phrase for phrase in map(letters, texts) if len(phrase) >= SHORTEST_PHRASE)
            self._phrases[statement] = frozenset([*own, *inherited])
        return self._phrases[statement]

    def says(self, statement: Statement, lines: Sequence[str]) -> bool:
        """Whether it may print one of the lines."""
        return any(
            fuzz.ratio(phrase, letters(line)) >= ALIKE
            for phrase in self.phrases(statement)
            for line in lines
        )
