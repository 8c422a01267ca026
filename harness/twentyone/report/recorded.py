"""Which scores are grades."""

from twentyone.result import Result


def recorded_score(result: Result) -> float | None:
    """None for what is left for a person, though the JSON gives 0 where there is no program."""
    is_overridden = any(change["kind"] == "override" for change in result["adjustments"])
    return None if result["verdict"] == "no-program" and not is_overridden else result["score"]
