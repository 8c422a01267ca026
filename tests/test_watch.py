"""check --watch"""

import pexpect

from platforms import WRONG_WORD
from support import COMMAND, REFERENCE, ROOT, edited, twentyone, write


def test_each_save_is_checked_and_a_bad_one_does_not_end_it(tmp_path):
    write(tmp_path, {"blackjack.py": WRONG_WORD, "policy.yaml": ""})
    arguments = [*COMMAND[1:], "check", "--watch", "--policy=policy.yaml"]
    with pexpect.spawn(COMMAND[0], arguments, cwd=tmp_path, timeout=120) as watcher:
        for saved, expected in (
            ({}, "96/100"),
            ({"policy.yaml": "pints: 1"}, "unknown key"),
            ({"policy.yaml": "points: {wording: 14}"}, "96/110"),
            ({"blackjack.py": REFERENCE}, "110/110"),
        ):
            write(tmp_path, saved)
            watcher.expect_exact(expected)
            watcher.expect_exact("Watching")
        watcher.sendintr()
        assert b"Traceback" not in watcher.read()
        assert watcher.wait() == 130


def test_a_data_file_is_watched_and_our_own_report_is_not(tmp_path):
    tally = ROOT / "tests" / "assignments" / "tally"
    start = ("total = 0", "total = int(open('start.txt').read())")
    source = edited((tally / "tally.py").read_text(), start) + "main()\n"
    write(tmp_path, {"a.py": source, "start.txt": "0"})
    flags = ["--watch", f"--assignment={tally}", "--output=report.txt", "--log=text"]
    with pexpect.spawn(COMMAND[0], [*COMMAND[1:], "check", *flags], cwd=tmp_path) as watcher:
        watcher.expect_exact("Watching", timeout=120)
        assert "passed" in (tmp_path / "report.txt").read_text()
        assert watcher.expect_exact([pexpect.TIMEOUT, "Watching"], timeout=2) == 0
        write(tmp_path, {"start.txt": "1"})
        watcher.expect_exact("wrong output", timeout=120)


def test_a_wrong_path_is_not_waited_for(tmp_path):
    assert twentyone("check", tmp_path / "absent", "--watch").returncode == 2
