"""Plays the instructor's own inputs on one submission and on the reference."""

from collections.abc import Sequence
from typing import NamedTuple

from twentyone.assignment.cases import script_problem, split_inputs
from twentyone.compare.rows import side_by_side
from twentyone.course.batch import choose_class_sandbox
from twentyone.course.batch.inputs import Request, load_course
from twentyone.course.batch.job import chosen_or_usual
from twentyone.course.batch.store import Assessed
from twentyone.course.review.handed_in import as_graded
from twentyone.course.roster import HandIn
from twentyone.errors import InputError
from twentyone.model import Inputs, NoProgram
from twentyone.options import Options
from twentyone.play.cases import judge, stderr_of, wrong_ending
from twentyone.result import Row, Verdict
from twentyone.run.reference.player import stop_players
from twentyone.run.session import Session
from twentyone.text import clip

MOST_ROWS = 3000


class Trial(NamedTuple):
    verdict: Verdict
    rows: list[Row]
    ending: str
    errors: str  # the compiler's, or standard error


def typed_inputs(text: str) -> Inputs:
    """One line is split at its spaces. Several are an input each, so one can be blank."""
    inputs = tuple(text.splitlines()) if "\n" in text else split_inputs(text)
    if problem := script_problem(inputs):
        raise InputError(f"Nothing was run: {problem}. Give short inputs.")
    return inputs


def box_text(inputs: Sequence[str]) -> str:
    """What `typed_inputs` reads as these."""
    words = " ".join(inputs)
    return words if split_inputs(words) == tuple(inputs) else "\n".join(inputs) + "\n"


def play(
    request: Request, options: Options, handin: HandIn, was: Assessed, inputs: Inputs, draws: int
) -> Trial:
    course = load_course(request, options, "")
    plan, sandbox = course.plan, choose_class_sandbox(course)
    try:
        program = chosen_or_usual(as_graded(handin, was.upload, plan), was.entry, plan, sandbox)
        if isinstance(program, NoProgram):
            raise InputError("There is no program to run. Choose its file first.")
        language, key = plan.assignment.languages[program.language], plan.keys[program.language]
        runtime, limits = options.runtime(program.language), plan.assignment.limits
        with Session(program, language, sandbox, limits, options.cold, runtime) as session:
            if failure := session.build():
                return Trial("build-error", [], "", clip(failure.detail, 5000))
            run = session.run(inputs, draws)
        expected = key.expected(inputs, draws).run
        rows = side_by_side(expected, run, key.setting.exact_spacing, MOST_ROWS)
        return Trial(judge(run, key), rows, wrong_ending(run, key), clip(stderr_of(run), 5000))
    finally:
        stop_players()
