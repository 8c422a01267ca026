"""The pieces of one finding as text, for the whole report and for the single screen."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from twentyone.report.text.style import Style
from twentyone.report.wording import place_text
from twentyone.result import Finding, Part, SourceLine
from twentyone.text import clip, listing, one_line, printable, visible

INDENT = "    "
QUOTED = re.compile(r'"[^"]*"|`[^`]*`')


def wrap(text: str, style: Style, first: str = "", rest: str = "") -> list[str]:
    """Never inside quotes, where a line break would hide or fake a space."""
    lines = textwrap.wrap(
        QUOTED.sub(lambda quoted: quoted[0].replace(" ", "\0"), one_line(text)),
        style.width,
        initial_indent=first,
        subsequent_indent=rest,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [line.replace("\0", " ") for line in lines]


def message_lines(finding: Finding, style: Style) -> list[str]:
    place = place_text(finding)
    first, *rest = wrap(finding["message"], style, f"{place}  " if place else "", INDENT) or [place]
    return [style.paint(place, "bold") + first[len(place) :], *rest]


def source_lines(finding: Finding, style: Style, most: int = 12) -> list[str]:
    """The line to edit and those that the evidence speaks of: the nearest, if there are many."""
    at = finding["line"] or 0
    shown = [
        line
        for line in finding["source"]
        if line["line"] == at or (finding.get("proof") and line["text"].strip())
    ]
    nearest = sorted(shown, key=lambda line: abs(line["line"] - at))[:most]
    shown = sorted(nearest, key=lambda line: line["line"])
    margin = min((len(line["text"]) - len(line["text"].lstrip()) for line in shown), default=0)
    digits = max((len(str(line["line"])) for line in shown), default=0)
    lines = []
    for line in shown:
        is_own = line["line"] == at
        gutter = f"  {'>' if is_own and len(shown) > 1 else ' '} {line['line']:>{digits}} | "
        mark = finding.get("mark") if is_own else None
        text, carets = _marked(line, margin, mark, style.width - len(gutter))
        lines.append(style.paint(gutter, "dim") + (text if is_own else style.paint(text, "dim")))
        if carets:
            bar = style.paint("| ".rjust(len(gutter)), "dim")
            lines.append(bar + style.paint(carets, "bold red"))
    return lines


def _marked(
    line: SourceLine, margin: int, mark: Sequence[int] | None, room: int
) -> tuple[str, str]:
    """The line as it fits in `room` columns, and the carets that go under its mark."""
    from rich.cells import cell_len

    def shown(text: str) -> str:
        return visible(text.replace("\t", INDENT))

    text, room = line["text"], max(room, 20)
    if mark is None or mark[0] > len(text):
        return clip(shown(text[margin:]).rstrip(), room), ""
    start, end = mark
    before, marked = shown(text[min(margin, start) : start]), shown(text[start:end])
    if len(before + marked) > room - 4 and len(before) > room // 2:
        before = f"...{before[3 - room // 2 :]}"
    whole = (before + marked + shown(text[end:])).rstrip()
    carets = " " * cell_len(before) + "^" * max(cell_len(marked), 1)
    return clip(whole, room), carets[:room]


def detail_lines(finding: Finding, style: Style) -> Iterator[str]:
    """A compiler's indented lines keep their columns."""
    for line in printable(finding["detail"]).splitlines():
        is_kept = line.startswith(" ") or len(INDENT + line) <= style.width
        yield from [INDENT + line] if is_kept else wrap(line, style, INDENT, INDENT)


def error_lines(finding: Finding, style: Style) -> list[str]:
    """The words that the student's own compiler or run will show, unless they stand already."""
    error = finding.get("error", "")
    if error in finding["message"] or error in finding["detail"]:
        return []
    lines = wrap(f"The error message is: {error}", style, INDENT, INDENT)
    return [style.paint(line, "dim") for line in lines]


def advice_lines(finding: Finding, style: Style) -> list[str]:
    lines = wrap(finding.get("advice", ""), style, INDENT, INDENT)
    return [style.paint(line, "green") for line in lines]


def other_places(finding: Finding, style: Style) -> list[str]:
    def name(file: str, line: int) -> str:
        return f"line {line}" if file == finding["file"] else f"{file}:{line}"

    sentences = []
    if finding.get("proof") == "traced":
        sentences.append(f"Line {finding['line']} is the likeliest place, but it is not certain.")
    shown_at = finding.get("shown_at")
    if shown_at and (shown_at["file"], shown_at["line"]) != (finding["file"], finding["line"]):
        sentences.append(f"It shows at {name(**shown_at)}.")
    if copies := [name(**place) for place in finding.get("also", [])]:
        sentences.append(f"The same mistake is at {listing(copies)}.")
    return wrap(" ".join(sentences), style, INDENT, INDENT)


def mend_lines(finding: Finding, style: Style) -> list[str]:
    """Only an instructor's result has the edit."""
    diff = printable((finding.get("mend") or "").replace("\t", INDENT)).splitlines()
    looks = {"+": "green", "-": "red"}
    lines = [style.paint(f"{INDENT}  {line}", looks.get(line[:1], "dim")) for line in diff]
    return [f"{INDENT}The edit that mends it (not shown to students):", *lines] if lines else []


def sample_lines(part: Part, style: Style) -> list[str]:
    return [
        INDENT + (one_line(line) or style.paint("(blank line)", "dim")) for line in part["sample"]
    ]
