"""Learns a program's habits from all its runs, and then examines any one of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from twentyone.judging import Examination, Setting
from twentyone.model import Inputs, Run
from twentyone.result import Note

from ..deck import deck_for
from ..edition import load_edition
from ..game import HIT_OUTCOMES, HOLD_OUTCOMES, RESULT_OF, choice_of
from .catalogue import CARD_TABLE, fault
from .draws.drawn import Drawn
from .draws.inferred import InferredDraws
from .draws.recorded import RecordedDraws
from .explain.counts import Counting
from .explain.percentage import Percentages
from .follow import Followed, follow
from .other_edition import other_edition
from .parse.messages import Vocabulary, read_messages, vocabulary_for
from .parse.turns import FLOOD
from .parse.values import Transcript, read_run

# The statistics after every kind of event, one at a time, and with awkward percentages.
QUESTIONS = (
    "1 1 1 1 2 3 3 5 3 1 3 1 3 1 3 1 3 1 3 2 3 1 3 1 3 1 3",
    "1 2 3 2 3 2 3 2 3 2 3 2 3 2 3",
    "2 3 2 3 2 3 2 3 1 3 1 3 2 3",
)


class Examiner:
    def __init__(self, runs: Sequence[Run], setting: Setting) -> None:
        self._setting, self._edition = setting, load_edition(setting.folder)
        self._vocabulary = vocabulary_for(self._edition, setting.wordings)
        self._knows_refusal = any(_refuses(run, self._vocabulary) for run in runs)
        self._runs = runs
        self._ignores_input = _ignores_input(runs)
        parsed = [
            (run, self._parse(run), deck_for(self._edition, setting, run.draws)) for run in runs
        ]
        is_recorded = any(turn.draws for run in runs for turn in run.turns)
        self._draws = (RecordedDraws if is_recorded else InferredDraws)(parsed, self._edition)
        self._meanings: dict[str, str] = {}
        self._known: dict[Run, tuple[Drawn, Followed]] = {}
        followed = [self._follow(run)[1] for run in runs]
        if meanings := _meanings(followed):
            self._meanings, self._known = meanings, {}
            followed = [self._follow(run)[1] for run in runs]
        self._counting = Counting((c for each in followed for c in each.counts), self._edition)
        self._percentages = Percentages(p for each in followed for p in each.percentages)

    def _parse(self, run: Run) -> Transcript:
        return read_run(run, self._vocabulary, self._knows_refusal)

    def _follow(self, run: Run) -> tuple[Drawn, Followed]:
        if (known := self._known.get(run)) is None:
            transcript, edition = self._parse(run), self._edition
            drawn = self._draws.behind(run, transcript, deck_for(edition, self._setting, run.draws))
            followed = follow(
                transcript.turns, run.ending, drawn, self._meanings, edition, self._setting
            )
            known = self._known[run] = drawn, followed
        return known

    def examine(self, run: Run) -> Examination:
        drawn, followed = self._follow(run)
        if self._ignores_input:
            return self._of_deaf_program(run, followed)
        faults = [*drawn.faults, *followed.faults]
        faults += [found for showing in followed.counts for found in self._counting.faults(showing)]
        faults += [
            found for each in followed.percentages for found in self._percentages.faults(each)
        ]
        faults += followed.text_faults
        examination = Examination(
            faults,
            frozenset().union(*followed.evidence),
            followed.last_rule,
            followed.situations,
            ending_excused=followed.ends_excused,
            evidence=followed.evidence,
        )
        return _with_crash_related(examination, run)

    def _of_deaf_program(self, run: Run, followed: Followed) -> Examination:
        """A program that replays one transcript is right only by chance, so little is judged."""
        faults = []
        if run.typed:
            answer = len(run.turns[0].output + run.turns[1].output.split("\n", 2)[0]) + 1
            faults.append(fault("input-ignored", 1, answer))
        judged = frozenset(["menu", "exit"]) & frozenset().union(*followed.evidence)
        return Examination(faults, judged, "cards", (), frozenset(["input-ignored"]))

    def questions(self) -> Sequence[Inputs]:
        if self._counting.in_doubt or self._percentages.in_doubt:
            return [tuple(question.split()) for question in QUESTIONS]
        return []

    def out_of_reach(self, judged: frozenset[str], broken: frozenset[str]) -> frozenset[str]:
        judged |= broken
        if "random-order" not in broken or "cards" not in judged:
            return frozenset()
        holds = HOLD_OUTCOMES if judged & set(HOLD_OUTCOMES) else ()
        return frozenset([*HIT_OUTCOMES, *holds]) - judged

    def review(self) -> Sequence[Note]:
        return other_edition(self._runs, self._setting, self._edition)

    def is_written(self, rule: str, texts: Sequence[str]) -> bool:
        lines = (line.strip() for text in texts for line in re.split(r"\\n|%n|\n", text))
        return any(
            message.kind == RESULT_OF[rule]
            for line in lines
            for message in read_messages(line, "hit", self._vocabulary)
        )


def _refuses(run: Run, vocabulary: Vocabulary) -> bool:
    return any(
        message.kind == "invalid"
        for typed, turn in zip(run.typed, run.turns[1:], strict=False)
        if choice_of(typed) == "invalid"
        for message in read_messages(turn.output[:FLOOD], "invalid", vocabulary)
    )


def _ignores_input(runs: Sequence[Run]) -> bool:
    long_runs = [run for run in runs if len(run.turns) > 4 and not run.draws]
    answers = {tuple(turn.output for turn in run.turns[1:4]) for run in long_runs}
    openings = {choice_of(run.inputs[0]) for run in long_runs}
    return {"hit", "hold"} <= openings and len(answers) == 1 and any(map(str.strip, answers.pop()))


def _meanings(runs: Iterable[Followed]) -> dict[str, str]:
    """What each result line that we cannot read stands for in this program."""
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for shape, result in (use for followed in runs for use in followed.unread_results):
        uses[shape][result] += 1
    meanings = {}
    for shape, seen in uses.items():
        result = seen.most_common(1)[0][0]
        # One line for both ways of winning, or of losing, means the general one.
        general = {"blackjack": "win", "bust": "lose"}.get(result, result)
        meanings[shape] = general if seen[general] else result
    return meanings


def _with_crash_related(examination: Examination, run: Run) -> Examination:
    """Say which other mistakes a crash may come of."""
    kind = run.crash.kind if run.crash else ""
    if run.crash and re.search("(?i)p1_?random", run.crash.message):
        hint = "In Python, write `from p1_random import P1Random` and call its next_int(limit)."
        return examination._replace(ending_hint=hint)
    at_statistics = run.typed and choice_of(run.typed[-1]) == "statistics"
    if kind in ("ZeroDivisionError", "ArithmeticException") and at_statistics:
        # Counts that another mistake has put out can reach zero.
        rules = {*RESULT_OF, "statistics", "game-number"}
        earlier = {each.code for each in examination.faults if each.rule in rules}
        causes = frozenset({"statistics-change-game", "percentage-wrong", *earlier})
        return examination._replace(ending_explained_by=causes)
    if ("Index" in kind or kind == "KeyError") and examination.last_rule == "cards":
        return examination._replace(ending_families=(CARD_TABLE,))
    return examination
