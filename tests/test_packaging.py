"""However a correct program is packed, it is found and passes."""

import zipfile

import pytest

from support import REFERENCE, SUBMISSIONS, edited, twentyone, write
from twentyone import Options, check

JAVA = (SUBMISSIONS / "java-correct-renamed-file").glob("*.java").__next__().read_text("cp1252")
TEMPLATE = 'public class Main { public static void main(String[] a) { System.out.println("Hi"); } }'

PACKAGINGS = {
    "a directory named like a file": {"Blackjack.java/BlackJack.java": JAVA},
    "stale classes and a template": {
        "src/Blackjack.java": JAVA,
        "src/Main.java": TEMPLATE,
        "out/BlackJack.class": b"\xca\xfe",
    },
    "a broken stranger": {"Game.java": JAVA, "Draft.java": "public class BlackJack { oops"},
    "a test driver": {
        "Game.java": JAVA,
        "Driver.java": TEMPLATE.replace(
            'System.out.println("Hi")', 'System.out.println("Hi"); BlackJack.main(a)'
        ),
    },
    "a folder without its package": {"src/com/jetbrains/Blackjack.java": "\ufeff" + JAVA},
    "a generator in a package": {"BlackJack.java": "import project1.P1Random;\n" + JAVA},
    "UTF-16": {"P1.py": REFERENCE.encode("utf-16")},
    "other scripts": {
        "P1.py": REFERENCE,
        "lab2.py": "print(input('Name? '))",
        "main.py": "print('Hi')",
    },
    "a Python test driver": {"P1.py": REFERENCE, "test_p1.py": "import P1\nprint(P1.MENU)"},
    "a library with a docstring": {
        "main.py": "import blackjack\nblackjack.main()",
        "blackjack.py": '"""A game\nwith a menu."""\n' + REFERENCE.partition("if __name__")[0],
    },
    "a stranger named like an import": {
        "P1.py": "from time import sleep\n" + REFERENCE,
        "sleep.py": "(",
    },
    "an old draft": {"project1.py": REFERENCE, "old/blackjack.py": REFERENCE.replace("21", "22")},
    "a renamed copy of the generator": {
        "BlackJack.java": JAVA,
        "P1Random (1).java": "public class P1Random { int nextInt(int n) { return 0; } }",
    },
    "identical copies": {"P1.py": REFERENCE, "copy/P1.py": REFERENCE},
    "a package": {
        "main.py": "from game import play\nplay.main()",
        "game/__init__.py": "",
        "game/play.py": REFERENCE.replace("    main()", "    pass")
        .replace("if __name__", "_ = lambda: __name__")
        .replace('__":\n    pass', '__"'),
    },
    **{
        line: {"blackjack.py": edited(REFERENCE, ("from p1_random import P1Random", line))}
        for line in (
            "from a.b.p1_random import *",
            "from project1 import p1_random; P1Random = p1_random.P1Random",
            "import a.b.p1_random; P1Random = a.b.p1_random.P1Random",
        )
    },
}


@pytest.mark.parametrize("name", PACKAGINGS)
def test_packaging(tmp_path, name):
    result = check(write(tmp_path, PACKAGINGS[name]), Options(case=["sample"]))
    assert result["verdict"] == "pass", result["findings"]


def test_a_zip_and_a_single_file_with_its_neighbours(tmp_path):
    folder = SUBMISSIONS / "python-correct-modules"
    with zipfile.ZipFile(tmp_path / "work.zip", "w") as archive:
        for file in folder.rglob("*.py"):
            archive.write(file, f"my work/{file.relative_to(folder)}")
    zipped = check(tmp_path / "work.zip")
    assert (zipped["verdict"], zipped["id"]) == ("pass", "work")
    assert check(folder / zipped["entry"].removeprefix("my work/"))["verdict"] == "pass"


def test_an_ambiguous_entry_names_the_candidates_and_the_flag(tmp_path):
    write(tmp_path, {"v1.py": REFERENCE.replace("21", "22"), "v2.py": REFERENCE})
    done = twentyone("check", tmp_path)
    assert done.returncode == 1
    assert all(words in done.stdout for words in ("v1.py", "v2.py", "--entry"))
    assert twentyone("check", tmp_path, "--entry", "v2.py").returncode == 0
    assert twentyone("check", tmp_path, "--entry", "v3.py").returncode == 2


def test_a_window_program_is_told_why_it_fails(tmp_path):
    result = check(write(tmp_path, {"game.py": "import pygame\npygame.init()"}))
    assert result["verdict"] == "crash"
    assert "standard library" in result["findings"][0]["advice"]
