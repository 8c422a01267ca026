"""twentyone play"""

import argparse
from pathlib import Path

from twentyone.assignment.bundled import bundled_assignment
from twentyone.assignment.config import choose_language, load_assignment
from twentyone.run.reference.in_process import play_reference


def run(chosen: argparse.Namespace) -> int:
    assignment = load_assignment(Path(chosen.assignment or bundled_assignment()))
    play_reference(assignment, choose_language(assignment, chosen.language))
    return 0
