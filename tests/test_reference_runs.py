"""The reference runs as a submission does, and its answers are kept between checks."""

import os
import stat

import psutil
import pytest

from support import twentyone, write
from twentyone import InputError, Options, check, grade_class
from twentyone.assignment.plan import load_plan
from twentyone.run.reference import player
from twentyone.run.reference.saved import answers_folder

ASSIGNMENT = "title: Echo\nreference: echo.py\ncases: cases.yaml\n"
CASES = 'cases:\n  - {name: one, inputs: "a"}\n'


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TWENTYONE_CACHE", str(tmp_path / "cache"))
    yield
    player.stop_players()


@pytest.fixture
def course(tmp_path):
    def course(source, files=(), more=""):
        files = {"assignment.yaml": ASSIGNMENT + more, "cases.yaml": CASES, **dict(files)}
        return write(tmp_path / "course", {"echo.py": source, **files})

    return course


def expected(folder, language="python", draws=0):
    return load_plan(Options(assignment=folder)).keys[language].expected(("a",), draws)


ORDINARY = {
    "streams": ("import sys\nsys.stdout.write('> ')\nprint(sys.stdin.readline(), end='')", {}),
    "guard": ("def main(): print(input('> '))\nif __name__ == '__main__': main()", {}),
    "no guard": ("def main(): print(input('> '))\nmain()", {}),
    "unused main": ("def main(): print('no')\nprint(input('> '))", {}),
    "exit": ("import sys\nprint(input('> '))\nprint('no', file=sys.stderr)\nexit(1)\n1 / 0", {}),
    "module": ("from ask.it import *\nprint(word)", {"ask/it.py": "word = input('> ')"}),
    "data": ("print(input(open('text/prompt.txt').read()))", {"text/prompt.txt": "> "}),
    "writes": (
        "import pathlib\nlog = pathlib.Path(__file__).with_name('log')\n"
        "print(input('again' if log.exists() else '> '))\nlog.write_text('')",
        {},
    ),
}


@pytest.mark.parametrize("kind", ORDINARY)
def test_a_reference_passes_against_its_own_copy(course, tmp_path, kind):
    source, files = ORDINARY[kind]
    folder = course(source, files)
    before = sorted(folder.rglob("*"))
    copy = write(tmp_path / "student", {"echo.py": source, **files})
    assert check(copy, Options(assignment=folder), entry="echo.py")["verdict"] == "pass"
    assert expected(folder).output == "> a\n"
    assert sorted(folder.rglob("*")) == before


def test_a_main_that_nothing_calls_is_called(course):
    folder = course("print('Hi')\ndef main():\n    print(input())")
    assert expected(folder).output == "Hi\na\n"
    assert twentyone("play", "--assignment", folder, input="b\n").stdout == "Hi\nb\n"


def test_it_may_import_an_installed_package(course):
    assert expected(course("import yaml\nprint(yaml.safe_load('[1]'))")).output == "[1]\n"


def test_readings_reach_a_script_without_main(course):
    source = '"""Echo."""\nfrom __future__ import annotations\nEND = "."\nprint(input() + END)'
    assert expected(course(source, more="readings: [{END: '!'}]")).lines[0] == ("a.", "a!")


def test_a_swapped_module_may_import_the_real_one(course):
    files = {"word.py": "WORD = 'py'", "other.py": "import word\nWORD = word.WORD.upper()"}
    more = "languages: {python: {}, java: {reference_imports: {word: other.py}}}"
    folder = course("from word import WORD\nprint(WORD)", files, more)
    assert [expected(folder, name).output for name in ("python", "java")] == ["py\n", "PY\n"]
    assert twentyone("play", "--assignment", folder, "--language", "java").stdout == "PY\n"


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("input()\n1 / 0", r"echo.py:2: the reference failed on the inputs \[a\].*ZeroDivision"),
        ("input()\nprint(", "echo.py:2: the reference failed to compile"),
        ("import helper", "helper.py:2: .*KeyError"),
        ("input()\nwhile True: pass", "echo.py:2: .*did not finish"),
        ("while True: print('a' * 999)", "echo.py: .*printed or wrote too much"),
    ],
)
def test_a_failing_reference_is_the_instructors_error(course, monkeypatch, source, said):
    monkeypatch.setattr(player, "AMPLE", player.AMPLE._replace(cpu_seconds=0))
    folder = course(source, {"helper.py": "\n{}[0]"}, "limits: {cpu_seconds: 0.5}")
    with pytest.raises(InputError, match=said):
        expected(folder)


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("print(1)", "course/echo.py"),
        ("import helper", "course/helper.py"),
        ("exec(open('data.txt').read())", "course/data.txt"),
        ("exec(open('../outside.txt').read())", "outside.txt"),
        ("import sys; sys.path.append('../lib'); import far", "lib/far.py"),
        ("import os; os.path.exists('../x') and exec(open('../x').read())", "x"),
    ],
)
def test_an_edit_of_anything_that_it_reads_is_noticed(course, tmp_path, source, name):
    folder = course(source)
    for number in (1, 2):
        write(tmp_path, {name: f"print({number})"})
        assert expected(folder).output == f"{number}\n"


def test_a_saved_answer_starts_no_process_and_is_private(course):
    folder = course("print(input())")
    first = expected(folder).run
    player.stop_players()
    children = psutil.Process().children()
    assert expected(folder).run == first
    assert psutil.Process().children() == children
    (saved,) = answers_folder().glob("*/*")
    if os.name == "posix":
        assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    assert answers_folder() in load_plan(Options(assignment=folder)).private_paths()


def test_a_damaged_or_unwritable_cache_changes_nothing(course, tmp_path, monkeypatch):
    folder = course("print(input())")
    expected(folder)
    (saved,) = answers_folder().glob("*/*")
    whole = saved.read_bytes()
    for damaged in (b"", whole[:-3], whole[:40] + bytes([whole[40] ^ 1]) + whole[41:]):
        saved.write_bytes(damaged)
        assert expected(folder).output == "a\n"
    monkeypatch.setenv("TWENTYONE_CACHE", str(saved))
    assert expected(folder).output == "a\n"


def test_no_process_is_left_after_a_check_or_a_class(course, tmp_path):
    options = Options(assignment=course("print(input('Say a word: '))"))
    write(tmp_path, {f"class/{name}/a.py": "print(input('Say a word: '))" for name in "xyz"})
    _, results = grade_class(tmp_path / "class", tmp_path / "out", options, jobs=2)
    assert [result["verdict"] for result in results] == ["pass"] * 3
    children = psutil.Process().children()
    assert check(tmp_path / "class" / "x", options._replace(input="new"))["verdict"] == "pass"
    assert psutil.Process().children() == children
