"""Gathers the runs that a diagnosis rests on, and what the assignment's examiner sees in them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from twentyone.assignment.answers import AnswerKey
from twentyone.explore.generate import LONGEST, random_play
from twentyone.judging import Examination, Examiner, Model
from twentyone.model import RUNAWAYS, Case, Inputs, Run
from twentyone.play.cases import Played
from twentyone.run.history import Runs

LEADS_PER_ROUND = 4
MOST_ROUNDS = 8
MOST_RUNAWAYS = 4


class Examined(NamedTuple):
    run: Run
    examination: Examination
    case: Case | None  # None for a game that only led the program on
    unseen_rules: frozenset[str]  # those judged in turns that the student could not have seen


class Evidence(NamedTuple):
    examiner: Examiner
    examined: Sequence[Examined]

    @property
    def judged(self) -> frozenset[str]:
        return frozenset().union(*(each.examination.judged for each in self.examined))

    @property
    def judged_unseen(self) -> frozenset[str]:
        return frozenset().union(*(each.unseen_rules for each in self.examined))


def gather_evidence(
    played: Sequence[Played],
    published: Sequence[Inputs],
    seed: str,
    key: AnswerKey,
    runs: Runs,
    lead_on: bool,
) -> Evidence:
    """`published` has the games whose output a student could have copied.

    With `lead_on`, more games are played to reach the rules that these did not.
    """
    games: list[tuple[Run, Case | None]] = [(each.run, each.case) for each in played]

    def learn(answers: Sequence[Run] = ()) -> Evidence:
        examiner = key.examiner([*(run for run, _ in games), *answers])
        return Evidence(examiner, [_examine(examiner, *game, published) for game in games])

    evidence = learn()
    led = _lead_on(evidence, key.model, published, seed, key, runs) if key.model and lead_on else []
    games += [(run, None) for run in led]
    is_slow = any(each.run.ending in RUNAWAYS for each in played)
    answers = [] if is_slow else [runs.get(inputs) for inputs in evidence.examiner.questions()]
    return learn(answers) if led or answers else evidence


def _examine(
    examiner: Examiner, run: Run, case: Case | None, published: Iterable[Inputs]
) -> Examined:
    examination = examiner.examine(run)
    has_other_draws = run.draws and any(turn.draws for turn in run.turns)
    if not examination.evidence or not published or has_other_draws:
        return Examined(run, examination, case, examination.judged)
    shared = max(Prefix.similarity(run.inputs, inputs) for inputs in published)
    return Examined(run, examination, case, frozenset().union(*examination.evidence[shared + 1 :]))


def _lead_on(
    evidence: Evidence,
    model: Model,
    published: Sequence[Inputs],
    seed: str,
    key: AnswerKey,
    runs: Runs,
) -> list[Run]:
    """A program whose draws differ is led to each rule by other inputs, then by other draws."""
    played = [each.run for each in evidence.examined]
    steerable = any(turn.draws for run in played for turn in run.turns)
    fatal = _fatal_inputs(played, model)
    led: list[Examined] = []
    fruitless = 0
    missing = _missing(evidence.examined, model, key)
    for round_number in range(MOST_ROUNDS):
        for number in range(round_number * LEADS_PER_ROUND, (round_number + 1) * LEADS_PER_ROUND):
            if not any(missing) or sum(e.run.ending in RUNAWAYS for e in led) >= MOST_RUNAWAYS:
                break
            inputs = random_play(model, f"{seed}/{number}", LONGEST, fatal) + model.finish
            run = runs.get(inputs, number if steerable and round_number else 0)
            led.append(_examine(evidence.examiner, run, None, published))
            if missing[0] and 1 < len(run.typed) < len(inputs):  # Let it end while it still can.
                run = runs.get(run.typed[:-1] + model.finish, run.draws)
                led.append(_examine(evidence.examiner, run, None, published))
            before, missing = missing, _missing([*evidence.examined, *led], model, key)
            fruitless = fruitless + 1 if missing == before else 0
        # An unseen rule costs points, so it is worth more patience than an unseen situation.
        if not any(missing) or fruitless >= (16 if missing[0] else 4):
            break
    return [each.run for each in led]


def _fatal_inputs(played: Sequence[Run], model: Model) -> set[str]:
    """The inputs that the program has never outlived."""
    survived = {
        text for run in played for text in run.typed[: None if run.ending == "waiting" else -1]
    }
    fatal = {run.typed[-1] for run in played if run.typed and run.ending != "waiting"} - survived
    if fatal - set(model.finish):  # Those that no game typed may be just as bad.
        fatal |= set(model.moves(model.start()[0])) - survived
    return set() if fatal.issuperset(model.main_moves) else fatal


def _missing(
    examined: Sequence[Examined], model: Model, key: AnswerKey
) -> tuple[frozenset[str], frozenset[str]]:
    """The rules and situations that the games were meant to reach, and this program has not."""
    rules, situations = key.reach
    broken = {
        each.examination.last_rule
        for each in examined
        if each.case and each.run.ending not in ("exit", "waiting")
    }
    faults = (fault for each in examined for fault in each.examination.faults)
    broken |= {fault.rule for fault in faults if not fault.explained_by}
    turns = {turn for each in examined for turn in each.examination.situations}
    return (
        rules.difference(broken, *(each.unseen_rules for each in examined)),
        (situations & model.essential).difference(*turns),
    )
