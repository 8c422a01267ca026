"""A Python program that works on the student's machine works here, the same way every time."""

import os
import re
import shutil
import sys

import pytest

from support import FAULTS, other_python, python_session, run_source, session_for, write
from twentyone import MachineError, Options, check
from twentyone.assignment.plan import load_plan
from twentyone.course.batch.keys import Keys
from twentyone.model import Program
from twentyone.run.languages import python
from twentyone.run.languages.python import interpreters


def output(files, *arguments, **options):
    files = files if isinstance(files, dict) else {"main.py": files}
    with python_session(files, *arguments, **options) as session:
        first, second = session.run(()), session.run(())
    assert first == second
    assert first.crash is None
    return first.output


@pytest.mark.parametrize(
    ("row", "notes"),
    [
        ("namespace-package", ["several-files"]),
        ("unused-import", ["unused-import"]),
        ("writes-beside-itself", []),
        ("reads-own-data-file", []),
    ],
)
def test_an_upload_that_works_at_home_gets_100(row, notes):
    result = check(FAULTS / "grades" / row)
    assert (result["score"], [note["code"] for note in result["notes"]]) == (100, notes)


def test_a_program_seeded_by_the_clock_gets_one_result():
    first, second = (check(FAULTS / "grades" / "seeded-by-clock") for _ in range(2))
    assert first == second
    assert ([each["rule"] for each in first["findings"]], first["score"]) == (["random-order"], 90)


@pytest.mark.parametrize(
    "path", ["menu.txt", "Menu.TXT", "../menu.txt", "data/a.txt", "data\\\\A.txt", "src/b.txt"]
)
def test_data_is_found_from_the_entry_or_the_projects_root(path):
    source = f"import os, pathlib; p = '{path}'\n"
    source += "print(open(p).read(), pathlib.Path(p).read_text(), os.path.isfile(p))"
    data = dict.fromkeys(("menu.txt", "data/a.txt", "src/b.txt"), "x")
    assert output({"src/main.py": source, **data}) == "x x True\n"


def test_its_own_data_does_not_use_up_its_scratch_folder(sandbox):
    source = "for _ in range(3 * 10**6): pass\nprint(open('big', 'a').write('x'))"
    assert output({"main.py": source, "big": "x" * 5 * 2**20}, sandbox) == "1\n"


def test_it_may_keep_a_shelf_whose_path_is_bytes(sandbox):
    source = "import dbm.dumb\nwith dbm.dumb.open('scores') as shelf: shelf['a'] = 'b'\nprint(1)"
    assert output(source, sandbox) == "1\n"


def test_there_is_one_user_with_a_fresh_home(sandbox):
    source = """import getpass, os, pathlib, platform, pwd, socket
home = pathlib.Path.home()
print(getpass.getuser(), os.getlogin(), pwd.getpwuid(os.getuid()).pw_name, home.name)
print(platform.node(), socket.gethostname(), os.path.expanduser('~') == str(home))
(home / '.scores').mkdir()
(home / 'Desktop' / 'log').touch(exist_ok=False)
print(os.system('cls'), os.system('clear'))"""
    assert output(source, sandbox) == "student " * 3 + "student\ncomputer computer True\n0 0\n"


@pytest.mark.parametrize(
    "module",
    [
        "importlib.import_module('p1_random')",
        "importlib.import_module('projects.p1_random')",
        "__import__('p1_random')",
        "argparse.Namespace(**runpy.run_path('p1_random.py'))",
    ],
)
def test_the_provided_module_can_be_imported_dynamically(module):
    source = f"import argparse, importlib, runpy\nprint({module}.P1Random().next_int(13))"
    assert output({"main.py": source, "p1_random.py": "an edited copy"}) == "4\n"


@pytest.mark.parametrize(
    "source",
    [
        "import numpy as np",
        "import math, numpy.linalg; math.pi",
        "from pygame import *",
        "from matplotlib.pyplot import text\ntext = 'a'; text.upper()",
        "from matplotlib.pyplot import text\ndef show(text): return text",
        "from asyncio.windows_events import NULL",
        "from math import floor, nothing; floor(1)",
        "from lab2 import solve",
    ],
)
def test_an_unused_import_of_what_we_lack_is_skipped_with_a_note(source):
    with python_session({"main.py": f"{source}\nprint(1)"}) as session:
        assert [session.run((), probe=probe).output for probe in (False, True)] == ["1\n"] * 2
        (note,) = session.notes
    assert note["message"].startswith("main.py:1 imports ")


