"""One student's page: the mistakes first, and nothing that is hidden or another's."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from operator import itemgetter

from markupsafe import Markup

from twentyone.report.html.pages import template
from twentyone.report.html.transcript import source_lines, transcript_lines
from twentyone.report.recorded import earliest_failure, explains_the_score, grade_text, was_played
from twentyone.report.redact import for_student
from twentyone.result import ClassResult
from twentyone.text import inputs_text

_RULE = itemgetter("rule", "description", "status", "earned", "points")
_CASE = itemgetter("name", "description", "verdict", "hidden")


def feedback_page(result: ClassResult, title: str) -> str:
    shown = for_student(result)
    names = [student["name"] for student in shown["students"] if student["name"]]
    cases = [case for case in shown["cases"] if not case["advisory"]]
    by_case = shown["scoring"] == "cases"
    return template("feedback.html").render(
        result=shown,
        title=title,
        name="; ".join(names) or shown["id"],
        grade=grade_text(shown),
        played=was_played(shown),
        has_rubric=shown["rubric"] and explains_the_score(shown),
        passed=sum(case["verdict"] == "pass" for case in cases),
        earliest=earliest_failure(shown),
        rules=map(_RULE, shown["rubric"]),
        cases=[
            (*_CASE(case), inputs_text(case["inputs"]), case["points"] if by_case else None)
            for case in cases
        ],
        transcript_lines=transcript_lines,
        source_lines=source_lines,
        table_rows=_table_rows,
    )


def _table_rows(macro: str, rows: Iterable[tuple[Hashable, ...]]) -> Markup:
    return Markup("".join([_table_row(macro, fields) for fields in rows]))


@lru_cache(maxsize=4096)  # A class has the same few hundred rows over and over.
def _table_row(macro: str, fields: tuple[Hashable, ...]) -> str:
    return str(getattr(template("rows.html").module, macro)(*fields))
