"""Joins the checks: learns a program's habits from all its runs, then examines any one of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from twentyone.judging import Examination, Fault, Setting
from twentyone.model import Inputs, Run

from . import game
from .account import Account, account_for, tell
from .counts import ASKING, Counts
from .draws import Dealt, Recorded
from .percentage import Percentages
from .play import Play
from .printed import Printed
from .shown import Told
from .turns import Step

# The statistics after every kind of event, one at a time, and with awkward percentages.
QUESTIONS = (
    "1 1 1 1 2 3 3 5 3 1 3 1 3 1 3 1 3 1 3 2 3 1 3 1 3 1 3",
    "1 2 3 2 3 2 3 2 3 2 3 2 3 2 3",
    "2 3 2 3 2 3 2 3 1 3 1 3 2 3",
)


def _ignores_input(runs: Sequence[Run]) -> bool:
    long_runs = [run for run in runs if len(run.turns) > 4 and not run.draws]
    answers = {tuple(turn.output for turn in run.turns[1:4]) for run in long_runs}
    openings = {game.choice_of(run.inputs[0]) for run in long_runs}
    return {"hit", "hold"} <= openings and len(answers) == 1 and any(map(str.strip, answers.pop()))


def _relate_crash(examination: Examination, run: Run, last: Step) -> Examination:
    """Say which other mistakes a crash may come of."""
    kind = run.crash.kind if run.crash else ""
    if run.crash and re.search("(?i)p1_?random", run.crash.message):
        hint = "In Python, write `from p1_random import P1Random` and call its next_int(limit)."
        return examination._replace(ending_hint=hint)
    if kind in ("ZeroDivisionError", "ArithmeticException") and last.choice == "statistics":
        # Counts that another mistake has put out can reach zero.
        rules = {*game.RESULT_OF, "statistics", "game-number"}
        earlier = {fault.code for fault in examination.faults if fault.rule in rules}
        return examination._replace(
            ending_explained_by=frozenset({ASKING, "percentage-wrong", *earlier})
        )
    if ("Index" in kind or kind == "KeyError") and examination.last_rule == "cards":
        return examination._replace(ending_families=(("card table", 2),))
    return examination


def _meanings(plays: Sequence[Play]) -> dict[str, str]:
    """What each result line that we cannot read stands for in this program."""
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for shape, result in (use for play in plays for use in play.hand.unread_results):
        uses[shape][result] += 1
    meanings = {}
    for shape, seen in uses.items():
        result = seen.most_common(1)[0][0]
        # One line for both ways of winning, or of losing, means the general one.
        general = {"blackjack": "win", "bust": "lose"}.get(result, result)
        meanings[shape] = general if seen[general] else result
    return meanings


class Examiner:
    def __init__(self, runs: Sequence[Run], setting: Setting) -> None:
        self._setting = setting
        self._runs = runs  # Holding them keeps their ids theirs.
        self._ignores_input = _ignores_input(runs)
        read = [(run, tell(run, setting), game.stream(setting, run.draws)) for run in runs]
        recorded = any(turn.draws for run in runs for turn in run.turns)
        self._draws = Recorded(read) if recorded else Printed(read)
        self._learned: dict[str, str] = {}
        self._known = {id(entry[0]): self._follow(*entry) for entry in read}
        self._learned = _meanings([account.play for _, _, account in self._known.values()])
        if self._learned:
            self._known = {id(entry[0]): self._follow(*entry) for entry in read}
        tallies = [account.play.tally for _, _, account in self._known.values()]
        self._counts = Counts(reading for tally in tallies for reading in tally.readings)
        self._percentages = Percentages(share for tally in tallies for share in tally.shares)

    def _deaf(self, run: Run, play: Play) -> Examination:
        """A program that replays one transcript is right only by chance, so little is judged."""
        message = "The program gives the same answer whatever is typed."
        if self._setting.language == "python" and "invalid" in run.output.lower():
            message += " Remember that input() gives text, and text never equals a number."
        answer = (
            len(run.turns[0].output + run.turns[1].output.split("\n", 2)[0]) + 1 if run.typed else 0
        )
        faults = [Fault("input-ignored", "cards", message, 1, answer)] if run.typed else []
        judged = play.judged & {"menu", "exit"}
        return Examination(faults, frozenset(judged), "cards", (), frozenset(["input-ignored"]))

    def _follow(self, run: Run, told: Told, stream: game.Stream) -> tuple[Told, Dealt, Account]:
        dealt = self._draws.follow(run, told, stream)
        return told, dealt, account_for(run, told, dealt, self._learned, self._setting)

    def examine(self, run: Run) -> Examination:
        told, dealt, (play, text_faults) = self._known.get(id(run)) or self._follow(
            run, tell(run, self._setting), game.stream(self._setting, run.draws)
        )
        if self._ignores_input:
            return self._deaf(run, play)
        faults = [*dealt.faults, *play.faults]
        faults += [
            fault for reading in play.tally.readings for fault in self._counts.faults(reading)
        ]
        faults += filter(None, map(self._percentages.fault, play.tally.shares))
        faults += text_faults
        examination = Examination(faults, frozenset(play.judged), play.rule, play.situations)
        return _relate_crash(examination, run, told.steps[-1])._replace(ending_excused=play.excused)

    def questions(self) -> Sequence[Inputs]:
        if self._counts.in_doubt or self._percentages.in_doubt:
            return [tuple(question.split()) for question in QUESTIONS]
        return []

    def out_of_reach(self, judged: frozenset[str], broken: frozenset[str]) -> frozenset[str]:
        if "random-order" not in broken or "cards" not in judged:
            return frozenset()
        holds = game.HOLD_OUTCOMES if judged & set(game.HOLD_OUTCOMES) else ()
        return frozenset([*game.HIT_OUTCOMES, *holds]) - judged
