"""`twentyone check` as a student meets it."""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pexpect
import pytest

from support import (
    COMMAND,
    REFERENCE,
    ROOT,
    SUBMISSIONS,
    check_edited,
    check_json,
    codes,
    edited,
    needed,
    twentyone,
    write,
)
from twentyone import Options, check

JAVA = (SUBMISSIONS / "java-correct-renamed-file").glob("*.java").__next__().read_text("cp1252")


def shown(folder, *replacements, arguments=()):
    write(folder, {"blackjack.py": edited(REFERENCE, *replacements)})
    return twentyone("check", *arguments, cwd=folder)


def test_one_wrong_character_is_marked_in_its_line(tmp_path):
    done = shown(tmp_path, ("You lose.", "You lose!"))
    assert done.returncode == 1
    lines = done.stdout.splitlines()
    (at,) = [index for index, line in enumerate(lines) if line.startswith("  ! ")]
    assert lines[at] == "  ! You exceeded 21! You lose. | You exceeded 21! You lose!"
    assert [m.start() for m in re.finditer(r"\^", lines[at + 1])] == [29, 58]
    assert "in START GAME #3, after typing: 2 2 1 1 1" in done.stdout
    assert "\x1b" not in done.stdout


def test_a_missing_space_is_made_visible_once_and_costs_only_spacing(tmp_path):
    done = shown(tmp_path, ("option: ", "option:"))
    assert done.stdout.count("Choose an option:\N{MIDDLE DOT}") == 1
    assert "1 mistake, 96/100" in done.stdout
    assert (
        shown(tmp_path, ("option: ", "option:"), arguments=["--whitespace", "ignore"]).returncode
        == 0
    )


def test_ignoring_white_space_forgives_nothing_else(tmp_path):
    result = check_edited(
        tmp_path, ("        print()\n", ""), ("Dealer wins!", "Dealer Wins!"), whitespace="ignore"
    )
    assert (codes(result), result["score"]) == (["wrong-case"], 96)


def test_a_difference_at_the_end_of_a_long_line_is_not_cut_away(tmp_path):
    done = shown(
        tmp_path, ('"Dealer wins!', '"Dealer wins!" + " " * 5000 + "'), arguments=["--input", "2 4"]
    )
    assert "Dealer wins!\N{MIDDLE DOT}\N{MIDDLE DOT}" in done.stdout
    assert len(done.stdout) < 6000


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (("    rng = P1Random()", "    print('debug'); rng = P1Random()"), "extra-line"),
        (("    return None", "    print('bye')"), "output-after-exit"),
    ],
)
def test_an_extra_line_is_an_extra_line(tmp_path, change, code):
    result = check_edited(tmp_path, change)
    assert codes(result) == [code]
    assert "extra line" in result["findings"][0]["message"]


def test_windows_line_ends_are_exact(tmp_path):
    crlf = "import sys; sys.stdout.reconfigure(newline='\\r\\n')\nimport contextlib"
    assert check_edited(tmp_path, ("import contextlib", crlf))["verdict"] == "pass"


@pytest.mark.parametrize(
    ("change", "note"),
    [
        (("max(len(winners), 1)", "len(winners)"), "advisory"),
        (("    main()", "    main(); exit(7)"), "exit-status"),
        (("    main()", "    main(); exit('bye')"), "stderr"),
        (
            (
                'return int(input("Choose an option: "))',
                'return (int(input()), print("Choose an option: ", end=""))[0]',
            ),
            "late-prompt",
        ),
        (("HALF_UP", "HALF_EVEN"), None),
        (("input! Please", "input!\\nPlease"), None),
    ],
)
def test_what_the_handout_leaves_open_costs_nothing(tmp_path, change, note):
    result = check_edited(tmp_path, change)
    assert (result["verdict"], result["score"], result["findings"]) == ("pass", 100, [])
    assert note is None or note in [each["code"] for each in result["notes"]]
    assert check(tmp_path, Options(input="3 2 3"))["verdict"] == "pass"


def test_the_graders_environment_changes_nothing(tmp_path):
    write(tmp_path, {"startup.py": "print('hello')"})
    environment = {
        "JAVA_TOOL_OPTIONS": "-Xss1m -Duser.language=de",
        "_JAVA_OPTIONS": "-Duser.country=DE",
        "LC_ALL": "de_DE.ISO-8859-1",
        "PYTHONSTARTUP": str(tmp_path / "startup.py"),
        "PYTHONIOENCODING": "ascii",
        "TWENTYONE_CACHE": str(tmp_path / "new cache"),
    }
    for example in ("java-correct-package-line", "python-correct-functions"):
        assert twentyone("check", SUBMISSIONS / example, env=environment).returncode == 0


def test_a_crash_shows_the_students_frames_and_no_others(tmp_path):
    done = shown(tmp_path, ("    wins = winners", "    [][0]\n    wins = winners"))
    assert "IndexError" in done.stdout
    assert re.findall(r"at (\S+):\d+", done.stdout) == ["blackjack.py"] * 4


def test_a_compile_error_shows_the_compilers_message():
    said = twentyone("check", SUBMISSIONS / "java-does-not-compile").stdout
    assert re.search(r"\.java:17: cannot find symbol\n.*symbol: +variable option", said)


def test_the_replay_command_shows_the_same_mistake(tmp_path):
    folder = write(
        tmp_path / "it's $mine", {"blackjack.py": edited(REFERENCE, ("hand > 21", "hand > 22"))}
    )
    (finding,) = check_json(folder)["findings"]
    (again,) = check_json(*shlex.split(finding["replay"])[2:])["findings"]
    assert again == finding


