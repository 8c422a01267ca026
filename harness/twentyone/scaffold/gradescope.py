"""The zip that an instructor uploads to Gradescope."""

import json
from pathlib import Path

from twentyone.assignment.plan import load_plan
from twentyone.assignment.policy import load_private
from twentyone.errors import InputError
from twentyone.model import Private
from twentyone.options import Options
from twentyone.report.platforms.gradescope import format_not_graded
from twentyone.scaffold.course import pack_course, runtimes_for_reference
from twentyone.scaffold.policy import new_seed
from twentyone.scaffold.wheel import own_wheel, zipped
from twentyone.scaffold.writing import NewFile, Scaffold, fill
from twentyone.text import shell_word

UNFINISHED = "The grader stopped before it had a result."


def bundle(options: Options, private_file: str | None, points: float | None) -> Scaffold:
    if points is not None and not 0.01 <= points <= 1e6:
        raise InputError(f"--points is {points:g}. Give a number from 0.01 to 1000000.")
    private = load_private(Path(private_file)) if private_file else Private()
    given_seed = options.seed or private.seed
    seed = given_seed or new_seed()
    plan = load_plan(options._replace(seed=seed), secret_games=True)
    course = pack_course(plan)
    settings = {
        "assignment": course.options.assignment,
        "cases": course.options.cases,
        "policy": course.options.policy,
        "seed": seed,
        "points": points,
    }
    wheel_name, wheel = own_wheel()
    languages = sorted({*plan.assignment.languages, *runtimes_for_reference(plan.assignment)})
    files = {
        "setup.sh": fill("setup.sh", wheel=wheel_name, languages=languages),
        "runtimes.sh": fill("runtimes.sh"),
        "run_autograder": fill("run_autograder"),
        "settings.json": json.dumps(settings, indent=1).encode(),
        "not-graded.json": format_not_graded(UNFINISHED).encode(),
        wheel_name: wheel,
        **course.files,
    }
    advice = ["Upload it as the assignment's autograder. It holds the seed: keep it from students."]
    if not given_seed:
        advice.append(f"For the same scores from check and grade, add --seed {shell_word(seed)}")
    by_student = (private.extensions, private.overrides, private.adjustments, private.entries)
    if plan.policy.late or any(by_student):
        advice.append(
            "Late penalties, extensions, overrides, adjustments and entries apply only in grade."
        )
    return Scaffold(NewFile("autograder.zip", zipped(files), secret=True), advice)
