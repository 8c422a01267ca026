"""Gradescope's results.json."""

import json

from twentyone.report.platforms.scored import scored_parts
from twentyone.report.recorded import is_left
from twentyone.report.text.per_case import why_no_score
from twentyone.report.text.terminal import format_result
from twentyone.result import Result
from twentyone.text import one_line

# Gradescope's default for the top-level output would render a student's HTML.
PRESENTATION = {
    "output_format": "text",
    "test_output_format": "text",
    "test_name_format": "text",
    "visibility": "visible",
    "stdout_visibility": "hidden",
}
NOT_GRADED = (
    "NOT GRADED. The grader failed, which says nothing about your program. Any score shown here "
    "is a placeholder. Submit again, and tell your instructor if this message comes back."
)
LEFT = (
    "NOT GRADED. No program could be graded, for the reason below. Any score shown here is a "
    "placeholder. Mend that and submit again, or ask your instructor to look."
)


def format_gradescope(result: Result, points: float | None = None) -> str:
    """`points` is what full marks are worth on Gradescope, where that is not our maximum."""
    score, most = result["score"], result["max_score"]
    if score is None:
        return format_not_graded(why_no_score(result))
    if is_left(result):
        return format_not_graded(one_line(result["findings"][0]["message"]), LEFT)
    points = points or most
    hundredths = round(100 * points * score / most)
    output = format_result(result)
    if points != most:
        output = f"{score:g}/{most:g} counts as {hundredths / 100:g}/{points:g} here.\n\n{output}"
    tests = [
        {
            "name": part.name,
            "score": part.earned / 100,
            "max_score": part.possible / 100,
            "status": "passed" if part.passed else "failed",
            "output": part.explanation,
        }
        for part in scored_parts(result, hundredths, round(100 * points))
    ]
    facts = {"graded": True, "verdict": result["verdict"], "score": score, "max_score": most}
    return _document(hundredths / 100, output, tests, facts)


def format_not_graded(reason: str, heading: str = NOT_GRADED) -> str:
    """Gradescope has no empty score. A hidden test keeps the stand-in from showing as a total."""
    test = {"name": "NOT GRADED", "status": "failed", "visibility": "hidden", "output": reason}
    return _document(0, f"{heading}\n\n{reason}\n", [test], {"graded": False})


def _document(score: float, output: str, tests: object, facts: object) -> str:
    document = {"score": score, "output": output, "tests": tests, "extra_data": facts}
    return json.dumps(document | PRESENTATION, indent=1) + "\n"
