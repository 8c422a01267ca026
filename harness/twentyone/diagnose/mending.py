"""Mends a program's mistakes one at a time, earliest first, and studies it again after each."""

import contextlib
import functools
import itertools
import logging
import re
from collections.abc import Sequence
from typing import NamedTuple

from twentyone.assignment.answers import AnswerKey
from twentyone.assignment.plan import Plan
from twentyone.diagnose.causes import Sighting
from twentyone.diagnose.harm import cause_of, harm_in, weigh
from twentyone.diagnose.study import Study, study
from twentyone.diagnose.text import TEXT_RULES
from twentyone.diagnose.upsets import charged_where_it_begins, upsetting_turn
from twentyone.mend.code import Code, Edit, applied
from twentyone.mend.edits import candidates
from twentyone.mend.evidence import Evidence, best_suspect, evidence
from twentyone.mend.java import JavaCode
from twentyone.mend.lab import trace, with_source
from twentyone.mend.python import PythonCode
from twentyone.mend.search import Harm, search
from twentyone.mend.suspects import Symptom, gather_clues
from twentyone.mend.versions import Origin, diff, origins_after, origins_of
from twentyone.model import Inputs
from twentyone.play.games import replay_games
from twentyone.result import Mistake
from twentyone.run.history import History, Runs, Start

log = logging.getLogger(__name__)

Causes = Sequence[Sequence[Sighting]]  # of one mistake, as `group` gives them

LANGUAGES: dict[str, type[Code]] = {"python": PythonCode, "java": JavaCode}
MOST_RUNS = 3000  # for one program
MOST_EDITS = 600  # for one mistake
MOST_TRIES = 14  # at a mistake, in one program
MOST_CONFIRMED = 3  # edits for one mistake that are put to all the games
LONGEST_SOURCE = 40_000  # characters
SWEEP_GAMES = 2  # that an edit is chosen by. The others are kept to confirm it.
SHARE_LEFT = 0.8  # An edit that leaves more of a mistake's sightings has only dodged a few.


class Attempt(NamedTuple):
    """At mending one mistake. Its lines are those of the student's own file."""

    mistake: Mistake  # as it showed in the program of the time
    cause: str
    line: int  # to edit, or else the best suspect
    evidence: Evidence
    diff: str = ""  # empty if no edit was found
    also: Sequence[int] = ()
    continues: bool = False  # It edits what an earlier mend wrote.
    shape: str = ""  # the same for one edit made in two places


class Mending(NamedTuple):
    attempts: Sequence[Attempt]
    mended: Study  # of the program with every edit that was found
    origins: Sequence[Origin]  # by line of that program


class Mender:
    def __init__(
        self, first: Study, plan: Plan, start: Start, command: str, cleanup: contextlib.ExitStack
    ) -> None:
        """`cleanup` comes to hold the processes of the mended program."""
        self._plan, self._start, self._command, self._cleanup = plan, start, command, cleanup
        self._language, self._entry = first.program.language, first.program.entry
        self._key = plan.keys[self._language]
        self._first = self._current = first
        self._origins = origins_of(first.program.sources[self._entry])
        self._budget = MOST_RUNS * (len(first.program.sources[self._entry]) <= LONGEST_SOURCE)

    def mend(self) -> Mending:
        attempts: list[Attempt] = []
        given_up: set[str] = set()
        for _ in range(MOST_TRIES):
            causes = _soonest(self._current, given_up)
            if causes is None or self._budget <= 0:
                break
            attempt = self._attempt(causes)
            attempts += [attempt] if attempt else []
            if attempt is None or not attempt.diff:
                given_up.add(causes[0][0].fault.cause)
        return Mending(attempts, self._current, self._origins)

    def _attempt(self, causes: Causes) -> Attempt | None:
        """None if the mistake is in another file, or the program cannot be traced."""
        current, key, origins = self._current, self._key, self._origins
        sighting, mistake = current.findings.explain(causes)
        if mistake["file"] != self._entry:
            return None
        code = LANGUAGES[self._language](current.program.sources[self._entry])
        symptom = _symptom(sighting, mistake, self._entry, key)
        traced = trace(current.program, code, symptom.inputs, symptom.draws, self._start)
        if traced is None or not traced[1]:
            return None
        clues = gather_clues(code, symptom, *traced)
        provided = [path.name for path in key.assignment.languages[self._language].provided]
        edits = itertools.islice(
            candidates(code, clues, symptom, provided), min(self._budget, MOST_EDITS)
        )
        games, scales = _games_for(causes, self._plan), functools.partial(weigh, key=key)
        found = search(current.program, code, edits, symptom, games, scales, self._start)
        self._budget -= found.runs

        mistake = charged_where_it_begins(mistake, current, key)
        mistake = {**mistake, "line": mistake["line"] and origins[mistake["line"]].line}
        trials = found.trials[:MOST_CONFIRMED]
        edit = next((each.edit for each in trials if self._adopt(code, each.edit, causes)), None)
        outcome = f"mended at line {origins[edit.line].line} ({edit.cost:.1f})" if edit else "not mended"
        log.info("%s/%s: %s, in %d runs", mistake["rule"], mistake["code"], outcome, found.runs)
        line = edit.line if edit else best_suspect(code, clues, symptom)
        sentence, lines = evidence(code, clues, line)
        own_lines = [origins[each].line for each in lines if not origins[each].is_new]
        attempt = Attempt(
            mistake, sighting.fault.cause, origins[line].line, Evidence(sentence, own_lines)
        )
        if edit is None:
            return attempt
        return attempt._replace(
            diff=diff(code.text, self._current.program.sources[self._entry], self._entry),
            also=[origins[each].line for each in edit.also],
            continues=origins[line].is_new,
            shape=_shape(code, edit),
        )

    def _adopt(self, code: Code, edit: Edit, causes: Causes) -> bool:
        """Play the edited program as any submission is played, and keep it if it is better."""
        before, key = self._current, self._key
        text = applied(code.data, edit.changes).decode()
        program = with_source(before.program, text)
        with contextlib.ExitStack() as unless_kept:
            runs = unless_kept.enter_context(Runs(lambda: self._start(program), History([], [])))
            if runs.build(meanwhile=lambda: None):
                return False
            games = replay_games(before.games, self._plan, key, runs)
            after = study(program, games, key, runs, self._command)
            if not _is_mended(before, after, causes, key):
                return False
            self._cleanup.push(unless_kept.pop_all())
        if before is not self._first:
            before.runs.close()
        self._current, self._origins = after, origins_after(code.text, text, self._origins)
        return True


