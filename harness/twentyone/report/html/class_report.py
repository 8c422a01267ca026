"""report.html: the whole class in one offline file.

The page's script draws it from lines of JSON: one for each submission, and one for each distinct
part (a finding, a rubric, a line of a transcript), which others refer to by its number. A part is
parsed only when it is shown.
"""

import json
from collections.abc import Hashable, Iterable, Iterator, Sequence
from operator import itemgetter
from urllib.parse import quote

from twentyone.report import class_wording
from twentyone.report.copies import copies_lines
from twentyone.report.html.pages import template
from twentyone.report.html.transcript import source_lines, transcript_lines
from twentyone.report.recorded import (
    earliest_failure,
    explains_the_score,
    grade_text,
    recorded_score,
    was_played,
    why_ungraded,
)
from twentyone.report.wording import (
    STATUSES,
    VERDICTS,
    cost_text,
    how_to_see,
    place_text,
    score_text,
)
from twentyone.result import ClassResult, ClassSummary, Finding, Row
from twentyone.text import inputs_text, printable

REMEMBERED_PARTS = 20_000  # Beyond that a part may be written twice, and memory stays flat.

_RULE = itemgetter("rule", "description", "earned", "points", "status")
_CASE = itemgetter("name", "verdict", "points", "hidden", "advisory")
_encode = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


def class_report(summary: ClassSummary, results: Iterable[ClassResult]) -> Iterator[str]:
    """The file's text, piece by piece, in a single pass over `results`."""
    return _page(summary, _records(summary, results), is_served=False)


def served_report(summary: ClassSummary, offline: str) -> str:
    """The same records, in a page that leads to where `review` takes decisions."""
    records = offline.partition('type="application/x-ndjson">')[2].partition("</script>")[0]
    return "".join(_page(summary, [records], is_served=True))


def _page(summary: ClassSummary, records: Iterable[str], is_served: bool) -> Iterator[str]:
    return template("report.html").generate(
        summary=summary, copies=copies_lines(summary), records=records, is_served=is_served
    )


class _Parts:
    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}
        self._total = 0
        self.unwritten: list[str] = []

    def number(self, part: Hashable) -> int:
        number = self._numbers.get(part)
        if number is None:
            if len(self._numbers) >= REMEMBERED_PARTS:
                self._numbers.clear()
            number = self._numbers[part] = self._total
            self._total += 1
            self.unwritten.append(_record(part))
        return number

    def numbers(self, parts: Iterable[Hashable]) -> int:
        """The number of the list of the parts' numbers."""
        return self.number(tuple(map(self.number, parts)))


def _records(summary: ClassSummary, results: Iterable[ClassResult]) -> Iterator[str]:
    """Parts are JSON arrays. The first object is about the class, and the rest are submissions."""
    yield _record(
        {
            "verdicts": VERDICTS,
            "statuses": STATUSES,
            "causes": summary["causes"],
            "changes": summary["changes"],
            "earlier": summary.get("earlier_changes", []),
        }
    )
    parts = _Parts()
    for result in results:
        submission = _record(_submission(result, parts))
        yield "".join([*parts.unwritten, submission])
        parts.unwritten.clear()


def _submission(result: ClassResult, parts: _Parts) -> dict[str, object]:
    students = result["students"]
    handles = (
        handle
        for student in students
        for handle in (student["username"], student["sid"], student["email"], student["lms_id"])
    )
    return {
        "id": result["id"],
        "name": "; ".join(student["name"] for student in students if student["name"]),
        "handles": list(dict.fromkeys(filter(None, handles))),
        "section": result.get("section", ""),
        "language": result["language"],
        "entry": result["entry"],
        "verdict": result["verdict"],
        "score": recorded_score(result),
        "max": result["max_score"],
        "ungraded": why_ungraded(result),
        "gradebook": _in_gradebook(result),
        "submitted": result["submitted_at"],
        "late": result["late"],
        "attempts": result["attempts"],
        "feedback": quote(result["feedback"], errors="surrogateescape"),
        "review": [note["message"] for note in result["review"]],
        "adjustments": [
            class_wording.adjustment_text(each, result) for each in result["adjustments"]
        ],
        "manual": result.get("manual", []),
        "comment": "\n".join(
            [result.get("comment", ""), *class_wording.line_comments(result)]
        ).strip(),
        "mending": parts.number(tuple(_mending(result))),
        "findings": [
            (finding["code"], finding["rule"], _finding(finding, result, parts))
            for finding in result["findings"]
        ],
        "notes": parts.number(tuple(note["message"] for note in result["notes"])),
        "rubric": parts.numbers(map(_RULE, result["rubric"] if explains_the_score(result) else ())),
        "cases": parts.numbers(map(_CASE, result["cases"] if was_played(result) else ())),
        "scoring": result["scoring"],
        "difference": _difference(result, parts),
    }


def _in_gradebook(result: ClassResult) -> str:
    """Empty where that is the score itself."""
    book = result.get("gradebook")
    if book and book["entered"]:
        return f"the gradebook keeps {grade_text(result)}"
    is_scaled = grade_text(result) != score_text(result)
    return f"{grade_text(result)} in the gradebook" if is_scaled else ""


def _mending(result: ClassResult) -> Iterator[str]:
    yield from filter(None, [class_wording.once_mended(result)])
    if result.get("complete") and result["findings"]:
        yield class_wording.COMPLETE


def _finding(finding: Finding, result: ClassResult, parts: _Parts) -> int:
    return parts.number(
        (
            finding["message"],
            place_text(finding),
            "" if result["verdict"] == "no-program" else cost_text(finding),
            finding["hidden"],
            tuple(source_lines(finding)),
            class_wording.evidence(finding),
            finding.get("advice", ""),
            (finding.get("mend") or "").expandtabs(4),
            (finding["detail"] or finding.get("error", "")).expandtabs(4),
            how_to_see(finding),
            finding["replay"],
            _transcript(finding["transcript"], parts),
        )
    )


def _difference(result: ClassResult, parts: _Parts) -> int | None:
    case = earliest_failure(result)
    if case is None or (difference := case["difference"]) is None:
        return None
    return parts.number(
        (
            case["name"],
            case["hidden"],
            inputs_text(difference["inputs"]),
            _transcript(difference["rows"], parts),
            difference["ending"],
            difference["stderr"].expandtabs(4),
        )
    )


def _transcript(rows: Sequence[Row], parts: _Parts) -> int:
    return parts.numbers(transcript_lines(rows))


def _record(value: object) -> str:
    """One line of JSON that cannot end the script element that holds it."""
    text = _encode(value)
    if "\\" in text.replace('\\"', "") or not text.isprintable():
        text = _encode(_printable(value))
    return text.replace("<", "\\u003c") + "\n"


def _printable(value: object) -> object:
    if isinstance(value, str):
        return printable(value)
    if isinstance(value, dict):
        return {key: _printable(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_printable(each) for each in value]
    return value
