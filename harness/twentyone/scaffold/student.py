"""The wheel for students: the course's public parts built in, and the reference left out."""

import re
import zlib
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import yaml

from twentyone.assignment import recorded
from twentyone.assignment.answers import AnswerKey
from twentyone.assignment.bundled import BUILT_IN_POLICY, STUDENT_MARK
from twentyone.assignment.cases import load_cases
from twentyone.assignment.config import assignment_file
from twentyone.assignment.plan import Plan, load_plan
from twentyone.assignment.rules import load_source, rules_member
from twentyone.assignment.yamlfile import Node, read_yaml
from twentyone.errors import InputError
from twentyone.explore.dialogue import rounds_in
from twentyone.explore.generate import whole_game
from twentyone.model import Case, Inputs
from twentyone.options import Options
from twentyone.report.text.case_text import format_yaml
from twentyone.scaffold.course import files_below
from twentyone.scaffold.wheel import BUNDLED, package_files, wheel_of
from twentyone.scaffold.writing import NewFile, Scaffold
from twentyone.text import clip, count, inputs_text
from twentyone.version import __version__

ANY_BUILD = "twentyone-*.post*-py3-none-any.whl"
ORIGIN = "by `twentyone init student`"
GAMES_WITH_OTHER_DRAWS = 6
MOST_SHORTENED = 200
ONLY_FOR_REVIEW = ("flask", "waitress")


def student_build(options: Options) -> Scaffold:
    plan = load_plan(options)
    wheel = student_wheel(plan)
    advice = [f"Give it to students. They run: python -m pip install {wheel.name}"]
    return Scaffold(wheel, [*advice, *what_is_left_out(plan)])


def is_student_wheel(location: str) -> bool:
    return bool(re.search(r"twentyone-[\d.]+\.post\d+-py3-none-any\.whl([?#].*)?$", location))


def what_is_left_out(plan: Plan) -> list[str]:
    hidden = sum(case.hidden for case in plan.cases)
    left_out = f"the reference and {count(hidden, 'hidden case')}" if hidden else "the reference"
    if plan.assignment.general:
        return [f"The wheel leaves out {left_out}. It holds the right output for the public games."]
    return [
        f"The wheel leaves out {left_out}. A determined student can still read its rules, "
        "and get the right output for any input: see docs/ci.md."
    ]


def student_wheel(plan: Plan) -> NewFile:
    if not (plan.assignment.general or rules_member(plan.assignment, "Answers")):
        raise InputError.at(
            plan.assignment.folder,
            None,
            "this assignment's rules have no Answers, so nothing could be checked without its "
            "reference",
            "Write 'rules: general', or add Answers as docs/examiners.md describes, or "
            "check students' work on Gradescope",
        )
    public = [case for case in plan.cases if not case.hidden]
    if all(case.advisory for case in public):
        raise InputError("Every case that counts is hidden. Make at least one public.")
    games = [case.inputs for case in (*public, *plan.sweep)]
    course = {f"reference/{name}": data for name, data in _assignment_files(plan).items()}
    if plan.assignment.general:
        course[f"reference/{recorded.FILE}"] = _recording(plan.any_key, games)
    else:
        for key in plan.keys.values():
            _check_answers(key, games)
    course["cases/public.yaml"] = format_yaml(public, ORIGIN).encode()
    course[STUDENT_MARK] = b"This build is for students. It has no reference and no hidden case.\n"
    if plan.options.policy:
        course[BUILT_IN_POLICY] = _dump(_values(read_yaml(Path(plan.options.policy))) or {})
    files = package_files() | {BUNDLED + name: data for name, data in course.items()}
    # pip replaces an installed build only with one of another version.
    version = f"{__version__}.post{zlib.crc32(repr(files).encode())}"
    return NewFile(*wheel_of(files, version, without=ONLY_FOR_REVIEW), supersedes=ANY_BUILD)


