"""check --watch"""

import pexpect

from platforms import WRONG_WORD
from support import COMMAND, REFERENCE, twentyone, write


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


def test_a_wrong_path_is_not_waited_for(tmp_path):
    assert twentyone("check", tmp_path / "absent", "--watch").returncode == 2
