"""Which program an upload holds, what comes with it, and what is left for a person."""

import io
import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import FAULTS, REFERENCE, ROOT, SUBMISSIONS, edited, java_main, twentyone, write
from twentyone import Options, check
from twentyone.assignment.plan import load_plan
from twentyone.model import NoProgram
from twentyone.play.choice import program_in
from twentyone.play.trial import Trial
from twentyone.run.sandbox import choose_sandbox
from twentyone.submission import syntax
from twentyone.submission.surroundings import with_neighbours, without_private
from twentyone.submission.uploads import read_upload

GRADES = FAULTS / "grades"
TALLY = ROOT / "tests" / "assignments" / "tally"
GAME = (GRADES / "entry-among-scratch-files" / "P1.py").read_text()
JAVA = (GRADES / "saved-as-txt" / "BlackJack.java.txt").read_text()
STUB = (
    "def print_hi(name):\n    print(f'Hi, {name}')\nif __name__ == '__main__':\n    print_hi('A')"
)
NOTEBOOK = json.dumps({"cells": [{"cell_type": "code", "source": GAME.splitlines(True)}]})
BANK = """
balance = 0
while True:
    print("1. Deposit money\\n2. Withdraw money\\n3. Print balance\\n4. Exit")
    choice = int(input("Choose an option: "))
    if choice == 4:
        break
    print("Your balance is:", balance) if choice < 4 else print("Invalid input! Try again.")
"""


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def found_in(path, entry=None, **options):
    plan = load_plan(Options(**options))
    limits = plan.assignment.limits
    upload = with_neighbours(read_upload(path, limits, plan.provided_names()), path, limits)
    upload = without_private(upload, path, plan.private_paths(), plan.assignment)
    return program_in(upload, entry, plan, choose_sandbox("auto"))


def notes(program):
    return {note["code"] for note in program.notes}


@pytest.fixture(params=["folder", "zip"])
def find(request, tmp_path):
    def find(files, **options):
        if request.param == "folder":
            return found_in(write(tmp_path, files), **options)
        return found_in(write(tmp_path, {"a.zip": zipped(files)}) / "a.zip", **options)

    return find


@pytest.mark.parametrize(
    ("name", "entry"),
    [
        ("other-lab-named-main", "project1/BlackJack.java"),
        ("other-lab-shadows-library", "blackjack.py"),
        ("entry-among-scratch-files", "P1.py"),
        ("saved-as-txt", "BlackJack.java"),
    ],
)
def test_a_correct_program_among_distractions_gets_full_marks(name, entry):
    result = check(GRADES / name)
    said = [note["code"] for note in result["notes"]]
    assert (result["score"], result["entry"]) == (100, entry)
    assert "entry-guessed" not in said and ("file-suffix" in said) == (name == "saved-as-txt")


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("another-lab", "not-this-assignment", "calc.py"),
        ("notebook-named-py", "not-source", "is a Jupyter notebook"),
        ("rich-text-named-py", "not-source", "is rich text"),
    ],
)
def test_what_we_cannot_judge_is_left_with_its_reason(name, code, words):
    result = check(GRADES / name)
    (reason,) = result["findings"]
    assert (result["verdict"], reason["code"]) == ("no-program", code)
    assert words in reason["message"]


def test_the_handouts_file_is_graded_over_an_older_copy_and_the_choice_is_flagged():
    program = found_in(GRADES / "older-copy-beside-it")
    assert program.entry == "blackjack.py" and "entry-guessed" in notes(program)


def test_running_as_a_module_imports_nothing_of_the_students(tmp_path):
    stray = "open('escaped', 'w')"
    names = ("typing", "yaml", "argparse", "json", "tempfile", "msgspec", "tree_sitter")
    write(tmp_path, {f"{name}.py": stray for name in names} | {"blackjack.py": GAME})
    twentyone("check", "--case", "sample", cwd=tmp_path).check_returncode()
    assert not (tmp_path / "escaped").exists()
    done = twentyone("check", cwd=GRADES / "own-random-py")
    assert done.returncode == 0 and "100/100" in done.stdout and "my lab" not in done.stdout


def test_a_whole_term_is_neither_built_nor_counted_nor_run(find, monkeypatch):
    monkeypatch.delattr(Trial, "play")
    library = {f"vendor/m{number}.py": f"x = {number}\n" * 600 for number in range(260)}
    labs = {"lab1/main.py": STUB, "lab2/bank.py": BANK, "lab2/words.py": "#" * 2**21}
    program = find({"p1/game.py": GAME, "p1/menu.txt": "", **library, **labs})
    assert list(program.sources) == ["p1/game.py"]
    assert "p1/menu.txt" in program.data and len(program.data) == 200
    assert "left-out" not in notes(program)


