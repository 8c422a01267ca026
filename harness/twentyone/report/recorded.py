"""Which scores are grades."""

from twentyone.result import Result


def is_left(result: Result) -> bool:
    """Whether it is left for a person. Its JSON still has a score of 0, which is no grade."""
    is_overridden = any(change["kind"] == "override" for change in result["adjustments"])
    return result["verdict"] == "no-program" and not is_overridden


def recorded_score(result: Result) -> float | None:
    return None if is_left(result) else result["score"]
