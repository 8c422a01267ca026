"""However a Python program is run, it does what `python file.py` does."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import other_python, python_session, write

# Each shows some state and then changes it, or does something as the program ends.
IDIOMS = [
    "import math; print(math.pi); math.pi = 3",
    "import builtins; print(hasattr(builtins, 'kept')); builtins.kept = 1",
    "import string; print(string.Template.delimiter); string.Template.delimiter = '%'",
    "import decimal; print(decimal.Decimal(1) / 3); decimal.getcontext().prec = 3",
    "import re; print(len(re.Scanner.__dict__)); re.Scanner.kept = 1",
    "import os; print(os.environ.get('KEPT')); os.environ['KEPT'] = '1'",
    "import os; print(os.path.exists('menu.txt')); os.makedirs('a', exist_ok=True); os.chdir('a')",
    "import os; print(sorted(n for n in os.listdir('.') if not n.startswith('p1')))",
    "import random; random.seed(4); print(random.random(), random.randint(1, 9))",
    "import helper; print(helper.count()); print(helper.count())",
    "from parts import deck; print(deck.cards.pop() if deck.cards else 0)",
    "import importlib; print(importlib.import_module('parts.deck').cards)",
    "import importlib, helper; helper.count(); print(importlib.reload(helper).count())",
    "log = open('log', 'a+'); log.write('x'); log.seek(0); print(log.read())",
    "with open('menu.txt', 'a+') as f:\n f.seek(0); print(f.read()); f.write('more')",
    "from pathlib import Path\np = Path(__file__).with_name('menu.txt')\n"
    "print(p.exists() and p.read_text()); p.write_text('MENU')",
    "import os\nif os.path.exists('menu.txt'): os.remove('menu.txt'); print('removed')",
    "import shutil; print(shutil.copy(__file__, 'copy.txt'))",
    "import atexit; atexit.register(print, 'at exit')",
    "class Last:\n def __del__(self): print('deleted', 1 < len('ab'))\nlast = Last()",
    "def numbers():\n try: yield 1\n finally: print('closed')\nstream = numbers(); next(stream)",
    "import threading\nthreading.Thread(\n"
    " target=lambda: (threading.main_thread().join(), print('late'))).start()",
    "import weakref\nclass Seen: pass\nseen = Seen(); weakref.finalize(seen, print, 'gone')",
    "import threading; t = threading.Thread(target=print, args='t'); t.start(); t.join()",
    "import asyncio; print(asyncio.run(asyncio.sleep(0.01, 'awake')))",
    "import queue\ntry: queue.Queue().get(timeout=0.02)\nexcept queue.Empty: print('empty')",
    "import os; os.write(1, b'raw\\n')",
    "import os; os.system('echo shell')",
    "import os\nif bool(os.fork()) is False: print('child'); os._exit(0)\nos.wait()",
    "import contextlib, io\nwith contextlib.redirect_stdout(io.StringIO()): print('unseen')",
    "import logging, sys; logging.basicConfig(stream=sys.stdout); logging.warning('logged')",
    "import sys; sys.excepthook = lambda *_: print('hooked')",
    "import sys; print('kept' in sys.path, __name__, len(sys.argv)); sys.path.append('kept')",
    "import time\nclass Timer: clock = time.time\nprint(Timer().clock() > 0)",
    "from dataclasses import dataclass\n@dataclass(frozen=True)\nclass Card: rank: int\n"
    "print(Card(1) in {Card(1)}, Card(2))",
    "import enum\nclass Rank(int, enum.Enum): ACE = 1\nprint(1 in {Rank.ACE}, repr(Rank.ACE))",
    "print(int(input('> ')) * 2)",
    "n = int(input())\nprint(0 < n <= 2 < (m := n + 2), n and 'some' or 'none', not n)",
    "print([k for k in range(6) if k % 2 and not k in (3,)], f'{1 < 2=}')",
    "match input():\n case '1' | '2': print('low')\n case word if len(word) > 1: print(word)",
    "class Odd:\n def __lt__(self, other): print('asked'); return []\nprint(Odd() < 1 < 2)",
    "import sys\nif 1 < len(\n 'ab'): print(sys._getframe().f_lineno)",
    "try: 'a' < 1\nexcept TypeError as error: print(error)",
]
ENDINGS = ["", "", "exit(3)", "1 / 0", "raise SystemExit('bye')", "import os; os._exit(4)"]
FILES = {
    "helper.py": "calls = []\ndef count():\n    calls.append(1)\n    return len(calls)\n",
    "parts/deck.py": "cards = [n for n in range(4) if n > 0]\n",
    "menu.txt": "menu",
}
INPUTS = tuple("123" * 20)


def assert_as_at_home(source, folder, runtime=None):
    files = {"main.py": source, **FILES}
    plain = subprocess.run(
        [runtime or sys.executable, "-B", "-u", "main.py"],
        cwd=write(folder, files),
        input="\n".join(INPUTS),
        capture_output=True,
        text=True,
    )
    with (
        python_session(files, runtime=runtime) as warm,
        python_session(files, runtime=runtime, cold=True) as cold,
    ):
        runs = [warm.run(INPUTS, probe=probe) for probe in (False, False, True, True)]
        runs += [cold.run(INPUTS), cold.run(INPUTS, probe=True)]
    assert (runs[0].output, runs[0].status) == (plain.stdout, plain.returncode)
    assert [run._replace(branches=()) for run in runs] == [runs[0]] * 6
    assert runs[2].branches == runs[3].branches == runs[5].branches


@settings(max_examples=25)
@given(st.lists(st.sampled_from(IDIOMS), min_size=3, max_size=8), st.sampled_from(ENDINGS))
def test_warm_cold_probed_and_plain_runs_are_equal(tmp_path_factory, idioms, ending):
    assert_as_at_home("\n".join([*idioms, ending]), tmp_path_factory.mktemp("home"))


@pytest.mark.parametrize("part", range(4))
@pytest.mark.parametrize("python", [None, "python310", "python314"])
def test_each_idiom_is_tried(tmp_path, part, python):
    assert_as_at_home("\n".join(IDIOMS[part::4]), tmp_path, python and other_python(python))


def test_a_stray_process_is_gone_before_the_next_run(sandbox):
    source = (
        "import os, time\nif input() == 'leave':\n    if os.fork() == 0:\n"
        "        while True: open('mark', 'w').close()\n"
        "else:\n    for _ in range(10**6): pass\n    print(os.path.exists('mark'))"
    )
    with python_session({"main.py": source}, sandbox) as session:
        session.run(("leave",))
        assert session.run(("look",)).output == "False\n"


def test_a_changed_terminal_is_not_passed_on():
    source = "import os; print(os.get_blocking(0)); os.set_blocking(0, False)"
    with python_session({"main.py": source}) as session:
        assert [session.run(()).output for _ in range(2)] == ["True\n"] * 2


def test_real_pauses_count_for_each_turn_and_not_for_the_run():
    source = "import threading\nwhile True: input(); threading.Event().wait(0.15); print('a')"
    with python_session({"main.py": source}, idle_seconds=0.5) as session:
        run = session.run(("",) * 6)
    assert (run.output, run.ending) == ("a\n" * 6, "waiting")


def test_an_own_module_wins_even_when_the_library_imports_it():
    files = {"main.py": "print('first')\nimport random", "bisect.py": "print('own'); bisect = 0"}
    with python_session(files) as session:
        assert [session.run(()).output for _ in range(2)] == ["first\nown\n"] * 2


def branches(source, inputs):
    with python_session({"main.py": source}) as session:
        return {
            (c, outcome): rest for c, outcome, *rest in session.run(inputs, probe=True).branches
        }


@pytest.mark.parametrize(
    ("condition", "outcome", "gap"),
    [
        ("n == 21", False, 14),
        ("n != 21", True, 14),
        ("n < 21", True, 14),
        ("n <= 21", True, 15),
        ("n > 21", False, 15),
        ("n >= 21", False, 14),
        ("n >= 7", True, 1),
        ("n == 9.5", False, 3),
        ("n in (1, 11, 12)", False, 4),
        ("n not in range(10, 14)", True, 3),
        ("n", True, 7),
        ("str(n) == 'x'", False, 1),
    ],
)
def test_a_probe_gives_the_gap_to_the_other_outcome(condition, outcome, gap):
    assert branches(f"n = int(input())\nif {condition}: pass", ("7",)) == {
        (0, outcome): [0, 1],
        (0, not outcome): [gap, 1],
    }


def test_probes_tell_operands_apart_and_keep_the_first_nearest_turn():
    source = "while True:\n    n = int(input())\n    if n > 5 and not n == 20 or n < 0: pass"
    assert branches(source, ("9", "17", "23", "6")) == {
        (0, True): [0, 1],
        (0, False): [1, 4],
        (1, False): [0, 1],
        (1, True): [3, 2],
    }


def test_match_cases_are_probed():
    source = "match input():\n    case 'a': pass\n    case 'b': pass\n    case 'c': pass"
    reached = {key for key, (distance, _) in branches(source, ("b",)).items() if not distance}
    assert reached == {(0, False), (1, True)}


def test_a_probed_crash_keeps_its_line_and_its_branches():
    with python_session({"main.py": "n = 1\nif (n > 0 and\n    n < 'a'): pass"}) as session:
        run = session.run((), probe=True)
    assert (run.crash.kind, run.crash.stack[0].line, len(run.branches)) == ("TypeError", 3, 2)


def test_a_program_that_fits_the_stack_only_without_probes_is_not_failed():
    source = (
        "def depth(n):\n    try: return depth(n + 1)\n    except RecursionError: return n\n"
        "def dive(n, limit):\n    return 'done' if n == limit else dive(n + 1, limit)\n"
        "print(dive(0, depth(0) - 1))"
    )
    with python_session({"main.py": source}) as session:
        run = session.run((), probe=True)
    assert (run.output, run.ending, run.branches) == ("done\n", "exit", ())


@pytest.mark.parametrize(
    "words",
    [
        "{'ace', 'jack', 'queen', 'king', 'ten', 'nine'}",
        "{letter for letter in 'abcdefgh'}",
        "set('abcdefgh')",
        "dict.fromkeys('abcdefgh').keys() - 'z'",
        "'ace'.__hash__()",
        "eval('se' + 't')('abcdefgh')",
        "keyword.iskeyword.__self__",
    ],
)
def test_another_start_has_other_hashes_for_a_program_that_can_show_them(words):
    source = ("import keyword\n" if "keyword" in words else "") + f"print({words})"
    with python_session({"main.py": source}) as session:
        assert session.run(()).output != session.run((), start=1).output
