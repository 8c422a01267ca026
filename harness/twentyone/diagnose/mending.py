"""Mends a program's mistakes one at a time, earliest first, and studies it again after each."""

import contextlib
import functools
import logging
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from twentyone.assignment.answers import AnswerKey
from twentyone.assignment.plan import Plan
from twentyone.diagnose.causes import Sighting
from twentyone.diagnose.harm import cause_of, is_mended, weigh
from twentyone.diagnose.study import Study, study
from twentyone.diagnose.text import TEXT_RULES
from twentyone.diagnose.upsets import first_aside
from twentyone.explain.accounts import of_crash
from twentyone.mend.code import Code, Edit, applied
from twentyone.mend.edits import candidates
from twentyone.mend.edits.insertions import at_what_it_undoes
from twentyone.mend.evidence import Evidence, best_suspect, evidence
from twentyone.mend.java import JavaCode
from twentyone.mend.lab import trace, with_source
from twentyone.mend.python import PythonCode
from twentyone.mend.search import Trial, search
from twentyone.mend.speech import lines_of
from twentyone.mend.suspects import Symptom, gather_clues
from twentyone.mend.versions import Origin, diff, origins_after, origins_of
from twentyone.model import Case, Inputs, Program
from twentyone.play.cases import play_case, worst_verdict
from twentyone.play.games import Games, replay_games
from twentyone.result import Mistake
from twentyone.run.history import History, Runs, Start

log = logging.getLogger(__name__)

Causes = Sequence[Sequence[Sighting]]  # of one mistake, as `group` gives them

LANGUAGES: dict[str, type[Code]] = {"python": PythonCode, "java": JavaCode}
MOST_RUNS = 3000  # for one program
MOST_EDITS = 600  # for one mistake
MOST_TRIES = 16  # at a mistake, in one program. One that fails counts double.
MOST_CONFIRMED = 3  # edits for one mistake that are put to further games
LONGEST_SOURCE = 40_000  # characters
SWEEP_GAMES = 2  # that an edit is chosen by
CONFIRMING_GAMES = 5  # that it is then put to, with the cases. The rest test the mended program.


