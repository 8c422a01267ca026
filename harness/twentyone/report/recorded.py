"""What the reports read off a result: whether its score is a grade, and what there is to show."""

from twentyone.result import CaseResult, ClassResult, Result
from twentyone.text import listing


def is_overridden(result: Result) -> bool:
    return any(change["kind"] == "override" for change in result["adjustments"])


def is_left(result: Result) -> bool:
    """Whether it is left for a person. Its JSON still has a score of 0, which is no grade."""
    return result["verdict"] == "no-program" and not is_overridden(result)


def recorded_score(result: Result) -> float | None:
    return None if is_left(result) else result["score"]


def was_played(result: Result) -> bool:
    return result["verdict"] not in ("error", "no-program", "build-error")


def explains_the_score(result: Result) -> bool:
    """Whether to show the rubric."""
    if result["verdict"] == "build-error":  # The policy may grant what it earns once mended.
        return any(rule["earned"] for rule in result["rubric"])
    return was_played(result)


def earliest_failure(result: Result) -> CaseResult | None:
    """The case that parts from the reference after the least typing."""
    typed = [
        (len(case["difference"]["inputs"]), index)
        for index, case in enumerate(result["cases"])
        if case["difference"] and not case["advisory"]
    ]
    return result["cases"][min(typed)[1]] if typed else None


def unmarked(result: ClassResult) -> list[str]:
    """The manual items that its grade is waiting for."""
    if result["score"] is not None or result["verdict"] == "error":
        return []
    return [mark["item"] for mark in result.get("manual", ()) if mark["earned"] is None]


def why_ungraded(result: ClassResult) -> str:
    """Empty if it has a grade."""
    if is_left(result):
        return "the submission holds no program"
    if items := unmarked(result):
        return f"there is no mark yet for {listing(items)}"
    if result["score"] is None or result["max_score"] <= 0:
        return "the submission could not be scored"
    return ""


def grade_text(result: ClassResult) -> str:
    """The score as the student will see it in the gradebook."""
    book, score = result.get("gradebook"), recorded_score(result)
    if book and (entered := book["entered"]):
        return f"{entered}/{book['maximum']:g}" if entered[0].isdecimal() else entered
    if book and book["points"] is not None:
        return f"{book['points']:g}/{book['maximum']:g}"
    return "no score" if score is None else f"{score:g}/{result['max_score']:g}"
