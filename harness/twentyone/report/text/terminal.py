"""One result, for a student to read: the mistakes first."""

import textwrap
from collections.abc import Iterator

from twentyone.report.text.difference import format_difference, format_rows
from twentyone.report.text.style import Style
from twentyone.report.wording import (
    STATUSES,
    VERDICTS,
    cost_text,
    how_to_see,
    place_text,
    score_text,
)
from twentyone.result import Finding, Result
from twentyone.text import count, one_line, printable


def format_result(result: Result, style: Style = Style()) -> str:  # noqa: B008
    played = result["verdict"] not in ("error", "no-program", "build-error")
    sections = [[_headline(result, style)]]
    sections += [list(format_finding(finding, style)) for finding in result["findings"]]
    if played:
        sections.append(list(_unearned(result, style)))
        if result["verdict"] != "pass":
            sections += [list(_first_difference(result, style)), list(_rubric(result, style))]
        sections.append(list(_cases(result, style)))
    sections.append(list(_notes(result, style)))
    if played and result["verdict"] != "pass":
        sections.append([_headline(result, style)])
    return "\n\n".join("\n".join(section) for section in sections if section) + "\n"


def _wrap(text: str, style: Style, first: str = "", rest: str = "") -> list[str]:
    """Never inside quotes, where a line break would hide or fake a space."""
    pieces = one_line(text).split('"')
    pieces[1::2] = [piece.replace(" ", "\0") for piece in pieces[1::2]]
    lines = textwrap.wrap(
        '"'.join(pieces),
        style.width,
        initial_indent=first,
        subsequent_indent=rest,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [line.replace("\0", " ") for line in lines]


def _headline(result: Result, style: Style) -> str:
    verdict = result["verdict"]
    parts = [style.paint(VERDICTS[verdict], "green" if verdict == "pass" else "red")]
    if result["findings"] and verdict not in ("no-program", "build-error"):
        parts.append(count(len(result["findings"]), "mistake"))
    parts.append(style.paint(score_text(result), "bold"))
    return f"{style.paint(one_line(result['entry'] or result['id']), 'bold')}: {', '.join(parts)}"


def format_finding(finding: Finding, style: Style = Style()) -> Iterator[str]:  # noqa: B008
    place = place_text(finding)
    first, *rest = _wrap(finding["message"], style, f"{place}  " if place else "", "    ")
    yield style.paint(place, "bold") + first[len(place) :]
    yield from rest
    for line in finding["source"]:
        if line["line"] == finding["line"] and finding["code"] != "build-error":
            yield style.paint(f"    {line['line']} | {one_line(line['text'].strip())}", "dim")
    yield from (f"    {line}" for line in printable(finding["detail"]).splitlines())
    if finding["rule"] != "build":
        seeing = how_to_see(finding)
        yield f"    {seeing}{' ' * 8 * bool(seeing)}{style.paint(cost_text(finding), 'red')}"
    if finding["replay"]:
        yield style.paint(
            f"    Replay: {one_line(finding['replay'])}    # {finding['code']}", "dim"
        )


def _unearned(result: Result, style: Style) -> Iterator[str]:
    """What the findings' points leave unexplained of the score."""
    if unseen := [entry for entry in result["rubric"] if entry["status"] == "not-seen"]:
        names = ", ".join(entry["rule"] for entry in unseen)
        lost = sum(entry["points"] for entry in unseen)
        yield from _wrap(
            f"Until that is mended, these cannot be seen working (-{lost:g}): {names}",
            style,
            "",
            "    ",
        )


def _first_difference(result: Result, style: Style) -> Iterator[str]:
    failing = [case for case in result["cases"] if case["difference"] and not case["advisory"]]
    if failing:
        case = min(
            failing, key=lambda case: len(case["difference"]["inputs"]) if case["difference"] else 0
        )
        yield style.paint(f"First difference (case {one_line(case['name'])})", "bold")
        yield from (f"  {line}".rstrip() for line in format_difference(case, style).split("\n"))
    elif shown := next((finding for finding in result["findings"] if finding["transcript"]), None):
        yield style.paint(f"After typing {one_line(' '.join(shown['inputs']))}", "bold")
        yield from (f"  {line}" for line in format_rows(shown["transcript"][-20:], style))


def _rubric(result: Result, style: Style) -> Iterator[str]:
    if not result["rubric"]:
        return
    yield style.paint("Rubric", "bold")
    width = max(len(entry["rule"]) for entry in result["rubric"])
    for entry in result["rubric"]:
        points = f"{entry['earned']:g}/{entry['points']:g}"
        status = "" if entry["status"] == "held" else f"{STATUSES[entry['status']].upper()}: "
        line = one_line(f"  {entry['rule']:<{width}} {points:>6}  {status}{entry['description']}")
        yield style.paint(line, "red" if entry["earned"] < entry["points"] else "dim")


def _cases(result: Result, style: Style) -> Iterator[str]:
    cases = [case for case in result["cases"] if not case["advisory"]]
    passed = sum(case["verdict"] == "pass" for case in cases)
    yield (
        style.paint(f"Cases: {passed} of {len(cases)} pass", "bold")
        + f" ({count(result['games'], 'game')} played, sandbox: {result['sandbox']})"
    )
    for verdict, words in reversed(VERDICTS.items()):
        if names := [case["name"] for case in cases if case["verdict"] == verdict]:
            more = [f"and {len(names) - 40} more"] if len(names) > 40 else []
            first, *rest = _wrap(", ".join(names[:40] + more), style, f"  {words}: ", "    ")
            yield (
                style.paint(f"  {words}:", "green" if verdict == "pass" else "red")
                + first[len(words) + 3 :]
            )
            yield from rest


def _notes(result: Result, style: Style) -> Iterator[str]:
    for adjustment in result["adjustments"]:
        yield from _wrap(f"{adjustment['points']:+g}: {adjustment['reason']}", style, "", "    ")
    for note in result["notes"]:
        label = "Error: " if note["code"] == "harness-error" else "Note: "
        yield from _wrap(note["message"], style, label, "    ")
