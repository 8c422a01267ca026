"""Classroom 50's autograder.py. It carries the course's files, so students cannot edit them."""

from twentyone.assignment.plan import load_plan
from twentyone.options import Options
from twentyone.scaffold.course import (
    PackedCourse,
    course_flags,
    pack_course,
    runtimes_for_reference,
)
from twentyone.scaffold.installation import installation
from twentyone.scaffold.writing import NewFile, Scaffold, fill


def autograder(options: Options, location: str | None) -> Scaffold:
    plan = load_plan(options)
    installed = installation(plan, location, "")
    course = PackedCourse({}, Options()) if installed.has_course else pack_course(plan)
    script = fill(
        "autograder.py",
        location=installed.location,
        flags=course_flags(course.options),
        languages=list(plan.assignment.languages),
        for_reference=[] if installed.has_course else runtimes_for_reference(plan.assignment),
        runtimes=fill("runtimes.sh").decode(),
        files=course.files,
    )
    wheel = ", and keep the wheel beside it" if installed.files else ""
    advice = [f"Make it the assignment's autograder in Classroom 50{wheel}.", *installed.advice]
    if not installed.has_course and any(case.hidden for case in plan.cases):
        advice.append("Warning: whoever can read this file can read the hidden cases in it.")
    return Scaffold(NewFile("autograder.py", script), advice, installed.files)
