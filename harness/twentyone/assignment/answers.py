"""The right answers for submissions in one language, and the assignment's rules set up for it."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

from twentyone.assignment.bundled import is_built_in
from twentyone.assignment.cases import own_cases
from twentyone.assignment.recorded import RecordedAnswers
from twentyone.assignment.rules import rules_member
from twentyone.compare.match import Expected
from twentyone.errors import InputError, NoAnswer
from twentyone.explore.dialogue import Dialogue
from twentyone.explore.search import Search, situations_met
from twentyone.judging import Answers, Examiner, Model, Setting
from twentyone.model import Advisory, Assignment, Case, Inputs, Policy, Run
from twentyone.run.reference import Reference
from twentyone.run.reference.in_process import reference_module
from twentyone.run.reference.program import copy_of, texts_in

MIXED_GAMES = 8


class Reach(NamedTuple):
    """What some games put to the test, when the reference plays them."""

    rules: frozenset[str]
    situations: frozenset[str]


class AnswerKey:
    """Nothing is run until it is asked for, and then only once."""

    def __init__(
        self, assignment: Assignment, policy: Policy, language: str, games: Sequence[Case] = ()
    ) -> None:
        """`games` are the graded ones that do not depend on the instructor's seed."""
        self.assignment, self._games = assignment, games
        self.setting = Setting(
            language,
            assignment.wordings + policy.wordings,
            policy.whitespace == "exact",
            functools.partial(reference_module, assignment, language),
            assignment.folder,
        )
        self.reference: Answers
        if not is_built_in(assignment.folder):
            self.reference = Reference(assignment, language)
        elif assignment.general:
            self.reference = RecordedAnswers(assignment.folder)
        else:
            self.reference = rules_member(assignment, "Answers")(self.setting)
        self.expected = functools.lru_cache(1024)(self._expected)
        self.answer = functools.lru_cache(1024)(self._answer)

    def _expected(self, inputs: Inputs, draws: int) -> Expected:
        play = functools.partial(self.reference.run, inputs, draws)
        readings = map(play, self.assignment.readings)
        return Expected(play(), readings, self.setting.wordings, self.assignment.general)

    def _answer(self, inputs: Inputs, draws: int = 0) -> Run | None:
        """For inputs of our own making, with which the reference need not cope."""
        try:
            return self.expected(inputs, draws).run
        except NoAnswer:
            return None

    @functools.cached_property
    def _written(self) -> list[Case]:
        """The assignment's own games too, so that a check of one input knows as much as any."""
        own = own_cases(self.assignment)
        return [case for case in (*own, *self._games) if not (case.advisory or case.generated)]

    @functools.cached_property
    def sample(self) -> list[Run]:
        """The reference on every game that the instructor wrote or kept."""
        inputs = dict.fromkeys(case.inputs for case in self._written)
        return [self.expected(each, 0).run for each in inputs]

    @functools.cached_property
    def dialogue(self) -> Dialogue:
        """Of the games that students may see."""
        inputs = dict.fromkeys(case.inputs for case in self._written if not case.hidden)
        return Dialogue(self.expected(each, 0).run for each in inputs)

    @functools.cached_property
    def mixed_games(self) -> list[Inputs]:
        """No grade rests on them. They tell a true mend from an edit that only fits the cases."""
        games = (self.dialogue.mixed_game(f"mixed/{n}", self.answer) for n in range(MIXED_GAMES))
        return list(dict.fromkeys(filter(None, games)))

    @functools.cached_property
    def texts(self) -> frozenset[str]:
        """What the reference prints just as its source has it."""
        if isinstance(self.reference, RecordedAnswers):
            return self.reference.texts
        return texts_in(copy_of(self.assignment.reference)[0])

    def prepare(self) -> None:
        for case in self._games:
            self.expected(case.inputs, 0)

    def advisories(self, inputs: Inputs, draws: int) -> dict[int, Advisory]:
        """The inputs, by position, whose answer the handout leaves open."""
        return {
            position: advisory
            for advisory in self.assignment.advisories
            for position, turn in enumerate(self.expected(inputs, draws).run.turns[1:])
            if f"\n{advisory.line}\n" in f"\n{turn.output}"
        }

    @functools.cached_property
    def model(self) -> Model | None:
        model: type[Model] | None = rules_member(self.assignment, "Model")
        return model(self.setting) if model else None

    def required_model(self, purpose: str) -> Model:
        if self.model is None:
            raise InputError(
                f"The assignment in {self.assignment.folder} has no Model in its rules, "
                f"which {purpose} needs. See docs/examiners.md."
            )
        return self.model

    @functools.cached_property
    def search(self) -> Search:
        return Search(self.required_model("a search"))

    def examiner(self, runs: Sequence[Run]) -> Examiner:
        return self._examiner_type(runs, self.setting)

    @functools.cached_property
    def _examiner_type(self) -> type[Examiner]:
        """Looking for it reads the state of every file of the rules."""
        found: type[Examiner] = rules_member(self.assignment, "Examiner")
        return found

    @functools.cached_property
    def reach(self) -> Reach:
        return self.reach_of(self._games)

    def reach_of(self, cases: Sequence[Case]) -> Reach:
        if self.model is None:
            runs = [self.expected(case.inputs, 0).run for case in cases]
            examiner = self.examiner(runs)
            judged = (examiner.examine(run).judged for run in runs)
            return Reach(frozenset().union(*judged), frozenset())
        met: set[str] = set()
        for case in cases:
            if not met >= self.model.situations.keys():
                met |= situations_met(self.model, case.inputs)
        return Reach(self.model.rules_tested(frozenset(met)), frozenset(met))
