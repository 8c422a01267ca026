"""The cases are enough: they fail every mutant of a solution that valid play can expose."""

import ast
import builtins
import copy
import signal

import pytest

from support import ROOT, SUBMISSIONS
from twentyone import Options
from twentyone.assignment.plan import load_plan
from twentyone.compare.match import verdict
from twentyone.explore.generate import whole_game
from twentyone.model import Run, Turn

SWAPS = {
    **{ast.Eq: [ast.NotEq, ast.GtE, ast.LtE], ast.NotEq: [ast.Eq, ast.Lt, ast.Gt]},
    **{ast.Lt: [ast.LtE, ast.Gt], ast.LtE: [ast.Lt, ast.Eq], ast.Gt: [ast.GtE, ast.Lt]},
    **{ast.GtE: [ast.Gt, ast.Eq], ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Add]},
    **{ast.Div: [ast.FloorDiv], ast.And: [ast.Or], ast.Or: [ast.And]},
}
SIMPLE_STATEMENTS = (ast.Expr, ast.Assign, ast.AugAssign, ast.Return, ast.Break, ast.Continue)


class Stop(BaseException):
    pass


def changes(node):
    """Each is a field and its new value."""
    if isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield "value", not node.value
    elif isinstance(node, ast.Constant) and isinstance(node.value, int):
        yield from (("value", node.value + step) for step in (-1, 1))
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield "value", node.value + "x"
    elif isinstance(node, ast.Compare):
        yield from (("ops", [op(), *node.ops[1:]]) for op in SWAPS.get(type(node.ops[0]), ()))
    elif isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp):
        yield from (("op", op()) for op in SWAPS.get(type(node.op), ()))
    for field in ("body", "orelse"):
        block = getattr(node, field, None)
        for index, statement in enumerate(block if isinstance(block, list) else ()):
            if isinstance(statement, SIMPLE_STATEMENTS):
                yield field, [*block[:index], ast.Pass(), *block[index + 1 :]]
                yield field, [*block[: index + 1], *block[index:]]


def mutants(source):
    tree = ast.parse(source)
    for node in list(ast.walk(tree)):
        for field, value in list(changes(node)):
            original = getattr(node, field)
            setattr(node, field, value)
            yield ast.unparse(ast.fix_missing_locations(copy.copy(tree)))
            setattr(node, field, original)


def play(code, inputs, generator):
    turns, printed = [], []

    def read(prompt=""):
        printed.append(prompt)
        if len(turns) == len(inputs):
            raise Stop
        turns.append(Turn("".join(printed)))
        printed.clear()
        return inputs[len(turns) - 1]

    def out_of_time(*_):
        raise Stop

    def importing(name, *details):
        return generator if name == "p1_random" else __import__(name, *details)

    def write(*values, sep=" ", end="\n"):
        printed.append(sep.join(map(str, values)) + end)

    scope = {**vars(builtins), "input": read, "print": write, "__import__": importing}
    signal.signal(signal.SIGVTALRM, out_of_time)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.2, 0.2)  # Again, as a collection can swallow Stop.
    try:
        exec(code, {"__name__": "__main__", "__builtins__": scope})
        ending = "exit"
    except SystemExit:
        ending = "exit"
    except (Stop, Exception):
        ending = "crash"
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return Run(inputs, (*turns, Turn("".join(printed))), ending)


@pytest.mark.parametrize(
    "solution",
    [
        ROOT / "tests" / "programs" / "solution" / "blackjack.py",
        *(SUBMISSIONS / "python-correct-crlf-bom").rglob("*.py"),
        *(SUBMISSIONS / "python-correct-functions").rglob("*.py"),
        ROOT / "tests" / "programs" / "copied_branches.py",
    ],
    ids=lambda path: path.parent.name,
)
def test_no_mutant_that_valid_play_exposes_survives_the_cases(solution):
    plan = load_plan(Options())
    key = plan.keys["python"]
    generator = key.setting.module("p1_random", 0)
    cases = [case.inputs for case in plan.cases if not case.advisory]
    other_play = [whole_game(key.model, f"mutation/{n}", 5 + n % 80) for n in range(200)]

    def fails(source, scripts):
        code = compile(source, "mutant", "exec")
        runs = (play(code, inputs, generator) for inputs in scripts)
        return any(verdict(key.expected(run.inputs, 0), run, True) != "pass" for run in runs)

    source = solution.read_text("utf-8-sig")
    assert not fails(source, cases + other_play)
    everyone = list(mutants(source))
    survivors = [mutant for mutant in everyone if not fails(mutant, cases)]
    print(f"{len(everyone)} mutants, {len(survivors)} that no play exposes")
    assert len(everyone) > 150
    original = set(ast.unparse(ast.parse(source)).splitlines())
    exposed = [set(m.splitlines()) ^ original for m in survivors if fails(m, other_play)]
    assert exposed == []