class Attempt(NamedTuple):
    """At mending one mistake. Its lines are those of the student's own file."""

    mistake: Mistake  # as it showed in the program of the time
    causes: Sequence[str]  # its own, and those that the examiner puts with it
    upsets: frozenset[str]  # see `Findings.upsets`
    line: int  # to edit, or else the best suspect
    evidence: Evidence
    diff: str = ""  # empty if no edit was found
    also: Sequence[int] = ()
    wrote: Collection[int] = ()  # the lines that stand for those which the edit wrote
    continues: bool = False  # It edits what an earlier mend wrote.
    is_ours: bool = False  # The mistake itself is in what an earlier mend wrote.
    only_adds: bool = False
    only_removes: bool = False
    prints: bool = False  # The edit writes a statement that prints.
    shape: str = ""  # the same for one edit made in two places
    advice: str = ""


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
        self._leads_on = False
        self._origins = origins_of(first.program.sources[self._entry])
        self._budget = MOST_RUNS * (len(first.program.sources[self._entry]) <= LONGEST_SOURCE)

    def mend(self) -> Mending:
        attempts: list[Attempt] = []
        given_up: set[str] = set()

        def soonest(studied: Study) -> Causes | None:
            if self._budget <= 0 or len(attempts) + len(given_up) >= MOST_TRIES:
                return None
            return _soonest(studied, given_up, {each.upsets for each in attempts if each.upsets})

        whole = self._first
        while soonest(whole):
            self._current = self._narrowed(whole)
            while causes := soonest(self._current):
                attempt = self._attempt(causes)
                attempts += [attempt] if attempt else []
                if attempt is None or not attempt.diff:
                    given_up.add(causes[0][0].fault.cause)
            program, runs = self._current.program, self._current.runs
            if program is whole.program:
                break
            games = replay_games(self._first.games, self._plan, self._key, runs)
            whole = study(program, games, self._key, runs, self._command)
        self._current = whole
        return Mending(attempts, whole, self._origins)

    def is_ours(self, mistake: Mistake) -> bool:
        """Whether a mistake of the mended program is only in what an edit wrote."""
        known = {seen[0].fault.code for causes in self._first.mistakes for seen in causes}
        at = mistake["shown_at"]
        if at is None or at["file"] != self._entry or mistake["code"] in known:
            return False
        return self._origins[at["line"]].is_added

    def _narrowed(self, whole: Study) -> Study:
        """Of the cases, a few long games and some that show each mistake, since that is quicker."""
        causes = (seen for mistake in whole.mistakes for seen in mistake)
        telling = {sighting.run.inputs for seen in causes for sighting in seen[:2]}
        cases = [each.case for each in whole.games._replace(further=()).public]
        cases += self._plan.sweep[:CONFIRMING_GAMES]
        cases += [each.case for each in whole.games.further if each.run.inputs in telling]
        # Leading a program on takes many long games, so it is kept for a mistake that needs it.
        given = {each.run.inputs for each in whole.evidence.examined if each.case}
        self._leads_on = any(
            given.isdisjoint(sighting.run.inputs for sighting in mistake[0])
            for mistake in whole.mistakes
            if mistake[0][0].fault.rule not in TEXT_RULES
        )
        return self._played(whole.program, dict.fromkeys(cases), whole.runs)

    def _played(self, program: Program, cases: Iterable[Case], runs: Runs) -> Study:
        games = Games([play_case(case, 0, self._key, runs) for case in cases], ())
        return study(program, games, self._key, runs, self._command, lead_on=self._leads_on)

    def reworded(self, slips: Sequence[Mistake]) -> list[Mistake] | None:
        """All that the mended program has left, each with its edit, if those make it pass."""
        current = self._current
        edits = [current.findings.rewording(slip) for slip in slips]
        changes = sorted({change for edit in edits for change in edit})
        if not (edits and all(edits)) or any(a.end > b.start for a, b in pairwise(changes)):
            return None
        text = current.program.sources[self._entry]
        program = with_source(current.program, applied(text.encode(), changes).decode())
        with Runs(lambda: self._start(program), History([], [])) as runs:
            if runs.build(meanwhile=lambda: None):
                return None
            games = replay_games(current.games, self._plan, self._key, runs)
        if worst_verdict(games.listed) != "pass":
            return None
        texts = (applied(text.encode(), set(edit)).decode() for edit in edits)
        return [
            {**slip, "proof": "mended", "mend": diff(text, edited, self._entry)}
            for slip, edited in zip(slips, texts, strict=True)
        ]

    def _attempt(self, causes: Causes) -> Attempt | None:
        """None if the mistake is in another file, or the program cannot be traced."""
        current, key, origins = self._current, self._key, self._origins
        sighting, mistake = current.findings.explain(causes)
        if mistake["file"] != self._entry:
            return None
        code = LANGUAGES[self._language](current.program.sources[self._entry])
        symptom = _symptom(sighting, mistake, self._entry, key)
        known = self._known_lines
        symptom = symptom._replace(known_lines=known, fixed_lines=_fixed_among(known))
        traced = trace(current.program, code, symptom.inputs, symptom.draws, self._start)
        if traced is None or not traced[1]:
            return None
        clues = gather_clues(code, symptom, *traced)
        language, crash = key.assignment.languages[self._language], sighting.run.crash
        guesses = of_crash(crash, current.program, language) if crash else []
        guesses = [g for g in guesses if g.file == self._entry and mistake["code"] == "crash"]
        ideas = candidates(code, clues, symptom, language.provided, guesses)
        is_ours = self.is_ours(mistake)
        if is_ours:  # The student's own lines must not be bent to suit what an edit wrote.
            ideas = (idea for idea in ideas if origins[idea.line].is_new)
        edits = islice(ideas, min(self._budget, MOST_EDITS))
        games, scales = _games_for(causes, self._plan), functools.partial(weigh, key=key)
        found = search(current.program, code, edits, symptom, games, scales, self._start)
        self._budget -= found.runs

        upsets = current.findings.upsets(mistake)
        mistake = {**mistake, "line": mistake["line"] and origins[mistake["line"]].line}
        edit = self._adopt(code, found.trials[:MOST_CONFIRMED], causes)
        edit = edit and at_what_it_undoes(code, edit)
        outcome = (
            f"mended at line {origins[edit.line].line} ({edit.cost:.1f})" if edit else "not mended"
        )
        log.info("%s/%s: %s, in %d runs", mistake["rule"], mistake["code"], outcome, found.runs)
        line = edit.line if edit else best_suspect(code, clues, symptom)
        added = edit.added if edit else ""
        sentence, lines = evidence(code, clues, line, added)
        own_lines = [origins[each].line for each in lines if not origins[each].is_new]
        names = [seen[0].fault.cause for seen in causes]
        attempt = Attempt(mistake, names, upsets, origins[line].line, Evidence(sentence, own_lines))
        if edit is None:
            return attempt
        return attempt._replace(
            diff=diff(code.text, self._current.program.sources[self._entry], self._entry),
            also=[origins[each].line for each in edit.also],
            wrote={each.line for each in set(self._origins) - set(origins)},
            continues=origins[line].is_new,
            is_ours=is_ours,
            only_adds=bool(added),
            only_removes=all(change.text.strip() in ("", "pass", ";") for change in edit.changes),
            prints=any("print" in change.text for change in edit.changes),
            shape=_shape(code, edit),
            advice=edit.advice,
        )

    @functools.cached_property
    def _known_lines(self) -> set[str]:
        """All that the reference prints in the games that students may see."""
        plan = self._plan
        games = [case for case in (*plan.cases, *plan.sweep) if not (case.hidden or case.advisory)]
        outputs = (self._key.expected(case.inputs, 0).run.output for case in games)
        return {line for output in outputs for line in lines_of(output)}

    def _adopt(self, code: Code, trials: Sequence[Trial], causes: Causes) -> Edit | None:
        """The first that leaves nothing of the mistake in any game, or else one that helps."""
        before, fault = self._current, causes[0][0].fault
        chosen: Edit | None = None
        opened = [] if before.runs is self._first.runs else [before.runs]
        for trial in trials:
            if chosen and trial.is_partial:
                break
            after = self._studied(before, applied(code.data, trial.edit.changes).decode())
            opened += [after.runs] if after else []
            if after is None or not is_mended(before, after, fault, self._key):
                continue
            left = {seen[0].fault.cause for mistake in after.mistakes for seen in mistake}
            if chosen is None or fault.cause not in left:
                chosen, self._current = trial.edit, after
            if fault.cause not in left:
                break
        for runs in opened:
            if runs is not self._current.runs:
                runs.close()
        if chosen:
            text = self._current.program.sources[self._entry]
            self._origins = origins_after(code.text, text, self._origins)
        return chosen

    def _studied(self, before: Study, text: str) -> Study | None:
        """An edited program, built and played as any submission is."""
        program = with_source(before.program, text)
        runs = self._cleanup.enter_context(Runs(lambda: self._start(program), History([], [])))
        if runs.build(meanwhile=lambda: None):
            return None
        return self._played(program, [each.case for each in before.games.cases], runs)


