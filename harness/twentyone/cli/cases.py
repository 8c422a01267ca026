"""twentyone cases"""

import argparse
import secrets
import sys
from collections.abc import Sequence
from pathlib import Path

from twentyone.assignment.branches import Coverage, cover, describe
from twentyone.assignment.bundled import bundled_assignment, for_instructors
from twentyone.assignment.cases import YAML_SUFFIXES, has_no_cases, load_cases, script_of
from twentyone.assignment.config import assignment_file, choose_language, load_assignment
from twentyone.assignment.coverage import audit, fresh_cases, fresh_sweep, unpublished_cases
from twentyone.assignment.plan import Plan, load_plan
from twentyone.cli.arguments import options_from
from twentyone.errors import InputError
from twentyone.files import write_atomically
from twentyone.model import Case
from twentyone.report.text import case_text
from twentyone.text import count, one_line

FOR_BRANCHES = "to reach the branches of the reference that the cases miss"


def run(chosen: argparse.Namespace) -> int:
    if chosen.action == "generate":
        return _generate_sweep(chosen) if chosen.sweep else _generate(chosen)
    if chosen.action == "audit":
        chosen.cases = [*(chosen.cases or []), *chosen.path]
    plan = load_plan(options_from(chosen))
    if chosen.action == "audit" and plan.assignment.general:
        print(*describe(_coverage(plan, plan.sweep)), sep="\n")
        return 0
    if chosen.action == "audit":
        print(case_text.format_audit(audit(plan)))
        return 0
    cases = [case for case in plan.cases if chosen.show_hidden or not case.hidden]
    if chosen.action == "list":
        print(case_text.format_list(cases))
    else:
        key = plan.keys[choose_language(plan.assignment, chosen.language)]
        shown = [case_text.format_case(case, key.expected(case.inputs, 0).run) for case in cases]
        print(*shown, sep="\n\n")
    if hidden := len(plan.cases) - len(cases):
        print(f"Hidden, and not shown without --show-hidden: {hidden}")
    return 0


def _coverage(plan: Plan, further: Sequence[Case]) -> Coverage:
    for_instructors("A search of the reference's branches")
    return cover(plan.assignment, [*plan.cases, *further])


def _generate(chosen: argparse.Namespace) -> int:
    plan = load_plan(options_from(chosen))
    cases: Sequence[Case]
    seed = chosen.seed or secrets.token_hex(8)
    origin = f"from the seed {seed}"
    if not plan.assignment.general:
        cases = fresh_cases(plan, seed, chosen.count, chosen.hidden)
    elif chosen.hidden:
        for_instructors("Generating hidden cases")
        cases = unpublished_cases(plan, seed, chosen.count)
    else:
        cases, origin = _coverage(plan, ()).games, FOR_BRANCHES
    _put_out(cases, origin, chosen.output)
    return 0


def _generate_sweep(chosen: argparse.Namespace) -> int:
    if chosen.hidden:
        raise InputError("The games of --sweep are public. Give either --sweep or --hidden.")
    given = Path(chosen.assignment or bundled_assignment())
    assignment = load_assignment(given, needs_sweep=False)
    # The old games play no part: they may be gone, or no longer fit the reference.
    plan = load_plan(options_from(chosen), assignment=assignment._replace(sweep=None))
    if assignment.general:
        games, origin = _coverage(plan, ()).games, FOR_BRANCHES
    else:
        games, origin = fresh_sweep(plan.keys), "by `twentyone cases generate --sweep`"
    output = Path(chosen.output) if chosen.output else None
    if output and output.resolve() == assignment.sweep and not output.is_dir():
        for_instructors("Renewing the further games")
        _renew(output, games, origin)
        return 0
    _put_out(games, origin, chosen.output)
    if output and games and not assignment.sweep:
        print(f"To have them played, name that file under `sweep` in {assignment_file(given)}.")
    return 0


def _renew(path: Path, games: Sequence[Case], origin: str) -> None:
    """It says what differs, since the instructor may have edited the old file."""
    old = load_cases([path]) if path.exists() and not has_no_cases(path) else ()
    _write(path, games, origin)
    before, after = ([game.inputs for game in each if not game.advisory] for each in (old, games))
    for label, these, others in (
        ("No longer played", before, after),
        ("Now played", after, before),
    ):
        for inputs in these:
            if inputs not in others:
                print(one_line(f"  {label}: {script_of(inputs)}"))


def _put_out(cases: Sequence[Case], origin: str, output: str | None) -> None:
    if not cases:
        print("No input was found that reaches a branch which the cases miss.", file=sys.stderr)
    elif output is None:
        print(case_text.format_yaml(cases, origin), end="")
    else:
        path = Path(output)
        if path.suffix not in YAML_SUFFIXES:
            path /= f"{cases[0].name.rpartition('-')[0]}.yaml"
        if path.exists():
            raise InputError.at(path, None, "this file exists", "Choose another name, or delete it")
        _write(path, cases, origin)


def _write(path: Path, cases: Sequence[Case], origin: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, [case_text.format_yaml(cases, origin).encode()])
    print(f"Wrote {count(len(cases), 'case')} to {path}")
