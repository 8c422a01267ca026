"""The commented policy file, and the private one that goes with it."""

import secrets
from pathlib import Path

from twentyone.assignment.bundled import bundled_assignment
from twentyone.assignment.config import load_assignment
from twentyone.assignment.rules import rules_member
from twentyone.options import Options
from twentyone.scaffold.writing import NewFile, Scaffold, fill


def new_seed() -> str:
    return secrets.token_hex(12)


def policy_files(options: Options) -> Scaffold:
    assignment = load_assignment(Path(options.assignment or bundled_assignment()))
    points = {rule.name: rule.points for rule in assignment.rubric}
    traits = {
        "is_general": bool(assignment.general),
        "has_model": bool(rules_member(assignment, "Model")),
        "has_entry": any(language.entry for language in assignment.languages.values()),
    }
    return Scaffold(
        NewFile("policy.yaml", fill("policy.yaml", points=points, **traits)),
        [
            "Give the policy to check and grade with --policy. Students may have it.",
            "Give private.yaml to grade with --private. Keep it from students.",
            "It has a new seed. For a class that is graded, delete that line to keep its games.",
        ],
        [NewFile("private.yaml", fill("private.yaml", seed=new_seed(), **traits), secret=True)],
    )
