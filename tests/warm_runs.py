"""Plays one Python program on a warm host. It is also run as a script, by Windows' Python."""

import json
import sys
from pathlib import Path
from unittest import mock

from twentyone.assignment.bundled import bundled_assignment
from twentyone.assignment.config import load_assignment
from twentyone.model import Program
from twentyone.run.languages import Workshop
from twentyone.run.sandbox import Sandbox
from twentyone.run.session import Session

# Each shows some state, and then changes it for whatever runs next in the same interpreter.
UNDONE = [
    "import math; print(math.pi); math.pi = 3",
    "import builtins; print(hasattr(builtins, 'kept')); builtins.kept = 1",
    "import string; print(string.Template.delimiter); string.Template.delimiter = '%'",
    "import random; print(random.random(), random.gauss(0, 1)); random.seed(4)",
    "import sys; print(sys.getrecursionlimit() > 900); sys.setrecursionlimit(200)",
    "import sys; print('kept' in sys.path); sys.path.append('kept')",
    "import os; print(os.path.exists('a')); os.mkdir('a'); os.chdir('a')",
    "import os; print(os.path.exists('menu.txt')); os.remove('menu.txt')",
    "import helper; print(helper.count(), helper.count())",
    "import p1_random; print(p1_random.P1Random().next_int(13)); p1_random.P1Random = None",
    "import time; print(time.time()); time.sleep(2)",
    "class Card: pass\nprint(Card(), len({Card(), Card()}))",
    "try:\n while True: print(input())\nfinally: print('unheard')",
    "while True:\n try: print(int(input()))\n except: print('again')",
    "import os; os.system('cls'); print('cleared')",
    "import enum\nclass Rank(enum.Enum): ACE = 1\nprint(Rank(1))",
    "import dataclasses\n@dataclasses.dataclass\nclass Card: rank: int\nprint(Card(2))",
    "print(1 / 0)",
    "exit(3)",
]
# After one of these the host has to be replaced.
LASTING = [
    "import builtins; print(len('ab')); builtins.len = lambda _: 0",
    "import decimal; print(decimal.Decimal(1) / 3); decimal.getcontext().prec = 3",
    "import os; print(os.environ.get('KEPT')); os.environ['KEPT'] = '1'",
    "import gc; print(gc.isenabled()); gc.disable()",
    "import atexit; atexit.register(print, 'at exit')",
    "class Last:\n def __del__(self): print('deleted')\nlast = Last()",
    "log = open('log', 'a+'); log.seek(0); print(log.read()); log.write('x')",
    "import numbers; print(isinstance('', numbers.Number)); numbers.Number.register(str)",
    "import string; print(string.capwords.__defaults__); string.capwords.__defaults__ = ('x',)",
    "import string; print(string.Template.__name__); string.Template.__name__ = 'Kept'",
    "import decimal; print(decimal.DefaultContext.prec); decimal.DefaultContext.prec = 3",
    "import sys; print('closing'); sys.stdout.close()",
    "import threading; threading.Timer(0.01, print, 'late').start()",
]
HELPER = "calls = []\ndef count():\n    calls.append(1)\n    return len(calls)\n"


def play_each(idioms, times, cold=False):
    """The runs of each idiom, and how many hosts they took in all."""
    branches = [
        f"if choice == {number}:\n    " + idiom.replace("\n", "\n    ")
        for number, idiom in enumerate(idioms)
    ]
    sources = {"main.py": "\n".join(["choice = int(input())", *branches]), "helper.py": HELPER}
    program = Program("python", "main.py", sources, data={"menu.txt": b"menu"})
    assignment = load_assignment(bundled_assignment())
    language, limits = assignment.languages["python"], assignment.limits
    with (
        Session(program, language, Sandbox("none"), limits, cold) as session,
        mock.patch.object(Workshop, "start", autospec=True, side_effect=Workshop.start) as start,
    ):
        assert session.build() is None
        start.reset_mock()
        runs = {
            idiom: [repr(session.run((str(number), "1", "x", "2"))) for _ in range(times)]
            for number, idiom in enumerate(idioms)
        }
    return runs, 1 + start.call_count


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(json.dumps([play_each(UNDONE, 2), play_each(LASTING, 2)]))
