"""Mends the mistakes of logic one at a time. Each edit that holds is one mistake."""

import contextlib
import logging
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice

from twentyone.diagnose.causes import Sighting
from twentyone.diagnose.conclusions import NEARBY, covered, placed
from twentyone.diagnose.general.reader import WRONG
from twentyone.diagnose.general.versions import Explainer, Version, helped
from twentyone.diagnose.mending import LANGUAGES, LONGEST_SOURCE, Attempt
from twentyone.explain.accounts import of_crash
from twentyone.mend.code import Code, Edit, applied
from twentyone.mend.edits import candidates
from twentyone.mend.edits.calculations import calculation_edits
from twentyone.mend.evidence import Evidence, best_suspect, evidence
from twentyone.mend.lab import trace, with_source
from twentyone.mend.search import search
from twentyone.mend.speech import lines_of
from twentyone.mend.suspects import Clues, Symptom, gather_clues
from twentyone.mend.versions import diff, origins_after
from twentyone.model import Inputs
from twentyone.play.cases import play_case
from twentyone.result import Mistake
from twentyone.run.history import History, Runs, Start

log = logging.getLogger(__name__)

MOST_RUNS, MOST_EDITS = 3000, 900  # for one program, and for one mistake
MOST_MENDS, MOST_FAILURES, MOST_CONFIRMED, MOST_UNMENDED = 8, 3, 4, 5
SHOWING_GAMES = 3
TRACE_FUEL, TRACE_REPORTS = 50_000, 20_000
FUEL_PER_EVENT = 20  # An edited program may do so much more in a turn than the traced one did.
PATIENCE = 1.6  # With a few short games, a wrong edit often helps one of them.
SPECIAL_CASE = 2  # added to the cost of an edit that tests for one number
IN_THE_TURN, PER_LINE_AWAY = 0.4, 0.02  # the cost of suspecting a line of the wrong turn


@dataclass
class Cause:
    """One mistake, and the games that it makes go wrong."""

    mistake: Mistake
    attempt: Attempt | None
    games: set[int]

    @property
    def line(self) -> int:
        return self.attempt.line if self.attempt else self.mistake["line"] or 0


