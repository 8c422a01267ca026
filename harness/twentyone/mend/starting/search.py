"""Tries the explainers' guesses one obstacle at a time, until the program asks for input."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from twentyone.assignment.plan import Plan
from twentyone.errors import MachineError
from twentyone.explain import accounts
from twentyone.explain.guess import Guess
from twentyone.mend.starting.draft import Draft, Rewrites
from twentyone.mend.starting.obstacle import Obstacle, of_build, of_run
from twentyone.model import RUNAWAYS, Place, Program
from twentyone.run.history import Start
from twentyone.text import squash

MOST_BUILDS = 60  # to get it started
MOST_BUILDS_TO_CHOOSE = 20  # among edits that all do
MOST_GUESSES = 8  # at one obstacle


class Step(NamedTuple):
    """One mistake and its mend. The obstacle and the guess speak of `before`."""

    before: Draft
    obstacle: Obstacle
    guess: Guess
    rewrites: Rewrites
    rivals: Sequence[Guess] = ()


class Outcome(NamedTuple):
    steps: Sequence[Step]
    draft: Draft  # with all of them made
    obstacle: Obstacle | None  # that is left


def guesses_at(obstacle: Obstacle, program: Program, plan: Plan) -> list[Guess]:
    language = plan.assignment.languages[program.language]
    if obstacle.kind == "build" and (obstacle.complaints or program.language == "java"):
        return accounts.of_complaints(obstacle.complaints, program, language)
    if obstacle.kind == "crash" and obstacle.crash:
        return accounts.of_crash(obstacle.crash, program, language)
    if obstacle.kind == "idle":
        guesses = accounts.of_idleness(program, language)
        if program.language == "java" or not obstacle.output.strip():
            return guesses
        # A script that prints something may only be unfinished, with a function that is for
        # later. That function would not be called main.
        return [each for each in guesses if "`main`" in each.sentence]
    return []


def mend_start(program: Program, obstacle: Obstacle, plan: Plan, start: Start) -> Outcome:
    return _Search(program, plan, start).outcome(obstacle)


class _Search:
    def __init__(self, program: Program, plan: Plan, start: Start) -> None:
        self._plan, self._start = plan, start
        self._first = Draft(program, {})
        self._tried = {tuple(program.sources.values())}
        self._builds = 0

    def outcome(self, first: Obstacle) -> Outcome:
        steps: list[Step] = []
        draft = self._first
        obstacle: Obstacle | None = first
        while obstacle and (found := self._step(draft, obstacle)):
            step, obstacle = found
            steps.append(step)
            draft = draft.rewritten(step.rewrites)
        if obstacle is None:
            return Outcome(*self._with_best_rivals(steps, draft), None)
        # Only a program that compiles vouches for a guess that the source alone does not show.
        for index, step in enumerate(steps):
            is_vouched = step.obstacle.kind == "build" and obstacle.kind != "build"
            is_vouched |= step.obstacle.kind == "idle" and obstacle.kind == "crash"
            if not (step.guess.is_sure or is_vouched):
                return Outcome(steps[:index], step.before, step.obstacle)
        return Outcome(steps, draft, obstacle)

    def _step(self, draft: Draft, obstacle: Obstacle) -> tuple[Step, Obstacle | None] | None:
        """The first guess that leaves its lines without fault; else one that gets further."""
        guesses = [each for each in guesses_at(obstacle, draft.program, self._plan) if each.changes]
        further: list[tuple[Step, Obstacle]] = []
        for index, guess in enumerate(guesses[:MOST_GUESSES]):
            rewrites = draft.rewrites_for(guess.file, guess.changes)
            after = draft.rewritten(rewrites)
            if self._builds >= MOST_BUILDS or not self._is_new(after):
                continue
            try:
                left = self._obstacle_of(after)
            except MachineError:  # Behind the mistake is something that this machine lacks.
                continue
            rivals = [each for each in guesses[index + 1 :] if each.kind == guess.kind]
            step = Step(draft, obstacle, guess, rewrites, rivals)
            if left is None:
                return step, None
            if _stage(left, after) < _stage(obstacle, draft) or _is_no_start(obstacle, left):
                continue
            if _is_elsewhere(left, after, step):
                return step, left
            if _stage(left, after) > _stage(obstacle, draft) or _has_moved(left, after, step):
                further.append((step, left))
        return max(further, key=lambda each: _stage(each[1], draft), default=None)

    def _is_new(self, draft: Draft) -> bool:
        texts = tuple(draft.program.sources.values())
        is_new = texts not in self._tried
        self._tried.add(texts)
        return is_new

    def _obstacle_of(self, draft: Draft) -> Obstacle | None:
        self._builds += 1
        with self._start(draft.program) as session:
            failure = session.build()
            return of_build(failure) if failure else of_run(session.run(()))

    def _with_best_rivals(self, steps: list[Step], draft: Draft) -> tuple[list[Step], Draft]:
        """A bracket can close in several places. The student meant the one that plays best."""
        if not any(step.rivals for step in steps):
            return steps, draft
        faults, spent = self._faults(draft), 1
        for index in range(len(steps)):
            for rival in self._rival_steps(steps, index):
                if not faults or spent >= MOST_BUILDS_TO_CHOOSE:
                    return steps, draft
                changed = [*steps[:index], rival, *steps[index + 1 :]]
                other = Draft(draft.own, {k: v for s in changed for k, v in s.rewrites.items()})
                if self._is_new(other):
                    spent += 1
                    if (fewer := self._faults(other)) < faults:
                        steps, draft, faults = changed, other, fewer
        return steps, draft

    def _rival_steps(self, steps: Sequence[Step], index: int) -> Iterator[Step]:
        """Those that leave the later steps as they are."""
        step = steps[index]
        taken = {place for later in steps[index + 1 :] for place in later.rewrites}
        for guess in step.rivals[:MOST_GUESSES]:
            rewrites = step.before.rewrites_for(guess.file, guess.changes)
            if taken.isdisjoint([*rewrites, *step.rewrites]):
                yield step._replace(guess=guess, rewrites=rewrites)

    def _faults(self, draft: Draft) -> float:
        """How many turns of the public cases differ from the reference's."""
        key = self._plan.keys[draft.own.language]
        cases = [case for case in self._plan.cases if not (case.hidden or case.advisory)]
        wanted = [key.expected(case.inputs, 0).run for case in cases]
        faults = sum(len(run.turns) + 1 for run in wanted)
        with self._start(draft.program) as session:
            try:
                if session.build():
                    return float("inf")
            except MachineError:
                return float("inf")
            for reference in wanted:
                run = session.run(reference.inputs)
                turns = zip(run.turns, reference.turns, strict=False)
                faults -= sum(squash(a.output) == squash(b.output) for a, b in turns)
                faults -= run.ending == reference.ending
                if run.ending in RUNAWAYS:
                    break
        return faults


