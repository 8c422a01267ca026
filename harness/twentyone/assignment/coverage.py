"""What a set of cases reaches, and fresh cases that reach everything."""

import zlib
from collections.abc import Mapping
from typing import cast

from twentyone.assignment.answers import AnswerKey
from twentyone.assignment.plan import LONG_GAME, Plan
from twentyone.errors import InputError
from twentyone.explore.generate import covering_games
from twentyone.judging import SweepingModel
from twentyone.model import Audit, Case, Gap, Inputs


def fresh_cases(plan: Plan, seed: str, least: int, hidden: bool) -> list[Case]:
    models = [key.required_model("generating cases") for key in plan.keys.values()]
    batch = f"fresh-{zlib.crc32(seed.encode('utf-8', 'replace')) % 65536:04x}"
    return [
        Case(f"{batch}-{number}", game.inputs, game.description, hidden=hidden)
        for number, game in enumerate(covering_games(models, seed, least), 1)
    ]


def fresh_sweep(keys: Mapping[str, AnswerKey]) -> list[Case]:
    from twentyone.explore.sweep import FAIR, LONG, sweep

    # One for each language, since their generators may differ.
    models = [cast(SweepingModel, key.required_model("a sweep")) for key in keys.values()]
    if not hasattr(models[0], "sweep_step"):
        raise InputError("A sweep needs a Model with sweep_step. See docs/examiners.md.")
    games: list[Inputs] = []
    for model in models:
        games += sweep(model, games, FAIR)
    long: list[Inputs] = []
    for model in models:
        if hasattr(model, "long_play"):
            long += sweep(model.long_play(), games + long, LONG)
    return [
        *(Case(f"sweep-{number}", inputs) for number, inputs in enumerate(games, 1)),
        *(Case(f"{LONG_GAME}{number}", inputs) for number, inputs in enumerate(long, 1)),
    ]


def audit(plan: Plan) -> dict[str, Audit]:
    """By language, since their generators may give different numbers."""
    return {language: _audit(plan, key) for language, key in plan.keys.items()}


def _audit(plan: Plan, key: AnswerKey) -> Audit:
    model = key.required_model("an audit")
    graded = [case for case in plan.cases if not case.advisory]
    tested, met = key.reach_of(graded)
    gaps = [
        Gap(situation, rule, key.search.shortest(frozenset([situation])))
        for situation, rule in model.situations.items()
        if situation not in met
    ]
    # A rule with no situation of its own, such as spacing, is met by whatever play reaches first.
    untested = [
        min(
            [gap for gap in gaps if gap.rule == rule.name and gap.inputs is not None]
            or [Gap("", rule.name, (*model.main_moves, *model.finish))],
            key=lambda gap: (gap.situation != rule.name, len(gap.inputs or ())),
        )
        for rule in plan.assignment.rubric
        if rule.name not in tested
    ]
    open_points = [case.name for case in graded if key.advisories(case.inputs, 0)]
    return Audit(len(graded), len(model.situations), gaps, untested, open_points)