@pytest.mark.parametrize(
    ("start", "files", "built"),
    [
        ("import statistics", ["p/statistics.py"], ["p/statistics.py"]),
        ("import statistics, time", ["statistics.py", "q/statistics.py", "p/time.py"], []),
        ("import cards", ["cards.py", "p/cards.py", "q/cards.py"], ["p/cards.py"]),
        ("from a import (b,\n c)", ["p/a/b.py", "p/a/d.py", "p/c.py"], ["p/a/b.py"]),
        ("import a.b as c", ["p/a/__init__.py", "p/a/b.py"], ["p/a/__init__.py", "p/a/b.py"]),
        ("from p.cards import *", ["p/cards.py"], ["p/cards.py"]),
        ("'import cards' # import cards", ["p/cards.py"], []),
        ("import cards\nif x = (", ["p/cards.py"], ["p/cards.py"]),
    ],
)
def test_pythons_own_rules_find_its_modules(tmp_path, start, files, built):
    write(tmp_path, {"p/game.py": f"{start}\n{GAME}"} | dict.fromkeys(files, "x = 1"))
    assert found_in(tmp_path, "game.py").files == ["p/game.py", *built]


def test_a_broken_module_that_may_never_be_imported_is_not_built(tmp_path):
    write(tmp_path, {"game.py": f"def debug():\n    import tools\n{GAME}", "tools.py": "def ("})
    program = found_in(tmp_path, "game.py")
    assert (program.files, list(program.data)) == (["game.py"], ["tools.py"])


@pytest.mark.parametrize(
    ("body", "others", "built"),
    [
        ("new Card();", {"p/Card.java": "Card", "q/Card.java": "Card"}, ["p/Card.java"]),
        ("Card.draw();", {"p/Card-1.java": "Card"}, ["p/Card-1.java"]),
        ("Runnable r = Card::draw;", {"p/Card.java": "Card"}, ["p/Card.java"]),
        ('String Card = "Card"; Card.trim();', {"p/Card.java": "Card"}, []),
        ("Math.abs(1); Random r;", {"q/Math.java": "Math", "q/Random.java": "Random"}, []),
        ("Random r;", {"p/Random.java": "Random"}, ["p/Random.java"]),
        ("Card.draw() int (", {"p/Card.java": "Card"}, ["p/Card.java"]),
    ],
)
def test_javas_own_rules_find_its_classes(tmp_path, body, others, built):
    write(tmp_path, {path: f"class {name} {{}}" for path, name in others.items()})
    write(tmp_path, {"p/Main.java": java_main(body)})
    assert found_in(tmp_path, "Main.java").files == ["p/Main.java", *built]


def test_a_program_runs_with_its_data_and_past_a_strangers_module(tmp_path):
    start = "import importlib, statistics\nstatistics.mean([1])\nopen('menu.txt').close()\n"
    start += "importlib.import_module('plugin').ready\n"
    files = {"p/menu.txt": "", "p/plugin.py": "ready = 1", "statistics.py": "print('lab 3')"}
    write(tmp_path, {"p/game.py": start + GAME, **files})
    for path in (tmp_path, tmp_path / "p" / "game.py"):
        assert check(path, Options(case=["sample"]))["verdict"] == "pass"


RELATIVE = edited(REFERENCE, ("import contextlib", "import contextlib\nfrom .words import READY"))
SELF_TESTING = edited(
    REFERENCE, ('"__main__":\n    main()', '"__main__":\n    deal(P1Random(), 0)')
)
NO_START = edited(REFERENCE, ('if __name__ == "__main__":\n    main()', ""))
FROM_LIB = "import sys\nsys.path.append('lib')\nimport game\ngame.main()"
JAVA_CLASS = edited(
    JAVA,
    ("class BlackJack {", "class Game {\npublic static void main(String[] a) { deal(0); }"),
    ("void main(String[] args)", "void play()"),
)


