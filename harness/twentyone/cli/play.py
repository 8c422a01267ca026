"""twentyone play"""

import argparse
import contextlib
from pathlib import Path

from twentyone.assignment.answers import AnswerKey
from twentyone.assignment.bundled import bundled_assignment, for_instructors, is_built_in
from twentyone.assignment.checked import check_once
from twentyone.assignment.config import choose_language, load_assignment
from twentyone.model import Inputs, Policy
from twentyone.run.reference.in_process import play_reference
from twentyone.run.reference.program import language_of


def run(chosen: argparse.Namespace) -> int:
    given = Path(chosen.assignment or bundled_assignment())
    assignment = load_assignment(given)
    check_once(assignment, given)
    language = choose_language(assignment, chosen.language)
    if assignment.general:
        for_instructors("Playing this assignment's reference")
    is_python = language_of(assignment.reference) == "python"
    if is_built_in(assignment.folder) or assignment.general or not is_python:
        _play_answers(AnswerKey(assignment, Policy(), language))
    else:
        play_reference(assignment, language)
    return 0


def _play_answers(key: AnswerKey) -> None:
    typed: Inputs = ()
    with contextlib.suppress(EOFError, KeyboardInterrupt):
        while (run := key.reference.run(typed, 0)).ending == "waiting":
            print(run.turns[-1].output, end="", flush=True)
            typed += (input(),)
        print(run.turns[-1].output, end="")
