"""The host of Windows and macOS makes many runs in one process, and no run can tell."""

import sys

import pytest

from warm_runs import LASTING, UNDONE, play_each


@pytest.mark.skipif(sys.platform != "linux", reason="it is compared with the host that forks")
@pytest.mark.parametrize("idioms", [UNDONE, LASTING], ids=["undone", "lasting"])
def test_no_run_sees_what_an_earlier_one_did(idioms, monkeypatch):
    forked, _ = play_each(idioms, 1)
    monkeypatch.setenv("TWENTYONE_PORTABLE", "1")
    in_place, hosts = play_each(idioms, 3)
    assert in_place == {idiom: runs * 3 for idiom, runs in forked.items()}
    assert idioms is LASTING or hosts == 1
