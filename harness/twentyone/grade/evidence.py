"""Gathers the runs that a diagnosis rests on, and what the assignment's examiner sees in them."""

from collections.abc import Sequence

from twentyone.compare.rows import differs
from twentyone.diagnose.causes import Sighting
from twentyone.diagnose.endings import ending_fault
from twentyone.diagnose.plain import plain_fault
from twentyone.grade.cases import Played, judge, parting, wrong_ending
from twentyone.grade.plan import Key, Plan
from twentyone.judging import Examination, Examiner, Model
from twentyone.model import RUNAWAYS, Run
from twentyone.run.history import Runs

PROBES_PER_ROUND = 4
MOST_ROUNDS = 8
MOST_RUNAWAYS = 4


def is_runaway(run: Run) -> bool:
    return run.ending in RUNAWAYS


class Evidence:
    def __init__(
        self, plan: Plan, key: Key, runs: Runs, played: Sequence[Played], examine: bool = True
    ) -> None:
        self._plan, self._key, self._runs = plan, key, runs
        self._played = [p for p in played if not p.case.advisory]
        self._probes: list[Run] = []
        self._answers: list[Run] = []
        self.examiner: Examiner | None = None
        self._examined: dict[int, Examination] = {}
        if examine and plan.rules("Examiner"):
            self._learn()
            if key.model:
                self._play_on(key.model)
            self._ask_questions()

    def _learn(self) -> None:
        graded = [p.run for p in self._played] + self._probes
        examiner = self._plan.rules("Examiner")(graded + self._answers, self._key.setting)
        self.examiner, self._examined = examiner, {id(run): examiner.examine(run) for run in graded}

    @property
    def judged(self) -> frozenset[str]:
        return frozenset().union(*(found.judged for found in self._examined.values()))

    def is_generated(self, run: Run) -> bool:
        return any(p.run is run and p.case.generated for p in self._played)

    def _missing(self, model: Model) -> tuple[frozenset[str], frozenset[str]]:
        """The rules and situations that the cases were meant to reach, and this program has not."""
        rules, situations = self._key.reach
        turns = {turn for found in self._examined.values() for turn in found.situations}
        stopped = {
            self._examined[id(p.run)].last_rule for p in self._played if p.verdict == p.run.ending
        }
        return rules - self.judged - stopped, (situations & model.essential).difference(*turns)

    def _play_on(self, model: Model) -> None:
        """A program whose cards differ is led to each rule by other inputs, then other draws."""
        from twentyone.explore.generate import LONGEST, random_play

        assert self.examiner is not None
        played = [p.run for p in self._played]
        steerable = any(turn.draws for run in played for turn in run.turns)
        survived = {
            text for run in played for text in run.typed[: -1 if run.ending != "waiting" else None]
        }
        fatal = {
            run.typed[-1] for run in played if run.typed and run.ending != "waiting"
        } - survived
        if fatal - set(model.finish):  # Those that no case typed may be just as bad.
            fatal |= set(model.moves(model.start()[0])) - survived
        fruitless = 0
        missing = self._missing(model)
        for round_number in range(MOST_ROUNDS):
            for number in range(PROBES_PER_ROUND):
                if not any(missing) or sum(map(is_runaway, self._probes)) >= MOST_RUNAWAYS:
                    break
                seed = round_number * PROBES_PER_ROUND + number
                inputs = random_play(model, f"probe/{seed}", LONGEST, fatal)
                run = self._runs.get(inputs, seed if steerable and round_number else 0)
                self._probes.append(run)
                self._examined[id(run)] = self.examiner.examine(run)
                before, missing = missing, self._missing(model)
                fruitless = fruitless + 1 if missing == before else 0
            # An unseen rule costs points, so it is worth more patience than an unseen situation.
            if not any(missing) or fruitless >= (16 if missing[0] and len(missing[0]) < 8 else 4):
                break
        if self._probes:
            self._learn()

    def _ask_questions(self) -> None:
        assert self.examiner is not None
        if not any(is_runaway(p.run) for p in self._played):
            self._answers = [self._runs.get(inputs) for inputs in self.examiner.questions()]
            if self._answers:
                self._learn()

    def sightings_in(self, run: Run, hidden: bool = False, plainly: bool = False) -> list[Sighting]:
        """With `plainly`, a run that the examiner cannot fault gives its first difference."""
        if judge(run, self._key) == "pass":
            return []
        assignment = self._plan.assignment
        found = self._examined.get(id(run)) or (self.examiner and self.examiner.examine(run))
        found = found or Examination((), frozenset(), assignment.unexplained)
        faults = list(found.faults)
        if ending := ending_fault(run, found, assignment.limits):
            faults.append(ending)
        if plainly and not faults:
            first = parting(run, self._plan, self._key)
            row = next(filter(differs, first.rows), None)
            ending_text = wrong_ending(run, self._plan, self._key)
            turn = min(first.typed + 1, len(run.turns) - 1) if row else len(run.turns) - 1
            faults.append(plain_fault(row, ending_text, assignment.unexplained, turn, first.offset))
        situations = found.situations
        return [
            Sighting(
                fault,
                run,
                situations[fault.turn] if fault.turn < len(situations) else frozenset(),
                hidden,
            )
            for fault in faults
        ]

    def sightings(self) -> list[Sighting]:
        found = [
            sighting
            for case, run, _, _ in self._played
            for sighting in self.sightings_in(run, case.hidden, plainly=True)
        ]
        # Playing on stands in for the cases. It does not test rules that they leave alone.
        extra = [sighting for run in self._probes for sighting in self.sightings_in(run)]
        return found + [sighting for sighting in extra if sighting.fault.rule in self._key.reach[0]]
