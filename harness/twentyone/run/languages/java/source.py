"""What the build needs to know of Java source, which may not compile."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

_NOISE = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|"""[ \t]*\n(?:\\.|[^\\])*?"""'
    r"""|"(?:\\.|[^"\\\n])*"?|'\\?.'""",
    re.DOTALL,
)
_IMPORT = re.compile(r"\bimport\s+(static\s+)?(\w+(?:\s*\.\s*(?:\w+|\*))*)\s*;")
_MISSING = re.compile("does not exist|cannot find symbol|is not visible|is not public")


class Complaint(NamedTuple):
    unit: int
    line: int
    column: int
    message: str


def masked(text: str) -> str:
    """Comments become spaces and literals become quotation marks, so that nothing moves."""

    def mask(found: re.Match[str]) -> str:
        return re.sub(r"[^\n\t]", " " if found[0][0] == "/" else '"', found[0])

    return _NOISE.sub(mask, text)


def has_text_block(text: str) -> bool:
    return any(found[0].startswith('"""') for found in _NOISE.finditer(text))


def is_at_top(code: str, pattern: str) -> bool:
    """Whether something stands outside all braces."""
    depth = 0
    for found in re.finditer(rf"[{{}}]|{pattern}", code):
        if found[0] in "{}":
            depth += 1 if found[0] == "{" else -1
        elif depth == 0:
            return True
    return False


def _package(code: str) -> str:
    found = re.match(r"\s*package\s+([\w.]+)\s*;", code)
    return found[1] if found else ""


def provided_copies(texts: Sequence[str], provided: Sequence[Path]) -> list[tuple[str, int, bytes]]:
    """A copy of each provided class in each package that needs one and did not paste its own."""
    codes = list(map(masked, texts))
    copies = []
    for path in provided:
        packages = set(map(_package, codes))
        for code in codes:
            packages |= set(re.findall(rf"\bimport\s+([\w.]+)\.{path.stem}\s*;", code))
        pasted = [code for code in codes if is_at_top(code, rf"\bclass\s+{path.stem}\b")]
        for package in sorted(packages - set(map(_package, pasted))):
            heading = f"package {package}; " if package else ""
            copies.append((path.name, -1, heading.encode() + path.read_bytes()))
    return copies


def without_missing_imports(
    text: str, complaints: Sequence[Complaint]
) -> tuple[str, Mapping[str, int]]:
    """Blank the imports that the compiler could not find. Also gives the line of each."""
    code = masked(text)
    places = [_offset(code, each) for each in complaints if _MISSING.search(each.message)]
    rest = _IMPORT.sub("", code)
    blanked = {}
    for found in _IMPORT.finditer(code) if places else ():
        start, end = found.span()
        if not any(start <= place < end for place in places):
            continue
        name = "".join(found[2].split())
        # Without its import, a class that is named could turn out to be another of that name.
        simple_name = re.escape(name.rpartition(".")[2])
        if not found[1] and name[-1] != "*" and re.search(rf"(?<![\w.]){simple_name}\b", rest):
            continue
        blank = re.sub(r"[^\n\t]", " ", found[0])
        text = text[:start] + blank + text[end:]
        blanked[name] = code.count("\n", 0, start) + 1
    return text, blanked


def _offset(code: str, complaint: Complaint) -> int:
    """javac's columns count from 1, with a tab stop every 8."""
    at = sum(len(line) + 1 for line in code.split("\n")[: max(complaint.line - 1, 0)])
    column = 0
    while column < complaint.column - 1 and at < len(code):
        column += 8 - column % 8 if code[at] == "\t" else 1
        at += 1
    return at
