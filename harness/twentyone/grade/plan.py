"""Everything that is the same for each submission: the assignment, the cases and the answers."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from twentyone.assignment.bundled import bundled_assignment
from twentyone.assignment.cases import (
    MOST_INPUTS,
    input_problem,
    load_cases,
    select_cases,
    split_inputs,
)
from twentyone.assignment.config import load_assignment, load_rules
from twentyone.compare.match import Expected
from twentyone.errors import InputError
from twentyone.judging import Examiner, Model, Setting
from twentyone.model import Advisory, Case, Inputs, Policy, Run
from twentyone.options import Options
from twentyone.run.reference import reference_module, run_reference

PUBLIC_SEED = "twentyone"
GAMES_WITHOUT_A_SWEEP = 20


def further_game(inputs: Inputs) -> Case:
    description = "One of the many games that are played after the cases."
    return Case("further-games", inputs, description, generated=True)


class Key:
    """The right answers, for submissions in one language."""

    def __init__(self, plan: "Plan", language: str) -> None:
        self._plan, self.assignment = plan, plan.assignment
        module = functools.partial(reference_module, plan.assignment, language)
        wordings = plan.assignment.wordings + plan.policy.wordings
        self.setting = Setting(
            language, wordings, plan.policy.whitespace == "exact", module, plan.assignment.folder
        )
        self.expected = functools.lru_cache(1024)(self._expected)

    def _expected(self, inputs: Inputs, draws: int) -> Expected:
        play = functools.partial(
            run_reference, self.assignment, self.setting.language, inputs, draws
        )
        return Expected(play(), map(play, self.assignment.readings), self.setting.wordings)

    def prepare(self) -> None:
        for case in (*self._plan.cases, *self._plan.sweep):
            self.expected(case.inputs, self._plan.options.draws)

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
        model: type[Model] | None = self._plan.rules("Model")
        return model(self.setting) if model else None

    def required_model(self, purpose: str) -> Model:
        if self.model is None:
            raise InputError(
                f"The assignment in {self.assignment.folder} has no Model in its rules, "
                f"which {purpose} needs. See docs/assignments.md."
            )
        return self.model

    @functools.cached_property
    def search(self) -> Any:
        from twentyone.explore.search import Search

        return self.model and Search(self.model)

    def examiner(self, runs: Sequence[Run]) -> Examiner:
        examiner: Examiner = self._plan.rules("Examiner")(runs, self.setting)
        return examiner

    @functools.cached_property
    def reach(self) -> tuple[frozenset[str], frozenset[str]]:
        """The rules and the situations that the public games reach in the reference."""
        cases = [case for case in self._plan.cases if not (case.advisory or case.secret)]
        return self.reach_of([*cases, *self._plan.sweep])

    def reach_of(self, cases: Sequence[Case]) -> tuple[frozenset[str], frozenset[str]]:
        if self.model:
            from twentyone.explore.search import situations_met

            met: set[str] = set()
            for case in cases:
                if not met >= self.model.situations.keys():
                    met |= situations_met(self.model, case.inputs)
            return self.model.rules_tested(frozenset(met)), frozenset(met)
        runs = [self.expected(case.inputs, 0).run for case in cases]
        examiner = self.examiner(runs)
        return frozenset().union(*(examiner.examine(run).judged for run in runs)), frozenset()


class Plan:
    def __init__(self, options: Options, secret_games: bool = False) -> None:
        """`secret_games` is for a grade that is recorded: they count by default, and are hidden."""
        if options.seed is not None and not options.seed.strip():
            raise InputError("--seed is empty. Give the text in the output folder's seed.txt.")
        self.options = options
        self.assignment = load_assignment(Path(options.assignment or bundled_assignment()))
        self.policy = Policy()
        if options.policy:
            from twentyone.assignment.policy import load_policy

            self.policy = load_policy(Path(options.policy), self.assignment)
        self.policy = self.policy._replace(
            whitespace=options.whitespace or self.policy.whitespace,
            scoring=options.scoring or self.policy.scoring,
        )
        self.key = functools.cache(functools.partial(Key, self))
        self.any_key = self.key(next(iter(self.assignment.languages)))
        self.case_paths = [Path(path) for path in options.cases] or [self.assignment.cases]
        self.cases = (*self._chosen_cases(), *self._generated_cases(secret_games))
        if all(case.advisory for case in self.cases) and not options.case:
            raise InputError(
                "Every case is advisory, so nothing would be graded. Add one that counts."
            )

    def rules(self, name: str) -> Any:
        """The assignment's Examiner or Model class, or None."""
        return self.assignment.rules and getattr(load_rules(self.assignment.rules), name, None)

    def _chosen_cases(self) -> Sequence[Case]:
        if self.options.input is None:
            if self.options.draws:
                raise InputError("--draws replays one script. Give that script with --input.")
            return select_cases(load_cases(self.case_paths), self.options.case)
        inputs = split_inputs(self.options.input)
        too_many = (
            f"there are more than {MOST_INPUTS:,} inputs" if len(inputs) > MOST_INPUTS else None
        )
        if problem := next(filter(None, map(input_problem, inputs)), too_many):
            raise InputError(f"--input: {problem}. Give short inputs with spaces between them.")
        return [Case("input", inputs)]

    def _generated_cases(self, secret: bool) -> Sequence[Case]:
        games = self.options.explore
        if games is None:
            games = self.policy.generated_games if secret and self.any_key.model else 0
        if not games:
            return ()
        from twentyone.explore.generate import whole_game

        model = self.any_key.required_model("--explore")
        seed = self.options.seed or PUBLIC_SEED
        return [
            Case(
                f"generated-{number}",
                whole_game(model, f"{seed}/{number}"),
                "A generated game.",
                hidden=secret,
                generated=True,
            )
            for number in range(1, games + 1)
        ]

    @functools.cached_property
    def sweep(self) -> Sequence[Case]:
        """The public games that every whole check plays after the cases."""
        options, model = self.options, self.any_key.model
        games = self.policy.generated_games if options.explore is None else options.explore
        if model is None or not games or options.input is not None or options.case:
            return ()
        if self.assignment.sweep:
            scripts = [case.inputs for case in load_cases([self.assignment.sweep])]
        else:
            from twentyone.explore.generate import whole_game

            scripts = [whole_game(model, f"sweep/{n}") for n in range(GAMES_WITHOUT_A_SWEEP)]
        return [further_game(inputs) for inputs in scripts]

    def provided_names(self) -> list[str]:
        languages = self.assignment.languages.values()
        return [path.name for language in languages for path in language.provided]

    def private_paths(self) -> list[Path]:
        """What a sandbox must hide, wherever it happens to lie."""
        policy = [Path(self.options.policy)] if self.options.policy else []
        policy += filter(None, [self.assignment.sweep])
        return [self.assignment.folder, self.assignment.cases, *self.case_paths, *policy]
