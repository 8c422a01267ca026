"""twentyone cases"""

import argparse
import secrets
import sys
from collections.abc import Sequence
from pathlib import Path

from twentyone.assignment.branches import Coverage, cover, describe
from twentyone.assignment.bundled import for_instructors
from twentyone.assignment.config import choose_language
from twentyone.assignment.coverage import audit, fresh_cases, fresh_sweep
from twentyone.assignment.plan import Plan, load_plan
from twentyone.cli.arguments import options_from
from twentyone.errors import InputError
from twentyone.files import write_atomically
from twentyone.model import Case
from twentyone.report.text import case_text


def run(chosen: argparse.Namespace) -> int:
    if chosen.action == "audit":
        chosen.cases = [*(chosen.cases or []), *chosen.path]
    plan = load_plan(options_from(chosen))
    if chosen.action == "generate":
        return _generate(plan, chosen)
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


def _generate(plan: Plan, chosen: argparse.Namespace) -> int:
    seed = chosen.seed or secrets.token_hex(8)
    if plan.assignment.general:
        games = _coverage(plan, ()).games
        cases = [game._replace(hidden=chosen.hidden) for game in games]
        origin = "to reach the branches of the reference that the cases miss"
        if not cases:
            print("No input was found that reaches a branch which the cases miss.", file=sys.stderr)
            return 0
    elif chosen.sweep:
        cases, origin = fresh_sweep(plan.keys), "by `twentyone cases generate --sweep`"
    else:
        cases, origin = (
            fresh_cases(plan, seed, chosen.count, chosen.hidden),
            f"from the seed {seed}",
        )
    text = case_text.format_yaml(cases, origin)
    if chosen.output is None:
        print(text, end="")
        return 0
    path = Path(chosen.output)
    if path.suffix not in (".yaml", ".yml"):
        path /= f"{cases[0].name.rpartition('-')[0]}.yaml"
    if path.exists():
        raise InputError.at(path, None, "this file exists", "Choose another name, or delete it")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, [text.encode()])
    print(f"Wrote {len(cases)} cases to {path}")
    return 0
