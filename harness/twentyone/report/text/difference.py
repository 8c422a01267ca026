"""A difference as text: expected beside actual, or above it where the window is narrow."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from twentyone.report.text.style import Style
from twentyone.result import CaseResult, Row
from twentyone.text import count, inputs_text, one_line, printable, visible

SIGNS = {"same": " ", "changed": "!", "missing": "-", "extra": "+"}
SPACE = "\N{MIDDLE DOT}"


class _Cell(NamedTuple):
    text: str
    painted: str
    carets: str


def _cell(line: str | None, marks: Sequence[Sequence[int]], differs: bool, style: Style) -> _Cell:
    if not differs:
        return _Cell(one_line(line or ""), style.paint(one_line(line or ""), "dim"), "")
    if not line:
        text = "(nothing)" if line is None else "(blank line)"
        return _Cell(text, style.paint(text, "yellow"), "")
    text = painted = carets = ""
    edges = len(line) - len(line.lstrip(" ")), len(line.rstrip(" "))
    for index, character in enumerate(line):
        marked = any(start <= index < end for start, end in marks)
        is_overlooked = character == " " and (marked or not edges[0] <= index < edges[1])
        shown = SPACE if is_overlooked else visible(character)
        text += shown
        painted += style.paint(shown, "bold reverse") if marked else shown
        carets += ("^" if marked else " ") * len(shown)
    return _Cell(text, painted, carets.rstrip())


def format_rows(rows: Sequence[Row], style: Style) -> Iterator[str]:
    cells = [
        (
            _cell(row["expected"], row["expected_marks"], row["kind"] != "same", style),
            _cell(row["actual"], row["actual_marks"], row["kind"] != "same", style),
        )
        for row in rows
    ]
    lines = [pair for row, pair in zip(rows, cells, strict=True) if row["kind"] in SIGNS]
    left, right = (max([8, *(len(pair[side].text) for pair in lines)]) for side in (0, 1))
    beside = left + right + 9 <= style.width
    if beside:
        yield style.paint(f"  {'expected':<{left}} | yours", "bold")
    for row, (expected, actual) in zip(rows, cells, strict=True):
        sign = SIGNS.get(row["kind"])
        if sign is None:
            said = one_line(row["expected"] or "")
            yield style.paint(
                f"  [you type {said}]" if row["kind"] == "input" else f"  [{said}]", "dim"
            )
        elif beside:
            gap = " " * (left - len(expected.text))
            yield f"{style.paint(sign, 'red')} {expected.painted}{gap} | {actual.painted}".rstrip()
            if expected.carets or actual.carets:
                yield style.paint(f"  {expected.carets:<{left}} | {actual.carets}".rstrip(), "red")
        elif row["kind"] == "same":
            yield f"{'':12}{expected.painted}".rstrip()
        else:
            for label, cell in (("expected:", expected), ("yours:", actual)):
                yield f"{style.paint(sign, 'red')} {label:<10}{cell.painted}"
                if cell.carets:
                    yield style.paint(f"{'':12}{cell.carets}", "red")


def rows_with_legend(rows: Sequence[Row], style: Style) -> list[str]:
    lines = list(format_rows(rows, style))
    if any(SPACE in line for line in lines):
        lines.append(style.paint(f"  ({SPACE} is a space)", "dim"))
    return lines


def format_difference(case: CaseResult, style: Style = Style()) -> str:  # noqa: B008
    """Why one case fails. Empty if it passes, was never played, or is hidden."""
    difference = case["difference"]
    if difference is None:
        return ""
    typed = one_line(inputs_text(difference["inputs"]))
    typed = typed if len(typed) <= 400 else f"... {typed[-400:]}"
    where = f"in {one_line(difference['scene'])}, " if difference["scene"] else ""
    lines = [f"This is {where}{f'after typing: {typed}' if typed else 'before any input.'}", ""]
    lines += rows_with_legend(difference["rows"], style)
    if difference["repeats"]:
        lines.append(
            f"The same line is wrong {count(difference['repeats'], 'more time')} in this case."
        )
    if difference["ending"]:
        lines.append(one_line(difference["ending"]))
    if difference["stderr"].strip():
        lines.append("Standard error, which is not compared:")
        lines += [f"  {line}" for line in printable(difference["stderr"]).splitlines()[:8]]
    return "\n".join(lines)
