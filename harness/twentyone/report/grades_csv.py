"""grades.csv: a row for each submission."""

import csv
import io
import re
from collections.abc import Iterable

from twentyone.report.recorded import recorded_score, unmarked
from twentyone.result import ClassResult
from twentyone.text import one_line

HEADER = "id,name,language,verdict,score,max_score,findings,adjustments,review\n"
# Also after a semicolon, at which spreadsheets in many countries begin a new cell.
_FORMULA_START = re.compile(r'(^|;)(?=[\s"]{0,99}[=+\-@].)', re.DOTALL)


def row(result: ClassResult) -> str:
    """With its line feed."""
    score = recorded_score(result)
    adjustments = (
        f"{change['kind']} {change['points']:+g} ({change['reason']})"
        for change in result["adjustments"]
    )
    waiting = (f"There is no mark yet for {item}." for item in unmarked(result))
    cells = (
        _cell([result["id"]]),
        _cell(who["name"] for who in result["students"]),
        result["language"] or "",
        result["verdict"],
        "" if score is None else f"{score:.10g}",
        f"{result['max_score']:.10g}",
        _cell(dict.fromkeys(finding["code"] for finding in result["findings"])),
        _cell(adjustments),
        _cell([*(note["message"] for note in result["review"]), *waiting]),
    )
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(cells)
    return line.getvalue()


def as_text(cell: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would take for a formula."""
    return _FORMULA_START.sub(r"\1'", cell)


def _cell(texts: Iterable[str]) -> str:
    return as_text("; ".join(one_line(text).strip() for text in texts if text))
