"""Refuses an assignment whose reference, rules, rubric and cases disagree."""

import ast
import difflib
import traceback
from collections.abc import Iterator, Sequence
from pathlib import Path

from twentyone.assignment.answers import AnswerKey
from twentyone.assignment.cases import own_cases
from twentyone.assignment.rules import load_rules, load_source, python_files, rules_member
from twentyone.assignment.yamlfile import Node, read_yaml
from twentyone.errors import InputError, TwentyoneError
from twentyone.explore.generate import whole_game
from twentyone.judging import Examination, Model
from twentyone.model import TEXT_RULES, Assignment, Policy, Run
from twentyone.text import inputs_text, listing, quote

EXAMINER_METHODS = ("examine", "questions", "out_of_reach")
MODEL_GAMES = 4


def check_agreement(assignment: Assignment, file: Path) -> None:
    """`file` is the one that the assignment was read from."""
    rules, root = assignment.rules, read_yaml(file)
    assert rules and root
    judged: set[str] = set()
    try:
        _check_examiner(assignment, rules)
        for language in assignment.languages:
            judged |= _rules_judged(AnswerKey(assignment, Policy(), language), root)
    except (TwentyoneError, OSError):
        raise
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if Path(frame.filename).is_relative_to(rules)]
        path, line = (Path(own[-1].filename), own[-1].lineno) if own else (rules, None)
        problem = f"the rules fail on the reference's own play with {error!r}"
        raise InputError.at(path, line, problem, "Mend them") from error
    _check_rubric(assignment, rules, root, judged)


def _check_examiner(assignment: Assignment, rules: Path) -> None:
    examiner = rules_member(assignment, "Examiner")
    main = rules / "__init__.py" if rules.is_dir() else rules
    if examiner is None:
        close = difflib.get_close_matches("Examiner", dir(load_rules(rules)), 1)
        lines = enumerate(main.read_bytes().splitlines(), 1)
        line = next((n for n, text in lines if close and close[0].encode() in text), None)
        remedy = f"Rename {close[0]} to Examiner" if close else "Add one; see docs/examiners.md"
        raise InputError.at(main, line, "the rules have no Examiner", remedy)
    if missing := [name for name in EXAMINER_METHODS if not hasattr(examiner, name)]:
        problem = f"the Examiner lacks {listing(missing)}"
        raise InputError.at(main, None, problem, "Add what twentyone/judging.py describes")


def _rules_judged(key: AnswerKey, root: Node) -> set[str]:
    """The rules that the examiner and the model judge. Both must find the reference right."""
    assignment, model = key.assignment, key.model
    cases = own_cases(assignment)
    fair = [whole_game(model, f"agreement/{n}") for n in range(MODEL_GAMES)] if model else []
    runs = {inputs: key.expected(inputs, 0).run for inputs in (*(c.inputs for c in cases), *fair)}
    examiner = key.examiner(list(runs.values()))
    examined = {inputs: examiner.examine(run) for inputs, run in runs.items()}

    faults = [(fault, inputs) for inputs, each in examined.items() for fault in each.faults]
    if faults:
        fault, inputs = min(faults, key=lambda pair: pair[0].turn)
        remedy = "Make the reference and the rules say the same"
        if source := load_source(assignment.rules, assignment.folder):
            remedy = f"Undo the change, and make it in {source.file.name}"
        raise InputError.at(
            assignment.reference,
            None,
            f"the rules fault the reference itself, in {key.setting.language} after the inputs "
            f"[{inputs_text(inputs[: fault.turn])}]: {fault.message.rstrip('.')}",
            remedy,
        )
    longest = max(len(run.output.encode()) for run in runs.values())
    if longest > assignment.limits.output_kb * 1024:
        problem = f"the reference prints {longest:,} bytes in one game, which is past output_kb"
        remedy = f"Set output_kb to {2 * longest // 1024} under limits"
        raise root.mapping().get("limits", root).error(problem, remedy)
    judged = {rule for each in examined.values() for rule in (*each.judged, each.last_rule)}
    if model:
        for inputs in fair:
            _check_model(model, runs[inputs], examined[inputs], assignment)
        judged |= {*model.situations.values(), *model.rules_tested(frozenset(model.situations))}
    return judged


def _check_model(model: Model, run: Run, examination: Examination, assignment: Assignment) -> None:
    def refusal(turn: int, problem: str) -> InputError:
        where = f"the Model contradicts it after the inputs [{inputs_text(run.inputs[:turn])}]"
        remedy = f"Make the reference and the Model in {assignment.rules} say the same"
        return InputError.at(assignment.reference, None, f"{where}: {problem}", remedy)

    if len(run.typed) < len(run.inputs):
        raise refusal(len(run.typed), "the reference has ended, but the Model plays on")
    if run.ending != "exit" and model.finish:
        raise refusal(len(run.inputs), "the Model has finished, but the reference reads on")
    state, met = model.start()
    for turn, seen in enumerate(examination.situations):
        if turn:
            state, met = model.step(state, run.inputs[turn - 1])
        if unforeseen := (seen & model.situations.keys()) - met:
            raise refusal(turn, f"the Model does not expect {quote(min(unforeseen))}")


def _check_rubric(assignment: Assignment, rules: Path, root: Node, judged: set[str]) -> None:
    nodes = [
        node for path in python_files(rules) for node in ast.walk(ast.parse(path.read_bytes()))
    ]
    charged = judged | set(_rules_charged(nodes))
    rubric = root.mapping().get("rubric", root)
    names = [rule.name for rule in assignment.rubric]
    if missing := sorted(charged.difference(names)):
        raise rubric.error(
            f"the rubric lacks {listing(map(quote, missing))}, which the rules charge",
            f"Add '{missing[0]}: {{points: N}}' under rubric, with 0 points if it should cost none",
        )
    if not rules_member(assignment, "Model"):
        # Only a model can say what lies beyond the cases, so any mention of a rule will do.
        charged |= {str(node.value) for node in nodes if isinstance(node, ast.Constant)}
    for name in names:
        if name not in charged and name != assignment.unexplained:
            problem = f"nothing in the rules judges {quote(name)}, so everyone would earn it"
            raise rubric.mapping()[name].error(problem, "Remove it, or have the Examiner judge it")


def _rules_charged(nodes: Sequence[ast.AST]) -> Iterator[str]:
    """The right answers show no faults, so these are read from the rules' source."""
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        called = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        if called == "text_fault":
            yield from TEXT_RULES
        elif called == "Fault":
            given = [*call.args[1:2], *(each.value for each in call.keywords if each.arg == "rule")]
            yield from (str(rule.value) for rule in given if isinstance(rule, ast.Constant))
