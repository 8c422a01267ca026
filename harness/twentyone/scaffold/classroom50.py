"""Classroom 50's autograder.py. It carries the course's files, so students cannot edit them."""

from twentyone.assignment.plan import load_plan
from twentyone.options import Options
from twentyone.scaffold.course import course_flags, pack_course
from twentyone.scaffold.location import checked_location
from twentyone.scaffold.writing import NewFile, Scaffold, fill


def autograder(options: Options, location: str) -> Scaffold:
    plan = load_plan(options)
    course = pack_course(plan)
    script = fill(
        "autograder.py",
        location=checked_location(location),
        flags=course_flags(course.options),
        languages=list(plan.assignment.languages),
        runtimes=fill("runtimes.sh").decode(),
        files=course.files,
    )
    advice = ["Make it the assignment's autograder in Classroom 50."]
    if any(case.hidden for case in plan.cases):
        advice.append("Warning: whoever can read this file can read the hidden cases in it.")
    return Scaffold(NewFile("autograder.py", script), advice)
