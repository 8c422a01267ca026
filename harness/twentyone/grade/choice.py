"""Which program an upload holds, if it holds one for this assignment."""

from twentyone.grade.plan import Plan
from twentyone.model import NoProgram, Program, Upload
from twentyone.run.sandbox import Sandbox
from twentyone.submission.program import choose_program


def program_in(
    upload: Upload, entry: str | None, plan: Plan, sandbox: Sandbox
) -> Program | NoProgram:
    assignment = plan.assignment
    sample = plan.any_key.expected(plan.cases[0].inputs, 0).run.output
    return choose_program(upload, assignment.languages, assignment.title, sample, entry)
