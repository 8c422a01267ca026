"""Small text helpers that every stage may use."""

import json
import os
import re
import shlex
import unicodedata
from collections.abc import Iterable, Sequence

_UNUSUAL = re.compile(r"[^\n -~]")
_NOT_PRINTABLE = {"Cc", "Cf", "Cs", "Cn", "Co", "Zl", "Zp"}


def printable(text: str) -> str:
    """Spell out control and invisible characters, so that they cannot act. Line breaks stay."""

    def spell(match: re.Match[str]) -> str:
        character = match.group()
        if unicodedata.category(character) in _NOT_PRINTABLE:
            return character.encode("unicode_escape").decode()
        return character

    return _UNUSUAL.sub(spell, text)


def one_line(text: str) -> str:
    """Like `printable`, with line breaks spelt out too."""
    return printable(text).replace("\n", "\\n")


def visible(text: str) -> str:
    """Like `one_line`, with the look-alikes of a space spelt out too."""
    if text.isprintable():
        return text
    return "".join(
        each if each.isprintable() else each.encode("unicode_escape").decode() for each in text
    )


def codec_of(data: bytes) -> str:
    """Unicode shows in the first bytes. Nothing is guessed: the rest is Windows' code page."""
    codec = json.detect_encoding(data)
    if codec == "utf-8" and data.decode(codec, "ignore").encode() != data:
        return "cp1252"
    return codec


def decode(data: bytes) -> str:
    """A text file's content, with every kind of line end as a line feed."""
    return data.decode(codec_of(data), "replace").replace("\r\n", "\n").replace("\r", "\n")


def squash(text: str) -> str:
    """The text with all white space removed."""
    return "".join(text.split())


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 3] + "..."


def quote(text: str) -> str:
    """A student's text, fit to stand inside one of our sentences."""
    return f'"{one_line(clip(text, 90))}"'


def inputs_text(inputs: Sequence[str]) -> str:
    """Between spaces if each is one word. Otherwise each is quoted, to show where it ends."""
    if all(re.fullmatch(r'[^\s"]*[^\s",]', typed) for typed in inputs):
        return " ".join(inputs)
    return ", ".join(json.dumps(typed, ensure_ascii=False) for typed in inputs)


def listing(words: Iterable[str], last: str = "and") -> str:
    *first, final = words
    return f"{', '.join(first)} {last} {final}" if first else final


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def shell_word(text: str) -> str:
    """Double quotes where they are enough, since every shell has them."""
    if re.fullmatch(r"[\w./-]+", text):
        return text
    # Windows' cmd has no other quotes, and neither of its shells escapes with a backslash.
    if os.name == "nt" or re.fullmatch(r"[\w ./+:,-]*", text):
        return f'"{text}"'
    return shlex.quote(text)