def _soonest(current: Study, given_up: set[str], upsets: set[frozenset[str]]) -> Causes | None:
    """Whatever follows the same asides as an earlier mistake is more of that one."""
    mistakes = [
        causes
        for causes in current.mistakes
        if not (causes[0][0].fault.rule in TEXT_RULES or causes[0][0].hidden)
        and causes[0][0].fault.cause not in given_up
        and current.findings.upsets_of(causes) not in upsets
    ]
    return min(mistakes, key=lambda causes: current.findings.shortest(causes).rank(), default=None)


def _symptom(sighting: Sighting, mistake: Mistake, entry: str, key: AnswerKey) -> Symptom:
    fault, inputs, draws = sighting.fault, sighting.inputs, sighting.run.draws
    line = fault.place.line if fault.place and fault.place.file == entry else None
    expected = key.expected(inputs, draws).run.turns[-1].output
    message, upset_by = mistake["message"], fault.begins
    if upset_by is None and not fault.is_self_evident:
        upset_by = first_aside(inputs, key)
    symptom = Symptom(inputs, draws, fault.offset, line, message, expected, cause_of(fault))
    return symptom._replace(upset_by=upset_by, printed_by=mistake["line"] or 0)


def _fixed_among(lines: Collection[str]) -> set[str]:
    shapes = Counter(re.sub(r"\d+", "0", line) for line in lines)
    return {line for line in lines if shapes[re.sub(r"\d+", "0", line)] == 1}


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
