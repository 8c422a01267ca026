"""How much a text has in common with what the reference prints."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property

SHORTEST_PHRASE = 6  # letters
# Other labs have menus and games too, so they share some of the words.
MOST_WORDS_BY_CHANCE = 0.45
MOST_OWN_WORDS_BY_CHANCE = 0.6


def letters(text: str) -> str:
    return re.sub(r"[\W\d_]+", "", text.lower())


def phrases_in(output: str) -> set[str]:
    """Its lines, without their numbers, spacing, capitals and punctuation."""
    return {phrase for phrase in map(letters, set(output.split("\n"))) if phrase}


def words_in(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{3,}", re.sub(r"\\[nt]", " ", text).lower()))


class Resemblance:
    def __init__(self, title: str, sample: Callable[[], str]) -> None:
        """`sample` gives the reference's output, which most uploads never need."""
        self.title, self._sample = letters(title), sample

    @cached_property
    def _phrases(self) -> set[str]:
        return {phrase for phrase in phrases_in(self._sample()) if len(phrase) >= SHORTEST_PHRASE}

    @cached_property
    def _words(self) -> set[str]:
        return words_in(self._sample())

    def share(self, texts: Iterable[str]) -> float:
        """How many of the reference's lines these texts hold, from 0 to 1."""
        held = letters(" ".join(texts))
        return sum(phrase in held for phrase in self._phrases) / max(len(self._phrases), 1)

    def is_on_topic(self, said: str) -> bool:
        """Whether a program that says this is an attempt, however early or reworded."""
        own = words_in(said)
        shared = len(own & self._words)
        return (
            bool(self.title and shared and self.title in letters(said))
            or shared > MOST_WORDS_BY_CHANCE * len(self._words)
            or (shared > MOST_OWN_WORDS_BY_CHANCE * len(own) and self.share([said]) > 0)
        )
