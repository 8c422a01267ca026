"""One student's page: the mistakes first, and nothing that is hidden or another's."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from twentyone.report.pages import template
from twentyone.report.redact import for_student
from twentyone.report.transcript import Line, earliest_failure, transcript_lines
from twentyone.result import ClassResult, Row


def feedback_page(result: ClassResult, title: str) -> str:
    shown = for_student(result)
    names = [student["name"] for student in shown["students"] if student["name"]]
    return template("feedback.html").render(
        result=shown,
        title=title,
        name=", ".join(names) or shown["id"],
        played=shown["verdict"] not in ("error", "no-program", "build-error"),
        earliest=earliest_failure(shown),
        table_rows=_table_rows,
    )


def _table_rows(rows: Sequence[Row]) -> Markup:
    return Markup("\n".join(map(_table_row, transcript_lines(rows))))


@lru_cache(maxsize=4096)  # A class prints the same few hundred lines over and over.
def _table_row(line: Line) -> str:
    return template("transcript_row.html").render(line=line)
