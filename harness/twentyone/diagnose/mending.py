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
from twentyone.diagnose.harm import cause_of, is_mended, weigh
from twentyone.diagnose.study import Study, study
from twentyone.diagnose.text import TEXT_RULES
from twentyone.diagnose.upsets import first_aside
from twentyone.mend.code import Code, Edit, applied
from twentyone.mend.edits import candidates
from twentyone.mend.evidence import Evidence, best_suspect, evidence
from twentyone.mend.java import JavaCode
from twentyone.mend.lab import trace, with_source
from twentyone.mend.python import PythonCode
from twentyone.mend.search import search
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


class Attempt(NamedTuple):
    """At mending one mistake. Its lines are those of the student's own file."""

    mistake: Mistake  # as it showed in the program of the time
    causes: Sequence[str]  # its own, and those that the examiner puts with it
    upsets: frozenset[str]  # see `Findings.upsets`
    line: int  # to edit, or else the best suspect
    evidence: Evidence
    diff: str = ""  # empty if no edit was found
    also: Sequence[int] = ()
    continues: bool = False  # It edits what an earlier mend wrote.
    only_adds: bool = False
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
            tried = {attempt.upsets for attempt in attempts if attempt.upsets}
            causes = _soonest(self._current, given_up, tried)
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

        upsets = current.findings.upsets(mistake)
        mistake = {**mistake, "line": mistake["line"] and origins[mistake["line"]].line}
        edit = self._adopt(code, [each.edit for each in found.trials[:MOST_CONFIRMED]], causes)
        outcome = (
            f"mended at line {origins[edit.line].line} ({edit.cost:.1f})" if edit else "not mended"
        )
        log.info("%s/%s: %s, in %d runs", mistake["rule"], mistake["code"], outcome, found.runs)
        line = edit.line if edit else best_suspect(code, clues, symptom)
        sentence, lines = evidence(code, clues, line)
        own_lines = [origins[each].line for each in lines if not origins[each].is_new]
        names = [seen[0].fault.cause for seen in causes]
        attempt = Attempt(mistake, names, upsets, origins[line].line, Evidence(sentence, own_lines))
        if edit is None:
            return attempt
        return attempt._replace(
            diff=diff(code.text, self._current.program.sources[self._entry], self._entry),
            also=[origins[each].line for each in edit.also],
            continues=origins[line].is_new,
            only_adds=all(change.start == change.end for change in edit.changes),
            shape=_shape(code, edit),
        )

    def _adopt(self, code: Code, edits: Sequence[Edit], causes: Causes) -> Edit | None:
        """The first that leaves nothing of the mistake in any game, or else one that helps."""
        before, fault = self._current, causes[0][0].fault
        helping: list[tuple[Edit, Study]] = []
        for edit in edits:
            after = self._studied(applied(code.data, edit.changes).decode())
            if after and is_mended(before, after, fault, self._key):
                helping.append((edit, after))
                if all(seen[0].fault.cause != fault.cause for m in after.mistakes for seen in m):
                    helping = helping[-1:]
                    break
        if not helping:
            return None
        edit, self._current = helping[0]
        text = self._current.program.sources[self._entry]
        self._origins = origins_after(code.text, text, self._origins)
        return edit

    def _studied(self, text: str) -> Study | None:
        """An edited program, built and played as any submission is."""
        program = with_source(self._current.program, text)
        runs = self._cleanup.enter_context(Runs(lambda: self._start(program), History([], [])))
        with runs:  # Its processes end here, and start again if another run is wanted.
            if runs.build(meanwhile=lambda: None):
                return None
            games = replay_games(self._current.games, self._plan, self._key, runs)
            studied = study(program, games, self._key, runs, self._command)
            for causes in studied.mistakes:
                if causes[0][0].fault.rule not in TEXT_RULES:
                    studied.findings.explain(causes)
        return studied


def _soonest(current: Study, given_up: set[str], upsets: set[frozenset[str]]) -> Causes | None:
    """Whatever follows the same asides as an earlier mistake is more of that one."""
    mistakes = [
        causes
        for causes in current.mistakes
        if not (causes[0][0].fault.rule in TEXT_RULES or causes[0][0].hidden)
        and causes[0][0].fault.cause not in given_up
        and current.findings.upsets(current.findings.explain(causes)[1]) not in upsets
    ]
    return min(mistakes, key=lambda causes: current.findings.shortest(causes).rank(), default=None)


def _symptom(sighting: Sighting, mistake: Mistake, entry: str, key: AnswerKey) -> Symptom:
    fault, inputs, draws = sighting.fault, sighting.inputs, sighting.run.draws
    line = fault.place.line if fault.place and fault.place.file == entry else None
    expected = key.expected(inputs, draws).run.turns[-1].output
    message, upset_by = mistake["message"], fault.begins
    if upset_by is None and not fault.is_self_evident:
        upset_by = first_aside(inputs, key)
    return Symptom(inputs, draws, fault.offset, line, message, expected, cause_of(fault), upset_by)


def _games_for(causes: Causes, plan: Plan) -> list[tuple[Inputs, int]]:
    """Some that show the mistake and go on a little, and long ones."""
    seen = [sighting for sighting in causes[0] if not sighting.hidden]
    spread = seen[:: len(seen) // 8 + 1]
    showing = [(each.run.inputs[: each.fault.turn + 8], each.run.draws) for each in spread]
    long_games = [(case.inputs, 0) for case in plan.sweep[:SWEEP_GAMES]]
    return list(dict.fromkeys([*showing[:3], *long_games]))


def _shape(code: Code, edit: Edit) -> str:
    changes = (f"{code.data[c.start : c.end].decode()}>{c.text}" for c in edit.changes)
    return re.sub(r"\s+", "", "|".join(sorted(set(changes))))
