"""Cases for this term's game, found by playing its model in each language."""

from collections import deque
from collections.abc import Sequence

from twentyone.errors import InputError
from twentyone.explore.generate import LONGEST, covering_games
from twentyone.explore.search import Search, situations_met
from twentyone.model import Case, Inputs

from ..edition import Edition
from ..game import RESULT_OF, percentages
from ..model import Model, Table
from ..situations import phrases

LONGEST_SAMPLE = 40
ADVISORY = Case(
    "statistics-before-any-game",
    ("3", "4"),
    "The handout leaves this open, so it costs no points.",
    advisory=True,
)


def find_cases(edition: Edition, models: Sequence[Model]) -> list[Case]:
    """The sample comes first. Refuses a seed with which some result is never dealt."""
    searches = [Search(model) for model in models]
    cases = []
    for outcome, phrase in phrases(edition).items():
        routes = [search.shortest(frozenset([outcome]), LONGEST - 2) for search in searches]
        if routes[0] is None or None in routes:
            raise _never_dealt(edition, f"the result '{outcome}'")
        cases.append(Case(outcome, (*routes[0], "3", "4"), f"The statistics after {phrase}."))
    cases.insert(0, Case("sample", _sample(models[0]), "The input of the sample output."))

    games = covering_games(models, "variant", earlier=[case.inputs for case in cases])
    cases += [Case(f"play-{n}", game.inputs, game.description) for n, game in enumerate(games, 1)]
    for model in models:
        met = set().union(*(situations_met(model, case.inputs) for case in cases))
        # Without these, a wrong comparison with the target would pass.
        for boundary in (edition.target, edition.target + 1):
            if (situation := f"a dealer's hand of {boundary}") not in met:
                raise _never_dealt(edition, situation)
    return [*cases, ADVISORY]


def _never_dealt(edition: Edition, what: str) -> InputError:
    problem = f"with the seed {edition.seed}, no game of fair length has {what}"
    return edition.nodes["seed"].error(problem, "Choose another seed, or other numbers")


def _sample(model: Model) -> Inputs:
    """The shortest play that shows every message, or as many as a short one can."""
    start, _ = model.start()
    waiting: deque[tuple[Table, Inputs]] = deque([(start, ())])
    seen = set()
    best: tuple[int, Inputs] = (0, ())
    while waiting and best[0] < len(set(RESULT_OF.values())):
        table, inputs = waiting.popleft()
        for move in model.main_moves if len(inputs) < LONGEST_SAMPLE else ():
            after, _ = model.sweep_step(table, move)
            results = frozenset(RESULT_OF[outcome] for outcome in after.outcomes)
            if (key := (after.draws, after.state.hand, results)) not in seen:
                seen.add(key)
                waiting.append((after, (*inputs, move)))
                best = (len(results), (*inputs, move)) if len(results) > best[0] else best
    return (*best[1], "6", "3", "4")  # An invalid choice, the statistics, and the exit.


def without_open_percentages(inputs: Inputs, models: Sequence[Model]) -> Inputs:
    """Less each request for statistics that has more than one right answer."""
    open_at = set()
    for model in models:
        table, _ = model.start()
        for position, move in enumerate(inputs):
            table, _ = model.sweep_step(table, move)
            wins, total = table.state.wins or 0, table.state.total or 0
            if move == "3" and (not total or len(set(percentages(wins, total))) > 1):
                open_at.add(position)
    return tuple(move for position, move in enumerate(inputs) if position not in open_at)
