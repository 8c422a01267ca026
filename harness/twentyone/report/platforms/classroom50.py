"""Classroom 50's result.json."""

import json
from collections.abc import Mapping
from datetime import datetime, timezone

from twentyone.errors import HarnessError
from twentyone.report.platforms.scored import Part, scored_parts
from twentyone.report.recorded import is_left
from twentyone.report.text.per_case import why_no_score
from twentyone.result import Result

LEFT = "NOT GRADED: this score is a placeholder, and the log says what to send"


def format_classroom50(result: Result, variables: Mapping[str, str]) -> str:
    """The format cannot say "no score", so a result without one is an error and no report."""
    score, most = result["score"], result["max_score"]
    if score is None:
        raise HarnessError(f"There is no score to record. {why_no_score(result)}")
    possible = max(1, int(most + 0.5))
    # Only whole numbers are allowed, and rounding must not turn a loss into full marks.
    earned = possible if score >= most else min(int(score + 0.5), possible - 1)
    parts = scored_parts(result, earned, possible)
    if is_left(result):
        parts = [Part(LEFT, False, earned, possible, "")]
    document = {
        "schema": "classroom50/result/v1",
        "classroom": variables.get("CLASSROOM", ""),
        "assignment": variables.get("ASSIGNMENT", ""),
        "submission": variables.get("SUBMISSION_TAG", ""),
        "commit": variables.get("COMMIT_URL", ""),
        "release": variables.get("RELEASE_URL", ""),
        "review": variables.get("REVIEW_URL") or variables.get("COMMIT_URL", ""),
        "datetime": datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "score": earned,
        "max-score": possible,
        "tests": [
            {
                "test-name": part.name,
                "passed": part.passed,
                "score": part.earned,
                "max-score": part.possible,
            }
            for part in parts
        ],
    }
    return json.dumps(document, indent=1) + "\n"
