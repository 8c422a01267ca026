"""Tells source that is too new for a compiler from source with a mistake in it."""

import mmap
import re
import struct
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from twentyone.run.languages.java.jdk import Jdk
from twentyone.run.languages.java.source import Complaint, has_text_block, is_at_top, masked


class Feature(NamedTuple):
    version: int
    name: str


_TYPE = r"(?:final\s+)?[A-Za-z][\w.]*(?:<[^;(){}]{0,80}>)?(?:\[\])*"
SYNTAX = {
    Feature(14, "a switch with arrows"): r"\b(?:case\b[^:;{}]{1,300}|default\s*)->",
    Feature(14, "a switch expression"): r"(?:[=(,+]|\breturn)\s*switch\s*\(",
    Feature(14, "a case with several values"): r'\bcase\s+[\w"-]+(?:\s*,\s*[\w"-]+)+\s*:',
    Feature(16, "a record"): (
        r"\brecord\s+\w+\s*(?:<[^;(){}]{0,80}>\s*)?\([^;{}]{0,999}\)\s*(?:\{|implements\b)"
    ),
    Feature(16, "a pattern after instanceof"): rf"\binstanceof\s+{_TYPE}\s+\w+\s*[)&|?;]",
    Feature(17, "a sealed type"): r"\bsealed\s+(?:(?:abstract|static)\s+)*(?:class|interface)\b",
    Feature(21, "a pattern in a switch"): (
        rf"\bcase\s+(?:null\b|{_TYPE}\s+\w+\s*(?:->|:|when\b)|[A-Z][\w.]*\([^;:{{}}]{{0,200}}->)"
    ),
    Feature(21, "a record pattern"): r"\binstanceof\s+[A-Z][\w.]*\s*\(",
    Feature(22, "the unnamed variable _"): r"[\w>\](,]\s*(?<![\w$])_\s*(?:[=:,)]|->)",
    Feature(25, "a module import"): r"\bimport\s+module\s+[\w.]+\s*;",
    Feature(25, "the class IO"): r"(?<![\w.])IO\s*\.\s*(?:print|println|readln)\s*\(",
}


def _method(names: str, owner: str) -> str:
    return rf"symbol: +method ({names})\(.*\n\s*location: .*\bjava\.{owner}\b"


# What an older compiler says of them.
COMPLAINTS = {
    Feature(12, "a newer method of String"): _method("indent|transform", "lang.String"),
    Feature(12, "Collectors.teeing"): _method("teeing", "util.stream"),
    Feature(15, "String.formatted or the like"): _method(
        "formatted|stripIndent|translateEscapes", "lang.String"
    ),
    Feature(15, "StringBuilder.isEmpty"): _method("isEmpty", r"lang.(StringBu\w+|CharSequence)"),
    Feature(16, "Stream.toList or the like"): _method("toList|mapMulti", "util.stream.Stream"),
    Feature(16, "a local enum, or a static member of an inner class"): (
        "enum types must not be local|Illegal static declaration in inner class"
    ),
    Feature(17, "a range given to Random"): (
        r"method nextInt\(int,int\)[^$]*java\.util\.Random|for nextInt\(int,int\)[^$]*util\.Random"
        r"|method next(Long|Double|Float) in class java\.util\.Random cannot be applied"
    ),
    Feature(17, "java.util.random or HexFormat"): (
        r"package java\.util\.random does not|symbol: +\w+ (HexFormat|InstantSource)\b"
    ),
    Feature(18, "Math.ceilDiv or the like"): _method("ceilDiv|ceilMod|divideExact", "lang.Math"),
    Feature(19, "Locale.of"): _method("of", "util.Locale"),
    Feature(19, "Thread.sleep of a Duration"): r"for sleep\(java\.time\.Duration\)",
    Feature(21, "getFirst, getLast or the like"): _method(
        "(get|add|remove)(First|Last)|reversed|(first|last)Entry", r"util.\w*(List|Set|Map|Stack)"
    ),
    Feature(21, "a sequenced collection"): r"symbol: +class Sequenced(Collection|Set|Map)\b",
    Feature(21, "Math.clamp"): _method("clamp", "lang.Math"),
    Feature(21, "StringBuilder.repeat"): _method("repeat", r"lang.StringBu\w+"),
    Feature(25, "a statement before super(...) or this(...)"): "must be first statement in constr",
}
_UNKNOWN_MEMBER = re.compile(r"symbol: +\w+ (\w+).*\n\s*location: .*\bjavax?\.")


def newest_feature(texts: Sequence[str], complaints: Sequence[Complaint]) -> Feature | None:
    """The newest that is known to be in source that did not compile."""
    found = [feature for text in texts for feature in _syntax(text)]
    if any(is_at_top(masked(text), r"\b(?:class|interface|enum)\s+IO\b") for text in texts):
        found = [feature for feature in found if feature.name != "the class IO"]
    for feature, pattern in COMPLAINTS.items():
        found += [feature for each in complaints if re.search(pattern, each.message)]
    return max(found, default=None)


def _syntax(text: str) -> Iterator[Feature]:
    code = masked(text)
    yield from (feature for feature, pattern in SYNTAX.items() if re.search(pattern, code))
    if has_text_block(text):
        yield Feature(15, "a text block")
    # A stray or missing brace also leaves main outside the class.
    if code.count("{") == code.count("}") and is_at_top(code, r"\bvoid\s+main\s*\("):
        yield Feature(25, "a main method outside any class")


def may_know_better(newer: Jdk, complaints: Sequence[Complaint]) -> bool:
    """Whether each complaint is of a missing part of the JDK, with a name that `newer` has."""
    unknown = [_UNKNOWN_MEMBER.search(each.message) for each in complaints]
    names = {found[1].encode() for found in unknown if found}
    if not all(unknown):
        return False
    with (
        open(newer.home / "lib" / "modules", "rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as classes,
    ):
        return all(classes.find(struct.pack(">H", len(name)) + name) >= 0 for name in names)
