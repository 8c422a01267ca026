"""A student's feedback where a page cannot go: as lines of text, and in a gradebook's cell."""

import html
import re
import textwrap
from collections.abc import Iterator

from twentyone.report import class_wording, wording
from twentyone.report.recorded import explains_the_score, grade_text, recorded_score
from twentyone.report.redact import for_student
from twentyone.result import ClassResult
from twentyone.text import printable

_FORMULA_AFTER_SEMICOLON = re.compile(r'(;[\s"]*)([=+\-@]+)')


def feedback_lines(result: ClassResult, title: str, in_full: bool = True) -> list[str]:
    pieces = _pieces(for_student(result), title, in_full)
    return printable("\n".join(pieces).expandtabs(4)).split("\n")


def _pieces(shown: ClassResult, title: str, in_full: bool) -> Iterator[str]:
    yield f"{title}: {grade_text(shown)} ({wording.VERDICTS[shown['verdict']]})"
    yield from filter(None, [class_wording.about_the_score(shown), shown["comment"]])
    yield from class_wording.line_comments(shown)
    for number, finding in enumerate(shown["findings"], 1):
        cost = f" ({wording.cost_text(finding)})" if shown["verdict"] != "no-program" else ""
        place = f"{wording.place_text(finding)}: " if finding["file"] else ""
        if in_full:
            yield ""
        yield f"{number}. {place}{finding['message']}{cost}"
        if in_full:
            more = [finding["detail"], class_wording.evidence(finding), finding["advice"]]
            more.append(finding["replay"] if finding["draws"] else wording.how_to_see(finding))
            yield from (textwrap.indent(text, "   ") for text in more if text)
    if in_full:
        yield ""
    if recorded_score(shown) is not None and explains_the_score(shown):
        for rule in shown["rubric"]:
            if rule["status"] == "not-seen":
                yield f"{rule['rule']}: 0/{rule['points']:g}, {wording.STATUSES['not-seen']}"
    if shown["scoring"] == "cases" and shown["verdict"] != "no-program":
        verdicts = [case["verdict"] for case in shown["cases"] if not case["advisory"]]
        yield f"{verdicts.count('pass')} of {len(verdicts)} cases pass."
    for mark in shown["manual"]:
        if mark["earned"] is not None:
            yield f"{mark['item']}: {mark['earned']:g}/{mark['points']:g}"
    yield from (class_wording.adjustment_text(each, shown) for each in shown["adjustments"])
    if in_full:
        yield from (f"Note: {note['message']}" for note in shown["notes"])


def comment_html(result: ClassResult, title: str) -> str:
    """One line of ASCII, which any export's encoding can hold."""
    lines = feedback_lines(result, title, in_full=False)
    text = "<br>".join(html.escape(line, quote=False) for line in lines if line.strip())
    text = text.encode("ascii", "xmlcharrefreplace").decode()
    # A spreadsheet may begin a new cell at a semicolon, and would run a formula there.
    while _FORMULA_AFTER_SEMICOLON.search(text):
        text = _FORMULA_AFTER_SEMICOLON.sub(
            lambda found: found[1] + "".join(f"&#{ord(sign)};" for sign in found[2]), text
        )
    return text