@pytest.mark.parametrize(
    ("files", "entry"),
    [
        ({"p/app/game.py": RELATIVE, "p/app/words.py": "READY = 1"}, "p/app/game.py"),
        (
            {"a/b/game.py": RELATIVE, "a/b/words.py": "from .. import READY"}
            | {"a/__init__.py": "READY = 1"},
            "a/b/game.py",
        ),
        ({"game.py": SELF_TESTING, "run.py": "import game\ngame.main()"}, "run.py"),
        ({"game.py": NO_START, "run.py": "exec(open('game.py').read())\nmain()"}, "run.py"),
        ({"game.py": NO_START, "run.py": "__import__('game').main()"}, "run.py"),
        ({"lib/game.py": NO_START, "run.py": FROM_LIB}, "run.py"),
        ({"game.py": REFERENCE, "try.py": "import game\ngame.main()"}, "game.py"),
        ({"Game.java": JAVA_CLASS, "Main.java": java_main("Game.play();")}, "Main.java"),
    ],
)
def test_a_program_is_started_as_its_author_starts_it(tmp_path, files, entry):
    result = check(write(tmp_path, files), Options(case=["sample"]))
    assert (result["verdict"], result["entry"]) == ("pass", entry)


def test_the_limits_hold_for_the_programs_own_files(find):
    filler = "".join(f"#{number}\n" for number in range(90_000))
    left = find({"game.py": f"import a, b\n{GAME}", "a.py": filler, "b.py": filler})
    assert "the limit is 1,024 KB" in left.message


def test_data_comes_along_without_the_courses_files_or_the_instructors(find):
    kept = {"menu.txt": b"1", "art/ace.txt": b"2", "plugin.py": b"", "settings.yaml": b"a: 1"}
    withheld = {"p1_random.py": "", "private.yaml": "seed: s", "a.pyc": "", ".env": ""}
    withheld |= dict.fromkeys(("out/seed.txt", "out/results.json", "out/feedback/a.html"), "")
    reports = ("copies.html", "decisions.json", "gradebook.xls", "feedback-for-canvas.zip")
    withheld |= {f"out/{name}": "" for name in (*reports, "marks.csv")}
    assert find({"game.py": GAME, **kept, **withheld}).data == kept


def test_named_data_comes_first_and_its_absence_is_noted(find):
    opens = "lambda: open('far/off/words.txt') and open('huge.bin')\n"
    files = {"far/off/words.txt": bytes(1_500_000), "near.txt": bytes(10**6)}
    program = find({"game.py": opens + GAME, "huge.bin": bytes(3 << 20), **files})
    assert list(program.data) == ["far/off/words.txt"]
    assert ["huge.bin" in n["message"] for n in program.notes if n["code"] == "left-out"] == [True]


def test_a_lone_file_gets_only_the_neighbours_that_it_names(tmp_path):
    names = ["menu.txt", "art/ace.txt", "link.txt", "ours.yaml", "mine/a.yaml", "seed.txt"]
    names += ["copies.html"]
    start = f"import cards\nnames = {names}\n"
    files = dict.fromkeys(("menu.txt", "art/ace.txt", "cards.py", "diary.txt", "other.py"), "")
    files |= {"ours.yaml": "points: {tie: 1}", "mine/a.yaml": "{name: a, inputs: 4}"}
    files |= {"copies.html": ""}
    write(tmp_path, {"game.py": start + GAME, "seed.txt": "s", ".saved/lock": "", **files})
    (tmp_path / "link.txt").symlink_to(tmp_path / "diary.txt")
    course = {"policy": tmp_path / "ours.yaml", "cases": [tmp_path / "mine"]}
    program = found_in(tmp_path / "game.py", **course)
    assert program.files == ["game.py", "cards.py"]
    assert list(program.data) == ["art/ace.txt", "menu.txt"]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"blackjack.py": b"%PDF-1.7"}, "is a PDF"),
        ({"BlackJack.java": zipped({"word/document.xml": ""})}, "word processor"),
        ({"BlackJack.java": b"\xca\xfe\xba\xbe\0\0"}, "compiled code"),
        ({"blackjack.py": b"\x89PNG\r\n"}, "an image"),
        ({"blackjack.py": zipped({"a.py": GAME})}, "an archive"),
        ({"game.py": f"import cards\n{GAME}", "cards.py": "{\\rtf1 x}"}, '"cards.py" is rich text'),
        ({"main.py": STUB, "blackjack.py": NOTEBOOK}, "Jupyter notebook"),
        ({"main.py": "import p1_random", "work.ipynb": NOTEBOOK}, "Export it"),
        ({"main.py": STUB, "work.pdf": "%PDF"}, '"work.pdf", that is a PDF'),
        ({"blackjack.py": "import p1_random", "work.docx": "PK"}, '"work.docx"'),
        ({"main.py": STUB, ".work/game.py": GAME}, '".work/game.py"'),
        ({"main.py": STUB, "venv/Lib/site-packages/game.py": GAME}, "Move it"),
        ({"venv/lib/game.py": GAME}, "Move it"),
        ({"work": zipped({"a.py": GAME})}, "Unpack it"),
        ({"blackjack.py": "<!-- saved -->\n<html><pre>" + GAME}, "a web page"),
        ({"notes.md": f"# My game\n```python\n{GAME}```"}, "no .py or .java program"),
        ({"work.rar": "Rar!"}, "a .zip or .tar.gz"),
        ({"main.py": STUB, "work.7z": "7z"}, "a .zip or .tar.gz"),
    ],
)
def test_work_that_we_cannot_run_is_left_with_a_remedy(find, files, words):
    assert words in find(files).message