@pytest.mark.parametrize(("environment", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_on_a_terminal(environment, coloured):
    arguments = [*COMMAND[1:], "check", str(SUBMISSIONS / "python-five-faults")]
    child = pexpect.spawn(
        COMMAND[0], arguments, env={**os.environ, "TERM": "xterm", **environment}, timeout=300
    )
    assert (b"\x1b[" in child.read()) is coloured


def test_without_a_jdk_java_is_exit_3_and_python_still_works():
    environment = {"PATH": "/nonexistent", "JAVA_HOME": ""}
    java = twentyone("check", SUBMISSIONS / "java-correct-package-line", env=environment)
    assert java.returncode == 3
    assert "Install a JDK" in " ".join((java.stdout + java.stderr).split())
    assert (
        twentyone("check", SUBMISSIONS / "python-correct-modules", env=environment).returncode == 0
    )


@pytest.mark.parametrize("version", [11, 25])
def test_the_oldest_and_newest_jdk(version, sandbox):
    home = ROOT / ".tools" / f"jdk{version}" / "lib" / "jvm"
    environment = {"JAVA_HOME": str(needed(f"JDK {version}", home.exists() and home))}
    assert f"JDK {version}" in twentyone("doctor", env=environment).stdout
    for example, found in (
        ("java-correct-scanner-per-read", []),
        ("java-draws-after-bust", ["draw-wasted"]),
    ):
        assert (
            codes(check_json(SUBMISSIONS / example, "--sandbox", sandbox, env=environment)) == found
        )


def test_a_compact_source_file_on_jdk_25(tmp_path):
    home = ROOT / ".tools" / "jdk25" / "lib" / "jvm"
    environment = {"JAVA_HOME": str(needed("JDK 25", home.exists() and home))}
    body = (
        JAVA[JAVA.index("{") + 1 : JAVA.rindex("}")]
        .replace("static ", "")
        .replace("String[] args", "")
    )
    write(
        tmp_path,
        {
            "Blackjack-1.java": edited(
                body,
                ("keyboard.nextInt()", "Integer.parseInt(IO.readln())"),
                ("won, lost, tied;", "won; int lost; int tied;"),
            )
        },
    )
    assert (
        check_json(tmp_path, "--case", "tie", "--case", "bust", env=environment)["verdict"]
        == "pass"
    )


def test_a_hidden_case_leaks_nowhere(tmp_path):
    cases = (
        "cases:\n- {name: open, inputs: 4}\n- {name: secret, "
        "description: psst, inputs: 7731 4, hidden: true}"
    )
    write(tmp_path, {"cases.yaml": cases})
    # Only the hidden case types 7731. The source holds just its digest, which no hunt can invert.
    digest = hashlib.sha256(b"7731").hexdigest()
    is_it = f"__import__('hashlib').sha256(b'%d' % n).hexdigest() == '{digest}'"
    leaky = (
        "        return int(input(",
        f"        return (lambda n: ({is_it} and print(n), n)[1])(int(input(",
    )
    write(tmp_path, {"blackjack.py": edited(REFERENCE, leaky, ('option: "))', 'option: ")))'))})
    for form in ("text", "json", "junit", "github", "gradescope", "classroom50"):
        done = twentyone("check", "--cases", "cases.yaml", "--format", form, cwd=tmp_path)
        assert "invalid-input" in done.stdout
        assert not re.search("7731|secret|psst", done.stdout + done.stderr)
    assert (
        "7731" in twentyone("check", "--cases", "cases.yaml", "--show-hidden", cwd=tmp_path).stdout
    )


@pytest.mark.parametrize(
    "arguments",
    [["nowhere"], ["--case", "tei"], ["--input", "9" * 5000], ["--draws", "3"], ["--explore", "x"]],
)
def test_bad_usage_is_exit_2(arguments):
    done = twentyone("check", *arguments, cwd=SUBMISSIONS / "python-correct-modules")
    assert done.returncode == 2
    assert "Traceback" not in done.stderr


WITHOUT_POSIX = """
import os, subprocess, sys, psutil, tempfile
for name in ("fcntl", "termios", "tty", "pty", "resource", "pwd", "grp"):
    sys.modules[name] = None
platform, sys.platform = sys.platform, "win32"
import pexpect  # It leaves out its own ptys by this name alone.
sys.platform = platform
for name in ("fork", "openpty"):
    delattr(os, name)
from twentyone.cli import main
sys.exit(main(sys.argv[1:]))
"""


@pytest.mark.parametrize("example", ["python-five-faults", "java-missing-break"])
def test_without_a_pty_or_fork_check_falls_back_by_itself(example):
    arguments = ["check", str(SUBMISSIONS / example), "--format", "json"]
    done = subprocess.run([sys.executable, "-c", WITHOUT_POSIX, *arguments], capture_output=True)
    piped, usual = json.loads(done.stdout), check(SUBMISSIONS / example)
    assert piped["sandbox"] == "none"
    assert (piped["score"], piped["findings"]) == (usual["score"], usual["findings"])


def test_the_harness_knows_nothing_of_blackjack():
    words = r"(?i)black ?jack|dealer|P1_?Random|START GAME|COP ?3502|You win|percentage-"
    words += r"|\b(bust|cards|deck|deals?)\b"
    files = [path for path in Path(ROOT, "harness").rglob("*") if path.is_file()]
    texts = {path: path.read_text("utf-8") for path in files if "__pycache__" not in path.parts}
    assert len(texts) > 100
    assert [path for path, text in texts.items() if re.search(words, text)] == []