class LogicMender:
    def __init__(
        self, first: Version, explainer: Explainer, start: Start, cleanup: contextlib.ExitStack
    ) -> None:
        """`cleanup` comes to hold the processes of the mended program."""
        self._explainer, self._start, self._cleanup = explainer, start, cleanup
        self._key, self._reader, self._entry = explainer.key, explainer.reader, first.program.entry
        self._first = self.current = first
        is_too_long = len(first.program.sources[self._entry]) > LONGEST_SOURCE
        self._budget = 0 if is_too_long else MOST_RUNS
        self._mended: list[Cause] = []
        self._suspects: dict[int, Attempt | None] = {}  # by game, where no edit was found

    def mend(self) -> None:
        tried: list[Sighting] = []  # in vain
        while self._budget > 0 and len(self._mended) < MOST_MENDS and len(tried) < MOST_FAILURES:
            game = next((game for game in self._failing() if game not in self._suspects), None)
            if game is None:
                return
            before, seen = self.current, self._shortest(game)
            alike = [each.inputs for each in tried if each.fault.key == seen.fault.key]
            if seen.inputs in alike or len(alike) > 1:
                self._suspects[game] = None
                continue
            mistake = self._finding(seen)
            attempt = self._attempt(seen, mistake)
            if attempt and attempt.diff:
                self._add(Cause(mistake, attempt, helped(before, self.current)))
            else:
                self._suspects[game] = attempt
                tried.append(seen)

    def causes(self) -> list[Cause]:
        """Those that were mended, then the first fault of each game that no edit helped.

        What a helped game still gets wrong may only be an edit that did not go far enough.
        """
        first, explainer = self._first, self._explainer
        for cause in self._mended:
            is_fruitless = all(self.current.readings[game].wrong for game in cause.games)
            if is_fruitless and cause.attempt and cause.attempt.only_adds:
                # Such as the first lines of a part that is not written. That proves nothing.
                cause.attempt = cause.attempt._replace(diff="")
        by_key: dict[str, Cause] = {}
        left: list[Cause] = []
        for game in self._failing():
            fault = first.readings[game].wrong
            if fault is None or any(game in cause.games for cause in self._mended):
                continue
            if fault.key not in by_key and len(by_key) < MOST_UNMENDED:
                seen = explainer.shortest(first, first.sighting(game, fault))
                mistake = explainer.finding(first, seen, explainer.place(first, seen))
                new = Cause(mistake, self._suspects.get(game), set())
                same_line = next((each for each in left if each.line == new.line), None)
                by_key[fault.key] = same_line or new
                if same_line is None:
                    left.append(new)
            by_key.get(fault.key, left[-1]).games.add(game)
        causes = [*self._mended, *left]
        for cause in causes:
            cause.mistake = placed(first.program, cause.mistake, cause.attempt)
        return causes

    def _add(self, new: Cause) -> None:
        """An edit on the line of an earlier one, or next to it for the same games, finishes it."""
        assert new.attempt is not None
        for earlier in self._mended:
            assert earlier.attempt is not None
            is_near = abs(earlier.line - new.line) <= NEARBY
            is_sequel = is_near and new.games <= earlier.games and not new.mistake["replay"]
            if is_sequel or (
                earlier.line == new.line and earlier.mistake["hidden"] <= new.mistake["hidden"]
            ):
                earlier.games |= new.games
                whole = f"{earlier.attempt.diff}\n{new.attempt.diff}"
                earlier.attempt = earlier.attempt._replace(diff=whole)
                return
        self._mended.append(new)

    def _failing(self) -> list[int]:
        """First those that a student may see, and can see in the program as it is."""
        readings = self.current.readings

        def rank(game: int) -> tuple[bool, bool, float]:
            is_covered = readings[game].onset != self._first.readings[game].onset
            return self.current.games[game].case.hidden, is_covered, readings[game].onset

        return sorted((game for game, each in enumerate(readings) if each.wrong), key=rank)

    def _as_handed_in(self, seen: Sighting) -> Sighting | None:
        """The very same, in the student's own program."""
        own = self._explainer.again(self._first, seen, seen.inputs)
        is_same = own and (own.inputs, own.fault.message) == (seen.inputs, seen.fault.message)
        return own if is_same else None

    def _shortest(self, game: int) -> Sighting:
        fault = self.current.readings[game].wrong
        assert fault is not None
        seen = self.current.sighting(game, fault)
        is_covered = self._as_handed_in(seen) is None
        return self._explainer.shortest(
            self.current, seen, lambda each: is_covered or bool(self._as_handed_in(each))
        )

    def _finding(self, seen: Sighting) -> Mistake:
        explainer = self._explainer
        if own := self._as_handed_in(seen):
            return explainer.finding(self._first, own, explainer.place(self._first, own))
        place = self.current.own(explainer.place(self.current, seen))
        return covered(explainer.finding(self.current, seen, place))

    def _attempt(self, seen: Sighting, mistake: Mistake) -> Attempt | None:
        """None if the mistake is in another file, or the program cannot be traced."""
        program, origins = self.current.program, self.current.origins
        place = self._explainer.place(self.current, seen)
        if place and place.file != self._entry:
            return None
        code = LANGUAGES[program.language](program.sources[self._entry])
        code.fuel_per_turn, code.most_reports = TRACE_FUEL, TRACE_REPORTS
        symptom = self._symptom(seen)._replace(printed_by=place.line if place else 0)
        traced = trace(program, code, symptom.inputs, symptom.draws, self._start)
        if traced is None or not traced[1]:
            return None
        turns = Counter(event.turn for event in traced[1])
        if traced[0].ending not in ("exit", "waiting"):
            turns.pop(len(traced[0].typed), 0)  # It may be an endless loop.
        code.fuel_per_turn = Code.fuel_per_turn + FUEL_PER_EVENT * max(turns.values(), default=0)

        clues = _with_loops_folded(gather_clues(code, symptom, *traced))
        language, crash = self._key.assignment.languages[program.language], seen.run.crash
        guesses = of_crash(crash, program, language) if crash and seen.fault.code == "crash" else []
        guesses = [guess for guess in guesses if guess.file == self._entry]
        more = calculation_edits(code, clues)
        ideas = candidates(code, clues, symptom, language.provided, guesses, more)
        # To print a prompt that the source lacks would only imitate a part that is not written.
        prompts = [line for line in clues.missing if line in self._key.dialogue.moves]
        lacking = [line for line in prompts if line not in code.text]
        ideas = (e for e in ideas if not any(p in c.text for p in lacking for c in e.changes))
        edits = sorted(
            (
                edit._replace(cost=edit.cost + SPECIAL_CASE * _is_special_case(code, edit))
                for edit in islice(ideas, min(self._budget, MOST_EDITS))
            ),
            key=lambda edit: edit.cost,
        )
        games = self._games_for(seen)
        weigh, start = self._reader.harm, self._start
        found = search(
            program, code, edits, symptom, games, weigh, start, patience_if_partial=PATIENCE
        )
        self._budget -= found.runs
        trials = (trial.edit for trial in found.trials[:MOST_CONFIRMED])
        edit = next((edit for edit in trials if self._adopt(code, edit, seen)), None)
        line = edit.line if edit else best_suspect(code, clues, symptom)
        outcome = f"mended at line {origins[line].line}" if edit else "not mended"
        log.info("%s: %s, in %d runs", seen.fault.code, outcome, found.runs)

        sentence, lines = evidence(code, clues, line, edit.added if edit else "")
        own_lines = [origins[each].line for each in lines if not origins[each].is_new]
        attempt = Attempt(
            mistake, (), frozenset(), origins[line].line, Evidence(sentence, own_lines)
        )
        if edit is None:
            return attempt
        return attempt._replace(
            diff=diff(code.text, self.current.program.sources[self._entry], self._entry),
            also=[origins[each].line for each in edit.also],
            only_adds=bool(edit.added),
            advice=edit.advice,
        )

    def _symptom(self, seen: Sighting) -> Symptom:
        fault, draws, repertoire = seen.fault, seen.run.draws, self._reader.repertoire
        due = self._key.expected(seen.inputs, draws).run.turns[-1].output
        # mend/ would take whatever the message quotes for a line that was due, even the input.
        message = re.sub(r'^After you type ".*?", ', "", fault.message).replace('"', " ")
        line = fault.place.line if fault.place else None
        symptom = Symptom(seen.inputs, draws, fault.offset, line, message, due, WRONG)
        return symptom._replace(fixed_lines=set(filter(repertoire.is_literal, lines_of(due))))

    def _games_for(self, seen: Sighting) -> list[tuple[Inputs, int]]:
        """Some that go wrong alike, some that work, and the mixed ones."""
        alike, working = [], []
        for played, reading in zip(self.current.games, self.current.readings, strict=True):
            if played.case.hidden and not seen.hidden:
                continue
            if reading.wrong is None:
                working.append(played.run.inputs)
            elif reading.wrong.key == seen.fault.key:
                alike.append(played.run.inputs)
        longest = sorted(working, key=len, reverse=True)[:SHOWING_GAMES]
        games = dict.fromkeys([*alike[:SHOWING_GAMES], *self._key.mixed_games, *longest])
        return [(inputs, 0) for inputs in games]

    def _adopt(self, code: Code, edit: Edit, seen: Sighting) -> bool:
        """If some graded game then goes further, and none less far."""
        before, text = self.current, applied(code.data, edit.changes).decode()
        after = self.edited(text)
        if after is None:
            return False
        only_fits_cases = False
        if _is_special_case(code, edit):  # It is a true mend only if no such fault is left.
            mixed = (self._reader.read(after.runs.get(each)) for each in self._key.mixed_games)
            readings = [*after.readings, *mixed]
            only_fits_cases = seen.fault.key in {each.wrong.key for each in readings if each.wrong}
        if only_fits_cases or helped(after, before) or not helped(before, after):
            after.runs.close()
            return False
        if before is not self._first:
            before.runs.close()
        self.current = after._replace(origins=origins_after(code.text, text, before.origins))
        return True

    def edited(self, text: str) -> Version | None:
        """The current program with another entry file, built and played as any submission is."""
        program = with_source(self.current.program, text)
        runs = self._cleanup.enter_context(Runs(lambda: self._start(program), History([], [])))
        if runs.build(meanwhile=lambda: None):
            return None
        games = [play_case(each.case, 0, self._key, runs) for each in self.current.games]
        readings = [self._reader.read(each.run) for each in games]
        return Version(program, runs, self.current.origins, games, readings)


def _is_special_case(code: Code, edit: Edit) -> bool:
    """Whether it adds a test for one number, other than 0."""

    def tests(text: str) -> set[str]:
        return set(
            re.findall(r"\w+[=!]=-?[1-9]\d*", text.replace(" == ", "==").replace(" != ", "!="))
        )

    old = " ".join(code.data[change.start : change.end].decode() for change in edit.changes)
    new = tests(" ".join(change.text for change in edit.changes))
    return len(new) > len(tests(old)) and not new <= tests(code.text)


def _with_loops_folded(clues: Clues) -> Clues:
    """A line that ran just before a loop over a board is near, however many steps that took."""
    turn = clues.this_turn
    at = next((n for n, event in enumerate(turn) if event is clues.at), len(turn) - 1)
    costs = dict(clues.costs)
    for events in (reversed(turn[: at + 1]), turn[at:]):
        for away, line in enumerate(dict.fromkeys(event.line for event in events)):
            costs[line] = min(costs[line], IN_THE_TURN + PER_LINE_AWAY * away)
    return clues._replace(costs=costs)
