"""Small text helpers that every stage may use."""

import codecs
import re
import shlex
import unicodedata
from collections.abc import Iterable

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


def detect_encoding(data: bytes) -> tuple[bytes, str]:
    """The byte order mark (if any) and codec of a text file, however an editor saved it."""
    for mark, codec in (
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
        (codecs.BOM_UTF32_BE, "utf-32-be"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ):
        if data.startswith(mark):
            return mark, codec
    head = data[:400]
    for codec, high_bytes in (("utf-16-le", head[1::2]), ("utf-16-be", head[::2])):
        if high_bytes.count(0) > len(head) // 4:
            return b"", codec
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return b"", "cp1252"
    return b"", "utf-8"


def decode(data: bytes) -> str:
    """A text file's content, with every kind of line end as a line feed."""
    mark, codec = detect_encoding(data)
    return data[len(mark) :].decode(codec, "replace").replace("\r\n", "\n").replace("\r", "\n")


def squash(text: str) -> str:
    """The text with all white space removed."""
    return "".join(text.split())


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 3] + "..."


def quote(text: str) -> str:
    """A student's text, fit to stand inside one of our sentences."""
    return f'"{one_line(clip(text, 90))}"'


def listing(words: Iterable[str], last: str = "and") -> str:
    *first, final = words
    return f"{', '.join(first)} {last} {final}" if first else final


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def shell_word(text: str) -> str:
    """Double quotes where they are enough, since every shell has them."""
    if re.fullmatch(r"[\w./-]+", text):
        return text
    return f'"{text}"' if re.fullmatch(r"[\w ./+:,-]*", text) else shlex.quote(text)
