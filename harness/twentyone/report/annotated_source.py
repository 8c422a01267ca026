"""A student's own source, with their feedback in it as comments."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Mapping

from tree_sitter import Node

from twentyone.report.plain_feedback import feedback_lines
from twentyone.report.recorded import grade_text
from twentyone.report.redact import for_student
from twentyone.result import ClassResult
from twentyone.submission.syntax import parse
from twentyone.text import clip, printable

_SPANNING = ("string", "string_literal", "block_comment")  # A comment cannot stand inside these.


def annotated(result: ClassResult, title: str, sources: Mapping[str, str]) -> dict[str, str]:
    """The entry, and other files that have findings. Every line keeps its number and meaning."""
    shown = for_student(result)
    marks: defaultdict[str, defaultdict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for number, finding in enumerate(shown["findings"], 1):
        if finding["file"] and finding["line"]:
            marks[finding["file"]][finding["line"]].append(f"{number}. {finding['message']}")
        for place in finding["also"]:
            marks[place["file"]][place["line"]].append(f"{number}. The same mistake.")
    for comment in shown.get("line_comments", ()):
        lines = sources.get(comment["file"], "").split("\n")
        if is_in_place(comment["line"], comment["code"], lines):
            marks[comment["file"]][comment["line"]].append(comment["text"])
    files = {}
    for path, text in sources.items():
        if path == shown["entry"] or path in marks:
            pointer = f"{grade_text(shown)}. Your feedback is at the end of this file."
            marked = _with_marks(text, path, marks[path], pointer)
            files[path] = f"{marked}\n\n\n{as_comments(result, title, path)}"
    return files


def is_in_place(line: int, code: str, lines: list[str]) -> bool:
    """Whether a comment's line still holds its code. A resubmission may have changed that."""
    return lines[line - 1 : line] == [code]


def as_comments(result: ClassResult, title: str, path: str) -> str:
    lines = ["=" * 30 + " FEEDBACK " + "=" * 30]
    for line in "\n".join(feedback_lines(result, title)).rstrip().split("\n"):
        lines += textwrap.wrap(line, 96, subsequent_indent="   ", break_on_hyphens=False) or [""]
    return "".join(f"{_comment(line, path)}\n" for line in lines)


def _with_marks(text: str, path: str, marks: Mapping[int, list[str]], pointer: str) -> str:
    lines = text.rstrip("\n").split("\n")
    root = parse(text, "java" if path.lower().endswith(".java") else "python")
    first = next((at for at in range(len(lines)) if _takes_a_comment(root, lines, at)), None)
    marked = []
    for at, line in enumerate(lines):
        said = [pointer] * (at == first) + marks.get(at + 1, [])
        if said and _takes_a_comment(root, lines, at):
            sentences = " ".join(printable(clip(each, 200)).replace("\n", " ") for each in said)
            line += "  " + _comment(f"<-- {sentences}", path)
        marked.append(line)
    return "\n".join(marked)


def _takes_a_comment(root: Node, lines: list[str], at: int) -> bool:
    if lines[at].endswith("\\") or lines[at].startswith("#!"):
        return False
    end = len(lines[at].encode("utf-8", "replace"))
    node = root.descendant_for_point_range((at, end), (at + 1, 0))
    while node and node.type not in _SPANNING:
        node = node.parent
    return node is None


def _comment(text: str, path: str) -> str:
    if not path.lower().endswith(".java"):
        return f"# {text}".rstrip()
    # javac reads \u as an escape even in a comment, unless its backslash is doubled.
    return "// " + re.sub(r"\\+(?=u)", lambda found: found[0] * 2, text).rstrip()
