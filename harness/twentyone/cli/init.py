"""twentyone init"""

import argparse
from pathlib import Path
from typing import Literal

from twentyone.assignment.bundled import for_instructors
from twentyone.cli.arguments import options_from
from twentyone.model import Comparison
from twentyone.scaffold import ci, classroom50, gradescope, policy
from twentyone.scaffold.assignment import Request, write_assignment
from twentyone.scaffold.starter import write_starter
from twentyone.scaffold.student import student_build
from twentyone.scaffold.variant import write_variant
from twentyone.scaffold.writing import write_scaffold
from twentyone.text import printable


def run(chosen: argparse.Namespace) -> int:
    if chosen.target == "starter":
        lines = write_starter(Path(chosen.folder), options_from(chosen), chosen.language)
        print(*map(printable, lines), sep="\n")
        return 0
    for_instructors(f"`init {chosen.target}`")
    if chosen.target == "variant":
        lines = write_variant(Path(chosen.folder), chosen.settings, chosen.force)
        print(*map(printable, lines), sep="\n")
        return 0
    if chosen.target == "assignment":
        print(*map(printable, write_assignment(_request(chosen))), sep="\n")
        return 0
    options = options_from(chosen)
    if chosen.target == "github":
        scaffold = ci.github(options, chosen.path, chosen.location, chosen.action)
    elif chosen.target == "gitlab":
        scaffold = ci.gitlab(options, chosen.path, chosen.location)
    elif chosen.target == "classroom50":
        scaffold = classroom50.autograder(options, chosen.location)
    elif chosen.target == "gradescope":
        scaffold = gradescope.bundle(options, chosen.private, chosen.points)
    elif chosen.target == "student":
        scaffold = student_build(options)
    else:
        scaffold = policy.policy_files(options)
    said = write_scaffold(scaffold, Path(chosen.output or "."), chosen.force)
    for line in (*said, *scaffold.advice):
        print(printable(line))
    return 0


def _request(chosen: argparse.Namespace) -> Request:
    case: Literal["exact", "ignore"] = "ignore" if chosen.ignore_case else "exact"
    return Request(
        folder=Path(chosen.folder),
        reference=Path(chosen.reference),
        cases=list(map(Path, chosen.cases)),
        title=chosen.title,
        provided=list(map(Path, chosen.provide)),
        language=chosen.language,
        comparison=Comparison(case, chosen.numbers, chosen.tolerance),
        random_seed=chosen.random_seed,
        force=chosen.force,
    )
