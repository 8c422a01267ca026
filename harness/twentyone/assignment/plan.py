"""Everything that is the same for each submission: the assignment, the games and the answers."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from twentyone.assignment.answers import AnswerKey
from twentyone.assignment.bundled import built_in_policy, bundled_assignment, is_built_in
from twentyone.assignment.cases import load_cases, load_sweep, script_case, select_cases
from twentyone.assignment.checked import check_once
from twentyone.assignment.config import load_assignment
from twentyone.assignment.policy import load_policy
from twentyone.assignment.yamlfile import suggest
from twentyone.errors import InputError
from twentyone.explore.generate import whole_game
from twentyone.model import TEXT_RULES, Assignment, Case, Inputs, Policy
from twentyone.options import Options
from twentyone.run.languages import require_runtimes
from twentyone.run.reference.saved import answers_folder
from twentyone.text import listing, quote

PUBLIC_SEED = "twentyone"
GAMES_WITHOUT_A_SWEEP = 20
LONG_GAME = "long-"  # how the name of one begins, in the sweep's file


class Plan(NamedTuple):
    options: Options
    assignment: Assignment
    policy: Policy
    case_paths: Sequence[Path]
    cases: Sequence[Case]  # those that a report lists
    sweep: Sequence[Case]  # the public games that a whole check plays after them
    keys: Mapping[str, AnswerKey]  # by language

    @property
    def any_key(self) -> AnswerKey:
        return next(iter(self.keys.values()))

    def provided_names(self) -> list[str]:
        languages = self.assignment.languages.values()
        return [path.name for language in languages for path in language.provided]

    def private_paths(self) -> list[Path]:
        """What a sandbox must hide, wherever it happens to lie."""
        assignment = self.assignment
        others = [Path(path) for path in (self.options.policy, assignment.sweep) if path]
        return [assignment.folder, assignment.cases, *self.case_paths, *others, answers_folder()]


def further_game(inputs: Inputs, long: bool = False) -> Case:
    description = "One of the many games that are played after the cases."
    return Case("further-games", inputs, description, generated=True, long=long)


def load_plan(
    options: Options, secret_games: bool = False, assignment: Assignment | None = None
) -> Plan:
    """`secret_games` is for a grade that is recorded: they count by default, and are hidden.

    `assignment` takes the place of the one that the options name.
    """
    if options.seed is not None and not options.seed.strip():
        raise InputError("--seed is empty. Give the text in the output folder's seed.txt.")
    if options.draws and options.input is None:
        raise InputError("--draws replays one script. Give that script with --input.")
    require_runtimes(options)
    given = Path(options.assignment or bundled_assignment())
    assignment = assignment or load_assignment(given)
    check_once(assignment, given)
    policy_file = options.policy or built_in_policy(assignment.folder)
    policy = load_policy(Path(policy_file), assignment) if policy_file else Policy()
    policy = policy._replace(
        whitespace=options.whitespace or policy.whitespace,
        scoring=options.scoring or policy.scoring,
    )
    key = AnswerKey(assignment, policy, next(iter(assignment.languages)))
    case_paths = [Path(path) for path in options.cases] or [assignment.cases]
    if options.input is None:
        cases = [*select_cases(load_cases(case_paths), options.case)]
    else:
        cases = [script_case(options.input)]

    how_many = policy.generated_games if options.explore is None else options.explore
    if options.explore or (secret_games and key.model):
        cases += _generated(key, how_many, options.seed or PUBLIC_SEED, secret_games)
    if all(case.advisory for case in cases) and not options.case:
        raise InputError("Every case is advisory, so nothing would be graded. Add one that counts.")
    if assignment.general:
        cases = [_with_rule(case, assignment, case_paths) for case in cases]
    sweep = _sweep(key) if how_many and options.input is None and not options.case else []

    public = [case for case in (*cases, *sweep) if not (case.advisory or case.secret)]
    keys = {name: AnswerKey(assignment, policy, name, public) for name in assignment.languages}
    return Plan(options, assignment, policy, case_paths, cases, sweep, keys)


def _with_rule(case: Case, assignment: Assignment, paths: Sequence[Path]) -> Case:
    rules = [rule.name for rule in assignment.rubric if rule.name not in TEXT_RULES]
    if case.rule and case.rule not in rules:
        problem = f"the case {quote(case.name)} cannot earn the rule {quote(case.rule)}"
        remedy = f"{suggest(case.rule, rules)}, or add a rule to the rubric in assignment.yaml"
        raise InputError.at(listing(map(str, paths), "or"), None, problem, remedy)
    return case._replace(rule=case.rule or assignment.unexplained)


def _generated(key: AnswerKey, how_many: int, seed: str, is_secret: bool) -> list[Case]:
    """Under the general rules there may be fewer, since no game is empty or played twice."""
    seeds = [f"{seed}/{number}" for number in range(1, how_many + 1)]
    if not key.assignment.general:
        games = [whole_game(key.required_model("--explore"), each) for each in seeds]
    elif is_built_in(key.assignment.folder):  # It has the answers to no others.
        games = key.mixed_games[:how_many]
    else:
        mixed = (key.dialogue.mixed_game(each, key.answer) for each in seeds)
        games = list(dict.fromkeys(filter(None, mixed)))
    return [
        Case(f"generated-{number}", inputs, "A generated game.", hidden=is_secret, generated=True)
        for number, inputs in enumerate(games, 1)
    ]


def _sweep(key: AnswerKey) -> list[Case]:
    if key.assignment.general:
        written = load_sweep(key.assignment)
        return [further_game(case.inputs) for case in written if not case.advisory]
    if key.model is None:
        return []
    if key.assignment.sweep:
        written = load_sweep(key.assignment)
        return [further_game(case.inputs, case.name.startswith(LONG_GAME)) for case in written]
    games = (whole_game(key.model, f"sweep/{number}") for number in range(GAMES_WITHOUT_A_SWEEP))
    return list(map(further_game, games))
