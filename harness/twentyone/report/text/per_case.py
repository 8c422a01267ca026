"""Why one case fails, for the reports that list cases as tests."""

from twentyone.report.text.difference import format_difference
from twentyone.report.wording import VERDICTS, place_text
from twentyone.result import CaseResult, Result
from twentyone.text import one_line, printable

OUR_FAULTS = ("harness-error", "diagnosis-failed")  # the notes that leave a result without a score


def why_no_score(result: Result) -> str:
    reasons = [one_line(note["message"]) for note in result["notes"] if note["code"] in OUR_FAULTS]
    return " ".join(reasons) or "The grader could not judge this submission."


def case_summary(case: CaseResult) -> str:
    costless = " (advisory, so it costs nothing)" if case["advisory"] else ""
    return VERDICTS[case["verdict"]] + costless


def explain_case(result: Result, case: CaseResult) -> str:
    """The case's own difference, then the program's mistakes, which belong to no one case."""
    heading = f"{one_line(case['name'])}: {case_summary(case)}. {one_line(case['description'])}"
    sections = [heading.rstrip()]
    if case["hidden"] and not case["inputs"]:
        sections.append("This case is hidden, so its input and output are not shown.")
    sections.append(format_difference(case))
    if result["findings"] and not case["advisory"]:
        lines = ["Mistakes in the program as a whole:"]
        for finding in result["findings"]:
            lines.append(f"  {place_text(finding)}  {one_line(finding['message'])}")
            lines += [f"      {line}" for line in printable(finding["detail"]).splitlines()]
        sections.append("\n".join(lines))
    return "\n\n".join(filter(None, sections))