def _recording(key: AnswerKey, games: list[Inputs]) -> bytes:
    """The reference's answers to the games, and to those that a diagnosis may make from them."""
    # A game is played again without its advisory turns if those go wrong.
    fair = [
        tuple(typed for at, typed in enumerate(inputs) if at not in key.advisories(inputs, 0))
        for inputs in games
    ]
    runs = {inputs: key.expected(inputs, 0).run for inputs in (*games, *fair, *key.mixed_games)}
    # A finding's input is most often a game with some rounds left out.
    waiting = deque(runs[inputs] for inputs in games)
    most = len(runs) + MOST_SHORTENED
    while waiting and len(runs) < most:
        run = waiting.popleft()
        for shorter in (run.typed[:start] + run.typed[end:] for start, end in rounds_in(run)):
            answer = None if shorter in runs or len(runs) >= most else key.answer(shorter)
            if answer and key.dialogue.fair_part(answer) == answer.typed:
                runs[shorter] = answer
                waiting.append(answer)
    return recorded.record(runs.values(), key.texts)


def _check_answers(key: AnswerKey, games: list[Inputs]) -> None:
    """A student's check must never disagree with the instructor's."""
    assignment, model = key.assignment, key.model
    answers = rules_member(assignment, "Answers")(key.setting)
    trials = [(inputs, 0) for inputs in games]
    for draws in range(1, GAMES_WITH_OTHER_DRAWS + 1):
        trials.append((whole_game(model, f"answers/{draws}") if model else games[0], draws))
    for inputs, draws in trials:
        for reading in (None, *assignment.readings):
            if answers.run(inputs, draws, reading) != key.reference.run(inputs, draws, reading):
                raise InputError.at(
                    assignment.reference,
                    None,
                    f"on the inputs [{clip(inputs_text(inputs), 200)}] this prints something else "
                    "than the Answers in the rules, which students would be checked against",
                    "Make the two say the same",
                )


def _assignment_files(plan: Plan) -> dict[str, bytes]:
    """Only what a check reads. YAML is written anew, since its comments may be private."""
    assignment = plan.assignment
    given = Path(plan.options.assignment or assignment.folder)
    settings = _values(read_yaml(assignment_file(given)))
    assert isinstance(settings, dict)
    rules, files = "general", {}
    if assignment.rules:
        rules = "rules" if assignment.rules.is_dir() else assignment.rules.name
        files = {name: path.read_bytes() for name, path in _rules_files(plan, rules)}
    settings |= {"reference": assignment.reference.name, "rules": rules, "cases": "../cases"}
    settings["languages"] = {}
    for language in assignment.languages.values():
        swaps = {} if assignment.general else language.reference_imports
        given_out = (*language.provided, *language.files, *swaps.values())
        files |= {path.name: path.read_bytes() for path in given_out}
        settings["files"] = [path.name for path in language.files]
        settings["languages"][language.name] = {
            "entry": language.entry,
            "provided": [path.name for path in language.provided],
            "reference_imports": {module: path.name for module, path in swaps.items()},
        }
    if source := load_source(assignment.rules, assignment.folder):
        files[source.file.name] = _dump(_values(read_yaml(source.file)))
    settings.pop("sweep", None)
    if assignment.sweep and plan.sweep:
        settings["sweep"] = "sweep.yaml"
        if assignment.general:  # The file's own descriptions name lines of the reference.
            games = [Case(str(n), game.inputs) for n, game in enumerate(plan.sweep, 1)]
        else:
            games = list(load_cases([assignment.sweep]))
        files["sweep.yaml"] = format_yaml(games, ORIGIN).encode()
    return {**files, "assignment.yaml": _dump(settings)}


def _rules_files(plan: Plan, name: str) -> Iterator[tuple[str, Path]]:
    rules = plan.assignment.rules
    assert rules is not None
    for file in files_below(rules):
        if file.suffix in (".py", ".in") and file != plan.assignment.reference:
            yield Path(name, file.relative_to(rules)).as_posix(), file


def _values(node: Node | None) -> object:
    if node is None or node.is_empty:
        return None
    if isinstance(node.value, dict):
        return {key: _values(value) for key, value in node.value.items()}
    return node.value if isinstance(node.value, str) else list(map(_values, node.value))


def _dump(values: object) -> bytes:
    return yaml.safe_dump(values, sort_keys=False, allow_unicode=True, width=1000).encode()
