"""What a student may see of a result."""

import copy
from typing import TypeVar

from twentyone.result import Result

AnyResult = TypeVar("AnyResult", bound=Result)
# The reasons for these come from the instructor's private file.
PRIVATE_REASONS = {
    "override": "Your instructor set this score.",
    "adjustment": "Your instructor adjusted the score.",
    "extension": "You have an extension.",
}


def for_student(result: AnyResult) -> AnyResult:
    """No edit; of a hidden case its verdict; of what only that shows, the rule and points."""
    shown = copy.copy(result)
    shown["review"] = []
    shown["adjustments"] = [
        {**entry, "reason": PRIVATE_REASONS.get(entry["kind"], entry["reason"])}
        for entry in result["adjustments"]
    ]
    shown["cases"] = [copy.copy(case) for case in result["cases"]]
    shown["findings"] = [copy.copy(finding) for finding in result["findings"]]
    for number, case in enumerate((case for case in shown["cases"] if case["hidden"]), 1):
        case.update(
            {"name": f"hidden-{number}", "description": "", "inputs": [], "difference": None}
        )
    for finding in shown["findings"]:
        finding["mend"] = None
        if finding["hidden"]:
            finding.update(
                {
                    "code": "hidden-case",
                    "message": f"A hidden case shows a mistake under the rule {finding['rule']}.",
                    "file": result["entry"],
                    "line": None,
                    "inputs": [],
                    "draws": 0,
                    "replay": "",
                    "detail": "",
                    "source": [],
                    "transcript": [],
                    "shown_at": None,
                    "also": [],
                    "advice": "",
                    "mark": None,
                    "error": "",
                    "part": "",
                }
            )
    # Several blanked findings under one rule would all say the same.
    rules = [finding["rule"] if finding["hidden"] else None for finding in shown["findings"]]
    shown["findings"] = [
        finding
        for index, finding in enumerate(shown["findings"])
        if not finding["hidden"] or finding["points"] or rules.index(finding["rule"]) == index
    ]
    return shown
