"""twentyone play"""

import argparse
from pathlib import Path

from twentyone.assignment.bundled import bundled_assignment
from twentyone.assignment.checked import check_once
from twentyone.assignment.config import choose_language, load_assignment
from twentyone.run.reference.in_process import play_reference


def run(chosen: argparse.Namespace) -> int:
    given = Path(chosen.assignment or bundled_assignment())
    assignment = load_assignment(given)
    check_once(assignment, given)
    play_reference(assignment, choose_language(assignment, chosen.language))
    return 0