def test_an_unused_window_library_needs_no_screen():
    assert output("from turtle import *\nfrom tkinter import Menu\nprint(1)") == "1\n"


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": "import numpy as np\nprint(np.pi)"},
        {"main.py": "import helper\ndef rarely(): helper.deal()\nprint(1)"},
        {"main.py": "from helper import *\ndeal()"},
        {"main.py": "from numpy import round\nprint(round(1))"},
        {"main.py": "from numpy import pi\npi = pi * 2"},
        {"main.py": "import game"},
        {"main.py": "from helper import np\nprint(np)", "helper.py": "import numpy as np\nx = 1"},
    ],
)
def test_an_import_that_is_used_still_crashes(files):
    with python_session(files) as session:
        assert (session.run(()).crash.kind, session.notes) == ("ModuleNotFoundError", ())


def test_a_program_may_find_out_that_a_module_is_missing():
    assert output("try: import numpy\nexcept ImportError: print('none')") == "none\n"


CHANCES = [
    *(f"time.{clock}()" for clock in ("time", "time_ns", "monotonic", "perf_counter", "ctime")),
    *("time.process_time()", "time.strftime('%c')", "time.localtime()", "os.times()"),
    *("datetime.datetime.now()", "datetime.date.today()", "os.urandom(8)", "os.getpid()"),
    *("secrets.token_hex()", "uuid.uuid4()", "uuid.uuid1()", "random.SystemRandom().random()"),
    *("random.random()", "random.Random().random()", "id([])", "hash(object())", "Card()"),
    "[card.n for card in {Card(n) for n in range(12)}]",
]


@pytest.mark.parametrize("imports", ["", "if True: "], ids=["preloaded", "imported by the run"])
def test_chance_is_a_function_of_draws_and_start(imports):
    source = f"{imports}import datetime, os, random, secrets, time, uuid\n"
    source += "class Card:\n    def __init__(self, n=0): self.n = n\n"
    source += "".join(f"print({chance})\n" for chance in [*CHANCES, "hash('a')"])
    seen = []
    for cold in (False, True):
        with python_session({"main.py": source}, cold=cold) as session:
            settings = [{}, {"probe": True}, {"start": 1}, {"draws": 1}]
            seen.append([session.run((), **each).output.splitlines() for each in settings])
    assert seen[0] == seen[1]
    usual, again, other_start, other_draws = seen[0]
    assert usual == again
    assert [a != b for a, b in zip(usual, other_start, strict=True)] == [True] * (len(CHANCES) + 1)
    assert all(a != b for a, b in zip(usual[:-1], other_draws[:-1], strict=True))


def test_the_clock_moves_on():
    source = """import datetime, time
began = datetime.datetime.now()
time.sleep(10)
end = time.time() + 5
while time.time() < end: pass
print((datetime.datetime.now() - began).seconds)"""
    assert output(source) == "15\n"


@pytest.fixture
def only_310(monkeypatch, tmp_path):
    """Python 3.10, on a machine with no other."""
    oldest = interpreters.chosen(other_python("python310"))
    monkeypatch.setattr(interpreters, "own", lambda: oldest._replace(prefix=tmp_path))
    for variable in ("PYENV_ROOT", "UV_PYTHON_INSTALL_DIR"):
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / "bwrap").symlink_to(shutil.which("bwrap") or "absent")
    monkeypatch.setenv("PATH", str(tmp_path))
    return oldest.path


NEWER = {
    "try: pass\nexcept* ValueError: pass": "3.11",
    "import tomllib; tomllib.loads('')": "3.11",
    'print(f"{str("a")}")': "3.12",
    "f\"{'\\n'.join('ab')}\"": "3.12",
    'f"{1 +\n2}"': "3.12",
    "type Hand = list[int]": "3.12",
    "def first[T](cards: list[T]) -> T: pass\nclass Deck[T]: pass": "3.12",
    "from itertools import batched; batched('ab', 1)": "3.12",
    "import math; math.sumprod([], [])": "3.12",
    't"{1}"': "3.14",
    "class Hand:\n    def beats(self, other: Hand): pass": "3.14",
    "def deal() -> list[Card]: pass\nclass Card: pass": "3.14",
    "try: pass\nexcept ValueError, TypeError: pass": "3.14",
}


@pytest.mark.parametrize("source", NEWER)
def test_a_program_for_a_newer_python_is_run_on_one_or_else_left(source, only_310, tmp_path):
    remedy = f"Install Python {NEWER[source]} or later"
    with (
        session_for(source, runtime=only_310) as session,
        pytest.raises(MachineError, match=remedy),
    ):
        session.build()
    (tmp_path / "python3.14").symlink_to(other_python("python314"))
    with python_session({"main.py": source}, runtime=only_310) as session:
        assert (session.run(()).ending, session.notes[0]["code"]) == ("exit", "newer-runtime")


