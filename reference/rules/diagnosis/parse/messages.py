"""Reads one turn's text as a list of the game's messages, forgiving case, spacing and wording."""

import functools
import re
import string
from typing import NamedTuple

from twentyone.model import Place, Wording
from twentyone.wordings import accepted_forms

from ...edition import Edition
from ...game import MENU, Choice
from .guesses import guess

VALUES = {"card": r"-?\w*", "percentage": r"-?[\d.,]+(?:e-?\d+)?|nan|-?inf\w*"}
NUMBER = r"-?\d+(?:\.0+)?"
WORD, SPACES = re.compile(r"\S"), re.compile(r"[^\S\n]*")
LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)  # It keeps every offset.
UNKNOWN, GUESSED, EXACT = 0, 1, 2
MOST_MESSAGES = 80
LONGEST_GUESSED = 300


@functools.lru_cache(1024)
def _number(text: str) -> int | None:
    return int(float(text)) if len(text) < 30 and re.fullmatch(NUMBER, text) else None


class Message(NamedTuple):
    kind: str  # a text of game.yaml, or empty
    text: str
    value: str
    start: int  # in the turn's text
    quality: int
    stderr: Place | bool = False  # who wrote it there, if known

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def number(self) -> int | None:
        return _number(self.value)

    @property
    def shape(self) -> str:
        """The same for lines that one statement printed."""
        return re.sub(r"-?\d+(\.\d+)?", "0", self.text)


class Vocabulary:
    """The game's messages, in every accepted wording."""

    def __init__(self, edition: Edition, wordings: tuple[Wording, ...]) -> None:
        self.edition = edition
        patterns = []
        for kind, template in edition.texts.items():
            for form in accepted_forms(template, wordings):
                pieces = form.translate(LOWER).split("{}")
                parts = [r"\s*".join(map(re.escape, "".join(piece.split()))) for piece in pieces]
                before, after = r"\s*" * bool(parts[0]), r"\s*" * bool(parts[-1])
                value = f"{before}({VALUES.get(kind, NUMBER)}){after}"
                if any(parts):
                    pattern = value.join(parts) if len(parts) == 2 else f"{parts[0]}()"
                    patterns.append((len(form), pattern, kind))
        patterns.sort(key=lambda entry: -entry[0])  # One message may begin as another does.
        self.scanner = re.compile("|".join(pattern for _, pattern, _ in patterns))
        self.kinds = [kind for _, _, kind in patterns]  # by the scanner's groups


vocabulary_for = functools.lru_cache(16)(Vocabulary)


@functools.lru_cache(8192)
def read_messages(text: str, choice: Choice, vocabulary: Vocabulary) -> tuple[Message, ...]:
    scanner, kinds = vocabulary.scanner, vocabulary.kinds
    messages: list[Message] = []
    at, lowered = 0, text.translate(LOWER)
    while len(messages) < MOST_MESSAGES and (word := WORD.search(text, at)):
        at = word.start()
        line: list[Message] = []
        while found := scanner.match(lowered, at):
            index = found.lastindex or 1
            value = text[found.start(index) : found.end(index)]
            if _splits_a_name(text, found.start(index), value, vocabulary.edition):
                break
            line.append(Message(kinds[index - 1], text[at : found.end()], value, at, EXACT))
            rest = SPACES.match(text, found.end())
            at = rest.end() if rest else found.end()
        if at < len(text) and text[at] != "\n":
            # Something else shares the line. Only a prompt stays a message of its own.
            line = line[:1] if line and line[0].kind == "prompt" else []
            start = line[0].end if line else word.start()
            at = text.find("\n", at) % (len(text) + 1)
            line += _guessed(text, start, at, choice, vocabulary.edition)
        messages += line
    return _with_prompt(_join_invalid(messages, text))


def _splits_a_name(text: str, start: int, value: str, edition: Edition) -> bool:
    """In "is ACE", the A is no article."""
    return value.isalpha() and text[max(start - 1, 0) : start + len(value)].upper() in (
        name.upper() for name in edition.names.values() if name.upper() != value.upper()
    )


def _guessed(text: str, start: int, end: int, choice: Choice, edition: Edition) -> list[Message]:
    def message(piece: re.Match[str]) -> Message:
        kind, value = guess(piece.group()[:LONGEST_GUESSED], choice, edition)
        return Message(kind, piece.group(), value, piece.start(), GUESSED if kind else UNKNOWN)

    whole = [message(piece) for piece in re.compile(r"\S(?:.*\S)?").finditer(text, start, end)]
    if end - start > LONGEST_GUESSED:
        return whole
    # One line may hold several facts: "You drew a 5, so you have 13."
    clauses = re.compile(r"\S.*?(?:(?<!\b[1-4])[!.,;|](?=\s)|[,;|](?=\s)|(?<=\S)(?=\s*$))")
    pieces = [message(piece) for piece in clauses.finditer(text, start, end)]
    facts = {piece.kind for piece in pieces if piece.value or piece.kind in MENU}
    return pieces if len(facts) > 1 and all(piece.kind for piece in pieces) else whole


def _join_invalid(messages: list[Message], text: str) -> list[Message]:
    """A reworded complaint may take two lines, as the sample's does."""
    joined: list[Message] = []
    for message in messages:
        last = joined[-1] if joined else None
        if (
            last
            and last.kind == message.kind == "invalid"
            and last.quality == message.quality == GUESSED
        ):
            joined[-1] = last._replace(text=text[last.start : message.end])
        else:
            joined.append(message)
    return joined


def _with_prompt(messages: list[Message]) -> tuple[Message, ...]:
    """Whatever comes last, straight after the menu, is the prompt."""
    if len(messages) > 1 and messages[-2].kind == "menu4" and messages[-1].quality != EXACT:
        messages[-1] = messages[-1]._replace(kind="prompt", value="", quality=GUESSED)
    return tuple(messages)
