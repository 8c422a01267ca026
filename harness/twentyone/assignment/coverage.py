"""What a set of cases reaches, and fresh cases that reach everything."""

import zlib
from collections.abc import Mapping
from typing import cast

from twentyone.assignment.answers import AnswerKey
from twentyone.assignment.plan import LONG_GAME, Plan
from twentyone.errors import InputError
from twentyone.explore.dialogue import prompt_after
from twentyone.explore.generate import covering_games
from twentyone.judging import SweepingModel
from twentyone.model import Audit, Case, Gap, Inputs
from twentyone.text import count

SPARE_TRIES = 100


def fresh_cases(plan: Plan, seed: str, least: int, hidden: bool) -> list[Case]:
    models = [key.required_model("generating cases") for key in plan.keys.values()]
    return [
        Case(f"{_batch(seed)}-{number}", game.inputs, game.description, hidden=hidden)
        for number, game in enumerate(covering_games(models, seed, least), 1)
    ]


def unpublished_cases(plan: Plan, seed: str, least: int) -> list[Case]:
    """Hidden cases for the general rules: each public input at its prompt, in new orders."""
    key = plan.any_key
    public = [case.inputs for case in (*plan.cases, *plan.sweep) if not case.hidden]
    published = [*public, *key.mixed_games]
    known = {case.inputs for case in plan.cases}
    moves = key.dialogue.moves
    untyped = {(prompt, typed) for prompt in moves for typed in moves[prompt]}
    games: list[Inputs] = []
    for number in range(least + SPARE_TRIES):
        inputs = key.dialogue.mixed_game(f"{seed}/{number}", key.answer)
        if not inputs or inputs in known or any(_is_within(inputs, each) for each in published):
            continue
        run = key.expected(inputs, 0).run
        typed = {(prompt_after(run, turn), text) for turn, text in enumerate(run.typed)}
        if len(games) < least or typed & untyped:
            games.append(inputs)
            known.add(inputs)
            untyped -= typed
    if len(games) < least:
        found = f"only {count(len(games), 'game')}" if games else "no game"
        problem = f"mixing these cases' inputs gave {found} that students cannot see already"
        remedy = "Write cases with other inputs, and give each 'hidden: true'"
        raise InputError.at(plan.assignment.cases, None, problem, remedy)
    description = "The public inputs in another order."
    return [
        Case(f"{_batch(seed)}-{number}", inputs, description, hidden=True)
        for number, inputs in enumerate(games, 1)
    ]


def _is_within(inputs: Inputs, game: Inputs) -> bool:
    """The wheel for students has the answers to public games with some inputs left out."""
    rest = iter(game)
    return all(typed in rest for typed in inputs)


def _batch(seed: str) -> str:
    return f"fresh-{zlib.crc32(seed.encode('utf-8', 'replace')) % 65536:04x}"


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
