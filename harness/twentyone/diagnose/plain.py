"""A difference that nothing explains. It is shown as it is, and no cause is claimed."""

import re

from twentyone.judging import Fault
from twentyone.result import Row
from twentyone.text import quote

UNEXPLAINED = "output-differs"


def is_wording(row: Row | None) -> bool:
    """Whether a difference may be of words alone, rather than of what happens."""
    if row is None or row["expected"] is None or row["actual"] is None:
        return False
    return re.findall(r"-?\d+", row["expected"]) == re.findall(r"-?\d+", row["actual"])


def plain_fault(row: Row | None, ending: str, rule: str, turn: int, offset: int) -> Fault:
    """`row` is the first line that differs. Without one, only the run's ending is wrong."""
    if row is None:
        message = ending or "The output differs from what is expected."
        return Fault(UNEXPLAINED, rule, message, turn, offset - 2)
    expected, actual = row["expected"], row["actual"]
    if expected is None:
        message = f"The output differs here: {quote(actual or '')} is not expected."
    elif actual is None:
        message = f"The output differs here: {quote(expected)} is missing. {ending}".strip()
        offset -= 1
    else:
        message = (
            f"The output differs here: you print {quote(actual)} "
            f"where {quote(expected)} is expected."
        )
    shape = re.sub(r"-?\d+", "0", f"{expected}|{actual}")
    return Fault(UNEXPLAINED, rule, message, turn, offset, key=shape, families=(("differs", 3),))