def _soonest(current: Study, given_up: set[str]) -> Causes | None:
    mistakes = [
        causes
        for causes in current.mistakes
        if not (causes[0][0].fault.rule in TEXT_RULES or causes[0][0].hidden)
        and causes[0][0].fault.cause not in given_up
    ]
    return min(mistakes, key=lambda causes: current.findings.shortest(causes).rank(), default=None)


def _symptom(sighting: Sighting, mistake: Mistake, entry: str, key: AnswerKey) -> Symptom:
    fault, inputs, draws = sighting.fault, sighting.inputs, sighting.run.draws
    line = fault.place.line if fault.place and fault.place.file == entry else None
    expected = key.expected(inputs, draws).run.turns[-1].output
    message, upset_by = mistake["message"], upsetting_turn(mistake, key)
    return Symptom(inputs, draws, fault.offset, line, message, expected, cause_of(fault), upset_by)


def _games_for(causes: Causes, plan: Plan) -> list[tuple[Inputs, int]]:
    """Some that show the mistake and go on a little, and long ones."""
    seen = [sighting for sighting in causes[0] if not sighting.hidden]
    spread = seen[:: len(seen) // 8 + 1]
    showing = [(each.run.inputs[: each.fault.turn + 8], each.run.draws) for each in spread]
    long_games = [(case.inputs, 0) for case in plan.sweep[:SWEEP_GAMES]]
    return list(dict.fromkeys([*showing[:3], *long_games]))


def _is_mended(before: Study, after: Study, causes: Causes, key: AnswerKey) -> bool:
    """Whether an edit holds on the games that the search never saw."""
    fault = causes[0][0].fault

    def harms(studied: Study) -> dict[Inputs, Harm]:
        games = (each for each in studied.evidence.examined if each.case)
        return {each.run.inputs: harm_in(each.run, each.examination, key) for each in games}

    def sightings(studied: Study) -> int:
        found = (f for e in studied.evidence.examined if e.case for f in e.examination.faults)
        return sum((each.cause, each.code) == (fault.cause, fault.code) for each in found)

    old, new = harms(before), harms(after)
    shared = [inputs for inputs in old if inputs in new]
    known = {cause for harm in old.values() for cause in harm.causes}
    return (
        sightings(after) <= SHARE_LEFT * sightings(before)
        and sum(new[each].amount for each in shared) < sum(old[each].amount for each in shared)
        and not any(new[each].spoils(old[each], known) for each in shared)
    )


def _shape(code: Code, edit: Edit) -> str:
    changes = (f"{code.data[c.start : c.end].decode()}>{c.text}" for c in edit.changes)
    return re.sub(r"\s+", "", "|".join(sorted(set(changes))))
