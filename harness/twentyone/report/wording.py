"""The words that every report uses for the parts of a result."""

from twentyone.report.recorded import recorded_score
from twentyone.result import Finding, Result, Verdict
from twentyone.text import inputs_text, one_line

VERDICTS: dict[Verdict, str] = {
    "pass": "passed",
    "wrong-output": "wrong output",
    "crash": "crashed",
    "timeout": "ran out of time",
    "output-limit": "printed too much",
    "memory-limit": "used too much memory",
    "build-error": "did not compile",
    "no-program": "no program",
    "error": "not checked",
}
STATUSES = {
    "held": "ok",
    "broken": "broken",
    "not-seen": "never seen working",
    "not-tested": "not tested",
    "credited": "credited, though out of reach",
    "waived": "waived",
}


def score_text(result: Result) -> str:
    score = recorded_score(result)
    return "no score" if score is None else f"{score:g}/{result['max_score']:g}"


def place_text(finding: Finding) -> str:
    return one_line(finding["file"] or "") + (f":{finding['line']}" if finding["line"] else "")


def cost_text(finding: Finding) -> str:
    if finding["waived"]:
        return f"{finding['rule']}, waived"
    return finding["rule"] + (f", -{finding['points']:g}" if finding["points"] else "")


def how_to_see(finding: Finding) -> str:
    """Empty where there is nothing to run."""
    if not finding["replay"]:
        return ""
    typed = one_line(inputs_text(finding["inputs"]))
    if finding["draws"]:
        return "It shows only with other random draws; to see it, use the replay command."
    return f"To see it, type: {typed}" if typed else "To see it, start the program."
