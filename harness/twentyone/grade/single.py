"""Checks one submission where it lies."""

import os
from pathlib import Path

from twentyone.grade.assess import Assessor
from twentyone.grade.choice import program_in
from twentyone.grade.plan import Plan
from twentyone.options import Location, Options
from twentyone.report.redact import for_student
from twentyone.result import Note, Result
from twentyone.run.history import History
from twentyone.run.sandbox import choose_sandbox
from twentyone.score import apply_points, flag_a_zero
from twentyone.submission.surroundings import with_neighbours, without_private
from twentyone.submission.uploads import read_upload
from twentyone.text import shell_word


def check_path(
    location: Location, options: Options, entry: str | None, show_hidden: bool
) -> Result:
    # Whoever gives a seed of their own is recording a grade, and wants the games kept secret.
    plan = Plan(options, secret_games=options.seed is not None and options.explore is None)
    path, limits = Path(location), plan.assignment.limits
    upload = read_upload(path, limits, plan.provided_names())
    upload = with_neighbours(upload, path, limits)
    upload = without_private(upload, path, plan.private_paths(), plan.assignment)
    sandbox = choose_sandbox(options.sandbox, [path, *plan.private_paths()])
    assessor = Assessor(plan, sandbox, _replay_command(path, options, entry))
    result = assessor.assess(upload.id, program_in(upload, entry, plan, sandbox), History([], []))
    apply_points(result, plan)
    flag_a_zero(result)
    if options.input is not None or options.case:
        message = "Only the chosen inputs were tried, so this is not the whole score."
        result["notes"].append(Note(code="partial-check", message=message))
    if sandbox.kind == "none" and result["entry"]:
        message = "The program ran without a sandbox. Check only code that you trust."
        result["notes"].append(Note(code="no-sandbox", message=message))
    return result if show_hidden else for_student(result)


def _replay_command(path: Path, options: Options, entry: str | None) -> str:
    words = ["twentyone", "check"]
    if str(path) != ".":
        words.append(os.path.join(".", path) if str(path).startswith("-") else str(path))
    flags = {
        "--entry": entry,
        "--assignment": options.assignment,
        "--policy": options.policy,
        "--whitespace": options.whitespace,
        "--python": options.python,
        "--jdk": options.jdk,
    }
    words += [word for flag, value in flags.items() if value for word in (flag, str(value))]
    return " ".join(map(shell_word, words))
