"""Checks one submission where it lies."""

import os
from pathlib import Path

from twentyone.assignment.bundled import for_instructors, is_built_in
from twentyone.assignment.plan import Plan, load_plan
from twentyone.diagnose.outcome import BUILD_RULE
from twentyone.diagnose.replaying import placed_as_in
from twentyone.diagnose.text import TEXT_RULES
from twentyone.diagnose.unfinished import parts_of_blank
from twentyone.model import NoProgram, Program
from twentyone.options import Location, Options
from twentyone.pipeline import Assessment, assess
from twentyone.play.choice import program_in
from twentyone.report.redact import for_student
from twentyone.result import Note, Result
from twentyone.run.reference.player import stop_players
from twentyone.run.sandbox import Sandbox, choose_sandbox
from twentyone.score import result_for
from twentyone.submission.surroundings import with_neighbours, without_private
from twentyone.submission.uploads import read_upload
from twentyone.text import count, shell_word


def check_path(
    location: Location, options: Options, entry: str | None = None, show_hidden: bool = False
) -> Result:
    try:
        return _checked(location, options, entry, show_hidden)
    finally:
        stop_players()


def _checked(location: Location, options: Options, entry: str | None, show_hidden: bool) -> Result:
    if show_hidden:
        for_instructors("--show-hidden")
    # Whoever gives a seed of their own is recording a grade, and wants the games kept secret.
    plan = load_plan(options, secret_games=options.seed is not None and options.explore is None)
    path, limits = Path(location), plan.assignment.limits
    upload = read_upload(path, limits, plan.provided_names())
    upload = with_neighbours(upload, path, limits)
    upload = without_private(upload, path, plan.private_paths(), plan.assignment)
    sandbox = choose_sandbox(options.sandbox, [path, *plan.private_paths()])
    program = program_in(upload, entry, plan, sandbox)
    assessment = assess(program, plan, sandbox, command=_replay_command(path, options, entry))
    if options.input is not None:
        assessment = _with_lines_to_edit(assessment, program, options, sandbox)
    if assessment.verdict == "no-program":
        assessment = assessment._replace(parts=parts_of_blank(upload, plan))
    notes = _fewer_games(plan)
    if options.is_partial:
        message = "Only the chosen inputs were tried, so this is not the whole score."
        notes.append(Note(code="partial-check", message=message))
    if sandbox.kind == "none" and assessment.entry:
        message = "The program ran without a sandbox. Check only code that you trust."
        notes.append(Note(code="no-sandbox", message=message))
    flags = _flags(upload.id, program, assessment, plan) if show_hidden else []
    result = result_for(upload.id, assessment.noting(notes, flags), plan, sandbox.kind)
    return result if show_hidden else for_student(result)


def _fewer_games(plan: Plan) -> list[Note]:
    asked, made = plan.options.explore or 0, sum(case.generated for case in plan.cases)
    if made >= asked:
        return []
    reason = "Mixing the cases' inputs gave no others."
    if is_built_in(plan.assignment.folder):
        reason = "This build has no solution in it, and knows the right output for no others."
    message = f"--explore added {count(made, 'game')}, not {asked}. {reason}"
    return [Note(code="fewer-games", message=message)]


def _with_lines_to_edit(
    replayed: Assessment, program: Program | NoProgram, options: Options, sandbox: Sandbox
) -> Assessment:
    if all(each["rule"] in (*TEXT_RULES, BUILD_RULE) for each in replayed.mistakes):
        return replayed
    plan = load_plan(options._replace(input=None, draws=0), secret_games=False)
    whole = assess(program, plan, sandbox).mistakes if plan.sweep or plan.assignment.general else []
    return replayed._replace(mistakes=[placed_as_in(whole, each) for each in replayed.mistakes])


def _flags(
    name: str, program: Program | NoProgram, assessment: Assessment, plan: Plan
) -> list[Note]:
    """What `grade` would add for this submission. A student's check has no use for them."""
    from twentyone.flags import near_copy, needing_a_look
    from twentyone.flags.fingerprints import load_fingerprints

    if isinstance(program, NoProgram):
        return []
    known = load_fingerprints(plan.assignment.folder)
    return [*near_copy(program, name, known), *needing_a_look(assessment.notes)]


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
