"""Tells whether a program is nearly a copy of a known one, from hashes of its runs of tokens.

Honest solutions of one small assignment share much, so a match takes most of the known program.
"""

import re
from collections.abc import Mapping
from zlib import crc32

HASH_BITS = 24  # what fingerprints.json has room for
RUN = 7  # tokens in a hashed run
KEEP_ONE_IN = 3  # chosen by hash, so that two programs keep the same runs
FEWEST_SHARED = 40  # a shorter program is one that anybody might write
SHARE_OF_KNOWN = 0.65  # distinct examples share up to 0.4
SHARE_OF_FOUND = 0.35  # lower, since a copy may be padded

# Every closing mark is optional, so nothing is scanned twice. Brackets and separators are no
# tokens: they come and go with the layout. The classes are spelt out because \w follows Unicode.
_TOKEN = (
    r"""([fFrR]?(?:"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)"""
    r"|[0-9A-Za-z_$\x80-\U0010ffff]+|[-+*/%<>=!&|?\[])"
)
_SCANNERS = {
    "python": re.compile(
        rf"#[^\n]*|\"{{3}}.*?(?:\"{{3}}|\Z)|'{{3}}.*?(?:'{{3}}|\Z)|{_TOKEN}", re.S
    ),
    "java": re.compile(rf"//[^\n]*|/\*.*?(?:\*/|\Z)|{_TOKEN}", re.S),
}
_PLACEHOLDER = re.compile(r"\{[^{}]*\}")
# The words that renaming cannot change.
_FIXED_WORD = re.compile(
    "and|boolean|break|case|catch|class|continue|def|default|do|double|elif|else|except|False|false"
    "|final|float|for|format|from|global|if|import|in|input|int|len|long|Math|max|min|new|None|not"
    "|null|or|print|printf|println|private|public|range|return|round|Scanner|static|str|String"
    "|switch|System|True|true|try|void|while|with"
)


def fingerprint(sources: Mapping[str, str], language: str) -> frozenset[int]:
    """The same whatever the files' names, the identifiers, the comments and the layout."""
    found: set[int] = set()
    for text in sources.values():
        shape = _shape(_SCANNERS[language].findall(text))
        found.update(crc32(shape[start : start + RUN]) for start in range(len(shape) - RUN + 1))
    return frozenset(value >> 32 - HASH_BITS for value in found if value % KEEP_ONE_IN == 0)


def closest(found: frozenset[int], known: Mapping[str, frozenset[int]]) -> str | None:
    """The name of the known program that `found` nearly copies."""
    matches = [
        (shared / len(found | other), name)
        for name, other in known.items()
        if (shared := len(found & other))
        >= max(FEWEST_SHARED, SHARE_OF_KNOWN * len(other), SHARE_OF_FOUND * len(found))
    ]
    return max(matches)[1] if matches else None


def _shape(tokens: list[str]) -> bytes:
    """A byte for each token. Of a name it says only whether it repeats one of the last two."""
    codes = {token: _code(token) for token in set(tokens)}
    shape = bytearray()
    last = before = ""
    for token in filter(None, tokens):
        if code := codes[token]:
            shape.append(code)
        else:
            shape.append(1 if token == last else 2 if token == before else 0)
            last, before = token, last
    return bytes(shape)


def _code(token: str) -> int:
    """0 for a name of the author's choosing."""
    if '"' in token[:2] or "'" in token[:2]:
        token = '"' + _PLACEHOLDER.sub("{}", token.lstrip("fFrR")[1:-1]).replace("\\", "")
    elif token[:1] not in "0123456789-+*/%<>=!&|?[" and not _FIXED_WORD.fullmatch(token):
        return 0
    return 3 + crc32(token.encode("utf-8", "replace")) % 253