@pytest.mark.parametrize(
    "source",
    [
        "class Card: pass\ndef show(card: Card): pass",
        "class Hand:\n    def beats(self, other: 'Hand'):\n        best: Hand = other",
        "from __future__ import annotations\nclass Hand:\n    def beats(self, other: Hand): pass",
        "from random import Random\ndef deal(rng: Random): pass\nclass Random: pass",
        "from random import *\ndef deal(rng: Random): pass\nclass Random: pass",
        "import random\ndef deal(rng: random.Random): pass\nclass Random: pass",
        "from typing import Counter\nclass Counter:\n    seen: Counter",
    ],
)
def test_annotations_that_any_python_takes_need_no_newer_one(source, only_310):
    assert output(source, runtime=only_310) == ""


@pytest.mark.parametrize(
    "source",
    [
        "print 'a'",
        "if True:\nprint(1)",
        'print(f"{hand")',
        'print(f"{str("a")}}")',
        'print(f"{str("a")!z}")',
        'print(f"{str("a") +}")',
        'print(f"a\nb {str("a")}")',
        'print(f"{str("a")}")\nbreak',
        "type(hand) = 1",
        "try: pass\nexcept ValueError, TypeError as error: pass",
    ],
)
def test_an_ordinary_syntax_error_stays_a_build_error(source, only_310):
    with session_for(source, runtime=only_310) as session:
        assert session.build().summary.startswith(("SyntaxError", "IndentationError"))


def test_newer_python_is_graded_or_left_naming_the_version(only_310, tmp_path):
    options = Options(python=only_310, case=["sample"])
    left = check(FAULTS / "grades" / "newer-python", options)
    assert (left["verdict"], left["score"]) == ("error", None)
    assert "Python 3.12" in left["notes"][0]["message"]
    (tmp_path / "3.14").symlink_to(
        other_python("python314").parents[1]
    )  # As pyenv and uv lay it out.
    assert check(FAULTS / "grades" / "newer-python", options)["score"] == 100


@pytest.mark.parametrize(("name", "version"), [("python310", "3.10"), ("python314", "3.14")])
def test_the_instructor_chooses_the_interpreter(name, version, sandbox):
    source = (
        "import datetime, pathlib, platform\nclass Card: pass\npathlib.Path('a').write_text('')\n"
        "print(platform.python_version(), datetime.date.today(), datetime.datetime.now(), Card())"
    )
    assert output(source, sandbox, runtime=other_python(name)).startswith(f"{version}.")
    assert python.describe(other_python(name)).startswith(f"Python {version}.")


@pytest.mark.parametrize("name", ["absent", "notes.txt", "script", "."])
def test_a_bad_interpreter_is_named(tmp_path, name):
    write(tmp_path, {"notes.txt": "", "script": "#!/bin/sh\necho hello"})
    (tmp_path / "script").chmod(0o755)
    with pytest.raises(MachineError, match=re.escape(f"--python {tmp_path / name}: ")):
        python.describe(tmp_path / name)


def test_a_python_that_needs_ld_library_path_gets_it(sandbox, tmp_path, monkeypatch):
    library = next(other_python("python314").parents[1].glob("lib/libz.so.1")).read_bytes()
    write(tmp_path, {"lib/libonly-here.so": library})
    folders = [str(tmp_path / "lib"), os.environ.get("LD_LIBRARY_PATH", "")]
    monkeypatch.setenv("LD_LIBRARY_PATH", os.pathsep.join(folders))
    source = "import ctypes; ctypes.CDLL('libonly-here.so'); print('loaded')"
    assert output(source, sandbox, runtime=sys.executable) == "loaded\n"


def test_saved_work_is_named_anew_when_a_newer_python_comes_or_goes(only_310, tmp_path):
    def key():
        plan = load_plan(Options(python=only_310, case=["sample"]))
        return Keys(plan, "none", tmp_path).runs(Program("python", "a.py", {"a.py": ""}))

    alone = key()
    (tmp_path / "python3.14").symlink_to(other_python("python314"))
    assert key() != alone
    (tmp_path / "python3.14").unlink()
    assert key() == alone


def test_an_unused_import_is_skipped_in_a_function_and_in_a_helper():
    files = {
        "main.py": "import table\ndef f():\n    import os, absent\n    table.Table().show()\nf()",
        "table.py": "import gone\nclass Table:\n    def show(self):\n"
        "        from lost import thing\n        print('shown')",
    }
    with python_session(files) as session:
        assert session.run(()).output == session.run((), probe=True).output == "shown\n"
        places = [note["message"].split()[0] for note in session.notes]
    assert places == ["main.py:3", "table.py:1", "table.py:4"]


def test_an_import_that_a_function_uses_or_only_tries_still_fails():
    assert run_source("def f():\n    import absent\n    absent.go()\nf()").crash.stack[0].line == 2
    source = "def f():\n    import absent\ntry: f()\nexcept ImportError: print('without')"
    assert output(source) == "without\n"
