"""The catalogue of codes, against the rubric, the docs and the code that uses it."""

import ast
import re

from rules.diagnosis.catalogue import CATALOGUE, fault
from rules.diagnosis.explain.turn import RULES
from rules.game import RESULT_OF
from support import ROOT
from twentyone.assignment.config import load_assignment

RUBRIC = {rule.name for rule in load_assignment(ROOT / "reference").rubric}


def test_every_rule_that_can_be_charged_is_in_the_rubric():
    own = {entry.rule for entry in CATALOGUE.values() if entry.rule}
    assert {*own, *RULES.values(), *RESULT_OF} == RUBRIC


def test_every_code_is_documented():
    documented = set(re.findall(r"`([a-z-]+)`", (ROOT / "docs" / "findings.md").read_text()))
    assert {name.partition("/")[0] for name in CATALOGUE} - documented == set()


def test_every_entry_is_used_and_every_fault_has_an_entry():
    files = (ROOT / "reference" / "rules" / "diagnosis").rglob("*.py")
    trees = [ast.parse(file.read_text()) for file in files if file.name != "catalogue.py"]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    texts = {node.value for node in nodes if isinstance(node, ast.Constant)}

    def is_used(name):
        code, _, kind = name.partition("/")
        return name in texts or {f"{code}/", kind} <= texts or {code, f"/{kind}"} <= texts

    assert [name for name in CATALOGUE if not is_used(name)] == []
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    names = [call.args[0] for call in calls if getattr(call.func, "id", "") == "fault"]
    assert {name.value for name in names if isinstance(name, ast.Constant)} <= CATALOGUE.keys()
    assert "Fault" not in {getattr(call.func, "id", "") for call in calls}


def test_no_sentence_holds_a_number_that_a_variant_can_change():
    numbers = r"\b(21|16|26|13|11)\b"
    assert [name for name, entry in CATALOGUE.items() if re.search(numbers, entry.sentence)] == []


def test_a_fault_takes_its_entrys_rule_or_else_the_turns():
    own = fault("banner-missing", 3, 40, rule="tie", line="{x}")
    assert (own.code, own.rule, own.turn, own.offset) == ("banner-missing", "game-number", 3, 40)
    assert own.message == "A game starts without its {x} line."
    turns = fault("hands-shown-wrong/hand", 3, rule="tie", due=18, shown=9)
    assert (turns.code, turns.rule) == ("hands-shown-wrong", "tie")