@pytest.mark.parametrize(
    ("files", "entry"),
    [
        ({"main.py": STUB, "work.zip": zipped({"game.py": GAME})}, "work/game.py"),
        ({"game.py": GAME, "old.zip": zipped({"blackjack.py": GAME + "#"})}, "game.py"),
        ({"game.py": GAME, "a.ipynb": NOTEBOOK, ".history/game.py": GAME}, "game.py"),
        ({"game.pyw": GAME}, "game.py"),
        ({"game.py3": GAME}, "game.py"),
        ({"BlackJack.java (1)": JAVA}, "BlackJack.java"),
        ({"game.py": "import p1_random", "game.bak": GAME}, "game.py"),
        ({"game": GAME, "README": "It will print the cards."}, "game.py"),
        ({"main.py": STUB, "Project 1.txt": JAVA}, "Project 1.java"),
        ({"game.txt": GAME.encode("utf-16")}, "game.py"),
    ],
)
def test_the_work_is_found(find, files, entry):
    assert find(files).entry == entry


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": STUB},
        {"blackjack.py": ""},
        {"blackjack.py": "# Blackjack: to do"},
        {"blackjack.py": BANK},
        {"bank.py": f"import ledger\n{BANK}", "main.py": STUB},
        {"BlackJack.java": java_main('System.out.println("Hi");').replace("Main", "BlackJack")},
    ],
)
def test_another_lab_or_a_stub_is_not_this_assignment(tmp_path, files):
    assert found_in(write(tmp_path, files)).code == "not-this-assignment"
    assert found_in(tmp_path, next(iter(files))).entry == next(iter(files))


@pytest.mark.parametrize(
    "source",
    [
        "while True: pass",
        "while True: print('spam')",
        'print("START GAME #1")',
        "from p1_random import P1Random",
        "print('Welcome to Blackjack, player!')",
        (SUBMISSIONS / "python-only-menus").glob("*.py").__next__().read_text(),
        edited(GAME, ("p1_random", "random"), ("P1Random", "Random"), ("True:", "True")),
    ],
    ids=lambda source: source[:20],
)
def test_any_attempt_is_graded(tmp_path, source):
    assert not isinstance(found_in(write(tmp_path, {"a.py": source})), NoProgram)


def test_an_attempt_in_its_own_words_is_known_by_its_numbers(tmp_path):
    source = "n = 0\nwhile k := int(input('> ')):\n    n += k\n    print('so far', n)"
    assert found_in(write(tmp_path, {"a.py": source}), assignment=TALLY).entry == "a.py"
    assert isinstance(found_in(write(tmp_path, {"a.py": STUB}), assignment=TALLY), NoProgram)


def test_passing_over_the_handouts_file_is_flagged(tmp_path):
    write(tmp_path, {"blackjack.py": 'print("START GAME #1")', "final.py": REFERENCE})
    program = found_in(tmp_path)
    assert program.entry == "final.py" and "entry-guessed" in notes(program)


@pytest.mark.parametrize("garbage", ["a<", ")-"])
def test_garbage_that_chokes_the_parser_is_cut_short(garbage, monkeypatch):
    monkeypatch.setattr(syntax.trees, "MOST_SECONDS", 0.2)
    outline = syntax.Outline(JAVA + garbage * 100_000, "java")
    assert outline.is_broken and "P1Random" in outline.identifiers


@settings(max_examples=200)
@given(st.sampled_from([GAME, JAVA]), st.integers(0, 3000), st.integers(0, 40), st.text(max_size=5))
def test_any_slip_leaves_a_source_readable(source, start, length, put):
    for language in ("python", "java"):
        outline = syntax.Outline(source[:start] + put + source[start + length :], language)
        assert outline.identifiers or outline.strings


def test_a_replay_finds_the_same_program():
    assert found_in(GRADES / "entry-among-scratch-files", input="4").entry == "P1.py"
