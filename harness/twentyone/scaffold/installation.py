"""What a generated job installs: the students' wheel, unless the instructor names another place."""

from collections.abc import Sequence
from typing import NamedTuple

from twentyone.assignment.plan import Plan
from twentyone.scaffold.course import course_flags
from twentyone.scaffold.location import checked_location
from twentyone.scaffold.student import is_student_wheel, student_wheel, what_is_left_out
from twentyone.scaffold.writing import NewFile

FULL_PACKAGE = (
    "Warning: the full package holds the reference, which students can read and hand in. "
    "Leave out --from and --action to install the build for students."
)


class Installation(NamedTuple):
    location: str  # for pip
    has_course: bool  # The assignment, the cases and the policy are built in.
    advice: Sequence[str]
    files: Sequence[NewFile] = ()


def installation(plan: Plan, location: str | None, folder: str) -> Installation:
    """Without a location the wheel is built, to be written into `folder`."""
    if location is None:
        wheel = student_wheel(plan)
        wheel = wheel._replace(name=f"{folder}/{wheel.name}".lstrip("/"))
        return Installation(f"./{wheel.name}", True, what_is_left_out(plan), [wheel])
    if not is_student_wheel(checked_location(location)):
        return Installation(location, False, [FULL_PACKAGE])
    unused = "That wheel has its own assignment, cases and policy, so the job does not name yours."
    return Installation(location, True, [unused] if course_flags(plan.options) else [])
