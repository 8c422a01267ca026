"""Runs of a self-contained Python program share a process, and no run can tell."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import PROGRAMS, ROOT, other_python, python_session
from twentyone.model import Program

BOTH_WAYS = pytest.mark.parametrize("portable", ["", "1"], ids=["fork", "without-fork"])
IDIOMS = [
    "import p1_random\nrng = p1_random.P1Random(); print(rng.next_int(13), rng.next_int(11))",
    "from p1_random import *\nprint(P1Random().next_int(13))",
    "try: print(kept)\nexcept NameError: print('new')\nkept = 1",
    "def deal(cards=[]):\n cards.append(1); return len(cards)\nprint(deal(), deal())",
    "import math, random, time; time.sleep(0.001); print(math.floor(math.pi))",
    "ring = [0] * 10**6; ring.append(ring)",
    "n = int(input('> '))\nprint(0 < n <= 2 < (m := n + 2), n and 'some' or 'none', not n)",
    "match input():\n case '1' | '2': print('low')\n case word: print(word.upper())",
    "print(sum(k for k in range(6) if k % 2), f'{2 / 3:.1f}', '{}'.format('é'))",
    "try: print(int(input() + 'x'))\nexcept ValueError as error: print(error)",
    "def dive(n): return dive(n + 1)\ntry: dive(0)\nexcept RecursionError: print('deep')",
]
ENDINGS = ["", "exit(3)", "quit()", "import sys; sys.exit('bye')", "1 / 0"]
READERS = [
    "while True: print(input())",
    "try:\n while True: print(input())\nfinally: print('unheard')",
    "while True:\n try: print(int(input()))\n except: print('again')",
]
# Each shows some state and then changes it, with as few names as will do that.
LEAKS = [
    "import math; print(math.pi); math.pi = 3",
    "import math as m; other = m; print(other.pi); del other.pi",
    "try: print(input.count)\nexcept AttributeError: pass\ninput.count = 1",
    "try: print(exit.index)\nexcept AttributeError: pass\nfor exit.index in [1]: pass",
    "print('kept' in vars(input)); vars(input)['kept'] = 1",
    "print('kept' in ｖars(input)); ｖars(input)['kept'] = 1",  # noqa: RUF001
    "if not 1: vars = 0\nprint(f'{vars(input).setdefault(1, []).append(1), vars(input)[1]}')",
    "print('kept' in input.__dict__); input.__dict__['kept'] = 1",
    "from p1_random import __builtins__ as b; print('kept' in b); b['kept'] = 1",
    "b = (n for n in []).gi_frame.f_builtins; print('kept' in b); b['kept'] = 1",
    "import sys; print(sys.path.pop())",
    "from sys import path; print(path.pop())",
    "match input:\n case int(__dict__=own): own['kept'] = 1",
    "from sys import *; print(path.pop())",
    "import sys as __builtins__\ndef reach(): return path\nprint(reach().pop())",
    "from os import environ; print(environ.get('KEPT')); environ['KEPT'] = '1'",
    "def last():\n try: yield\n finally: print('closed')\nstream = last(); next(stream)",
    "class Last:\n def __del__(self): print('deleted')\nlast = Last()",
    "last = type('Last', (), {'__del__': lambda _: print('deleted')})()",
]
INPUTS = tuple("123" * 4)


def edit(source):
    return Program("python", "main.py", {"main.py": source})


def is_self_contained(files):
    """Only such a program lends its host to its edits."""
    with python_session(files) as session, session.of_edit(edit("")) as edited:
        assert edited.build() is None
        return edited._hosts is session._hosts


def assert_warm_is_cold(source, runtime=None):
    files, orders = {"main.py": source}, [(INPUTS, 0), (("2",), 7), (INPUTS, 0)]
    with (
        python_session(files, runtime=runtime) as warm,
        python_session(files, runtime=runtime, cold=True) as cold,
    ):
        for options in ({"probe": True}, {"trace": True}):
            due = {order: cold.run(*order, **options) for order in set(orders)}
            assert [warm.run(*order, **options) for order in orders] == [due[o] for o in orders]
        return warm.run(INPUTS)


@settings(max_examples=10)
@given(st.lists(st.sampled_from(IDIOMS), min_size=2, max_size=5), st.sampled_from(ENDINGS))
def test_shared_cold_and_plain_runs_are_equal(idioms, ending):
    source = "\n".join([*idioms, ending])
    assert is_self_contained({"main.py": source})
    run = assert_warm_is_cold(source)
    (generator,) = (ROOT / "reference").rglob("p1_random.py")
    plain = subprocess.run(
        [sys.executable, "-B", "-X", "utf8", "-c", source],
        cwd=generator.parent,
        input="\n".join(INPUTS),
        capture_output=True,
        encoding="utf-8",
    )
    assert (run.output, run.status) == (plain.stdout, plain.returncode)


@pytest.mark.parametrize("python", ["python310", "python314"])
def test_other_pythons_share_alike(python):
    run = assert_warm_is_cold("\n".join([*IDIOMS, READERS[2]]), other_python(python))
    assert run.ending == "waiting"


@BOTH_WAYS
@pytest.mark.parametrize("source", READERS)
def test_nothing_is_heard_once_the_inputs_run_out(source, portable, monkeypatch):
    monkeypatch.setenv("TWENTYONE_PORTABLE", portable)
    run = assert_warm_is_cold(source)
    assert (run.output.split(), run.ending) == (list(INPUTS), "waiting")


@pytest.mark.parametrize("source", LEAKS)
def test_a_program_that_could_leave_something_behind_shares_nothing(source):
    assert not is_self_contained({"main.py": source})


def test_a_usual_solution_is_self_contained_unless_its_files_shadow_the_library():
    assert is_self_contained({"main.py": (PROGRAMS / "copied_branches.py").read_text()})
    assert not is_self_contained({"main.py": "import random", "bisect.py": "bisect = 0"})


def test_one_runs_memory_does_not_count_against_the_next():
    source = "ring = [[str(n)] for n in range(400_000)]; ring.append(ring); print('fits')"
    with python_session({"main.py": source}, memory_mb=128) as session:
        assert [session.run(()).output for _ in range(5)] == ["fits\n"] * 5


@BOTH_WAYS
def test_a_program_and_its_edits_keep_their_own_code_in_one_host(portable, monkeypatch):
    monkeypatch.setenv("TWENTYONE_PORTABLE", portable)
    edits = {"print('new')": "new\n", "print(id(0) > 0)": "True\n", ")": ""}
    with python_session({"main.py": "print('old')"}) as original:
        for source, output in edits.items():
            with original.of_edit(edit(source)) as session:
                assert session.build() is None
                outputs = [each.run(()).output for each in (original, session) * 2]
            assert outputs == ["old\n", output] * 2


@BOTH_WAYS
def test_what_the_trials_of_edits_leave_behind_reaches_no_other_run(portable, monkeypatch):
    monkeypatch.setenv("TWENTYONE_PORTABLE", portable)
    look, leak = "import math; print(math.pi > 3)\n", "import math; math.pi = 3\n"
    with python_session({"main.py": look}) as original:
        for source, output in ((leak, ""), (look + leak, "True\n")):
            with original.of_edit(edit(source)) as session:
                assert session.build() is None
                session.share_on_trust((), 0)
                assert [session.run(()).output for _ in range(2)] == [output, output]
            assert original.run(()).output == "True\n"
