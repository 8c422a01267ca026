"""Everything that a program is played through: the cases, the sweep, the hunt, the secret games."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from twentyone.assignment.answers import AnswerKey
from twentyone.assignment.plan import Plan, further_game
from twentyone.explore.hunt import hunt
from twentyone.model import RUNAWAYS, Case, Inputs, Program, Run
from twentyone.play.cases import Played, play_case, worst_verdict
from twentyone.result import Note
from twentyone.run.history import Runs

MOST_RUNAWAYS = 3  # in the further games, since each takes long and says the same
MOST_NUMBERS = 120
# As Python prints a function. It is the same on one host, and differs at home.
ADDRESS = r" at 0x[0-9a-f]{12}>"


class Games(NamedTuple):
    cases: Sequence[Played]  # in the plan's order, the secret games among them
    further: Sequence[Played]  # the sweep's and the hunt's

    @property
    def public(self) -> list[Played]:
        """The graded games that do not depend on the instructor's seed."""
        return [p for p in (*self.cases, *self.further) if not (p.case.advisory or p.case.secret)]

    @property
    def secret(self) -> list[Played]:
        return [played for played in self.cases if played.case.secret]

    @property
    def total(self) -> int:
        return len(self.cases) + len(self.further)

    @property
    def listed(self) -> list[Played]:
        """What a report lists: the cases, and a further game if it fails worse than they do.

        Under scoring by case, a secret game counts only as the first sign of a mistake.
        """
        known = [played for played in self.cases if not played.case.secret]
        verdict = worst_verdict([*known, *self.further])
        first_sign = next((p for p in self.secret if p.fails and verdict == "pass"), None)
        listed = [
            played._replace(case=played.case._replace(points=0))
            if played.case.secret and played is not first_sign
            else played
            for played in self.cases
        ]
        if verdict != worst_verdict(known):
            worst = [played for played in self.further if played.verdict == verdict]
            listed.append(min(worst, key=lambda played: len(played.run.typed)))
        return listed


def play_games(program: Program, plan: Plan, key: AnswerKey, runs: Runs) -> Games:
    draws, probe = plan.options.draws, bool(plan.sweep and key.model)
    played: dict[Case, Played] = {}
    for case in sorted(plan.cases, key=lambda case: case.advisory):
        if not case.hidden:
            played[case] = play_case(case, draws, key, runs, probe)
    if probe:
        further = _further_games(program, plan, key, runs, list(played.values()))
    else:
        further = [play_case(case, 0, key, runs) for case in plan.sweep]
    # Hidden cases go last, so that nothing which a student may see is derived from them.
    played |= {case: play_case(case, draws, key, runs) for case in plan.cases if case.hidden}
    runs.conceal({case.inputs for case in plan.cases if case.hidden and not case.generated})
    return Games([played[case] for case in plan.cases], further)


def _further_games(
    program: Program, plan: Plan, key: AnswerKey, runs: Runs, cases: Sequence[Played]
) -> list[Played]:
    assert key.model is not None
    runaways: set[Inputs] = set()

    def probed(inputs: Inputs) -> Run | None:
        if len(runaways) >= MOST_RUNAWAYS:
            return None
        run = runs.get(inputs, probe=True)
        if run.ending in RUNAWAYS:
            runaways.add(run.typed)
        return run

    games = [play_case(case, 0, key, runs, True) for case in plan.sweep if probed(case.inputs)]
    fair = [each.run for each in (*cases, *games) if not (each.case.advisory or each.case.long)]
    for inputs in hunt(key.model, fair, _numbers_in(program), probed):
        games.append(play_case(further_game(inputs), 0, key, runs, True))
    return games


def replay_games(games: Games, plan: Plan, key: AnswerKey, runs: Runs) -> Games:
    """The same games for an edited program, and any of the sweep that runaways had cut off."""
    cases = [play_case(played.case, 0, key, runs) for played in games.cases]
    further: list[Played] = []
    for case in dict.fromkeys([*plan.sweep, *(played.case for played in games.further)]):
        if len({p.run.typed for p in further if p.run.ending in RUNAWAYS}) < MOST_RUNAWAYS:
            further.append(play_case(case, 0, key, runs))
    return Games(cases, further)


def _numbers_in(program: Program) -> list[int]:
    """Each whole number in the source, its neighbours and its negative."""
    texts = program.sources.values()
    written = sorted({int(word) for text in texts for word in re.findall(r"\b\d{1,9}\b", text)})
    around = [n for number in written for n in (number - 1, number + 1, -number)]
    return list(dict.fromkeys([*written, *around]))[:MOST_NUMBERS]


def variation_notes(games: Games, runs: Runs) -> list[Note]:
    """A note if the same inputs can give other output when the program is started again."""
    seen = [played.run for played in games.public if not played.case.hidden]
    if any(not draw.generator for run in seen for turn in run.turns for draw in turn.draws):
        return []  # It uses a generator of its own, which is a finding already.
    ended = [run for run in seen if run.ending in ("exit", "waiting")]
    if not ended:
        return []
    longest = max(ended, key=lambda run: (len(set(run.typed)) > 3, len(run.typed)))
    again = runs.get(longest.inputs, longest.draws, start=1)
    if again.output == longest.output and not re.search(ADDRESS, again.output):
        return []
    message = (
        "With the same inputs, the program's output differs from one start to the next. "
        "It depends on the clock, or on the order of a set or a map. One start was graded."
    )
    return [Note(code="output-varies", message=message)]