def _stage(obstacle: Obstacle, draft: Draft) -> int:
    """How far it got: 0 if its syntax is refused, 1 if only its meaning is, and 2 if it runs."""
    if obstacle.kind != "build":
        return 2
    return int(not any(accounts.is_unreadable(c, draft.own) for c in obstacle.complaints[:1]))


def _is_no_start(before: Obstacle, after: Obstacle) -> bool:
    """It ran before the edit, and now it gets less far, or still just ends."""
    if before.kind == "idle":
        return after.kind in ("idle", "limit")
    return before.kind == "crash" and len(after.output) < len(before.output)


def _own_place(obstacle: Obstacle, draft: Draft) -> Place | None:
    return draft.origin(obstacle.place) if obstacle.place else None


def _is_elsewhere(left: Obstacle, after: Draft, step: Step) -> bool:
    """Whether the obstacle that is left is clear of the step's own lines."""
    place, old = _own_place(left, after), _own_place(step.obstacle, step.before)
    at = step.before.origin(Place(step.guess.file, step.guess.at.line))
    if place is None:
        return left.words != step.obstacle.words
    return place not in (old, at) and (len(step.rewrites) > 2 or place not in step.rewrites)


def _has_moved(left: Obstacle, after: Draft, step: Step) -> bool:
    """On the same lines, but another mistake: the guess is no longer made."""
    if not step.guess.is_sure:
        return False

    def signature(obstacle: Obstacle, draft: Draft) -> tuple[object, ...]:
        column = obstacle.complaints[0].column if obstacle.complaints else None
        return obstacle.words, _own_place(obstacle, draft), len(obstacle.complaints), column

    return signature(left, after) != signature(step.obstacle, step.before)
