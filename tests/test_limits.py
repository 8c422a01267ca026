"""Runaway programs, and the same verdict however busy the machine is."""

import json
import os
import signal
import subprocess
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pexpect import EOF
from pexpect.spawnbase import SpawnBase

from support import (
    COMMAND,
    REFERENCE,
    SUBMISSIONS,
    check_edited,
    java_main,
    run_source,
    session_for,
    write,
)
from twentyone import HarnessError, Options, check
from twentyone.run.frames import Framing
from twentyone.run.host import Host
from twentyone.run.transcript import Transcript

RUNAWAYS = {
    "python loop": ("while True: pass", "timeout"),
    "python sleep": ("import time\nwhile True: time.sleep(1)", "timeout"),
    "python deadlock": ("import threading; threading.Event().wait()", "timeout"),
    "python flood": ("while True: print('x')", "output-limit"),
    "python flood on stderr": (
        "import sys\nwhile True: print('x', file=sys.stderr)",
        "output-limit",
    ),
    "python hoard": ("hoard = []\nwhile True: hoard.append(len(hoard) * 1000)", "memory-limit"),
    "python gulp": ("[0] * 10**10", "memory-limit"),
    "java loop": ("while (true) {}", "timeout"),
    "java sleep": ("Thread.sleep(Long.MAX_VALUE);", "timeout"),
    "java flood": ('while (true) System.out.println("x");', "output-limit"),
    "java hoard": (
        "List<int[]> h = new ArrayList<>(); while (true) h.add(new int[999]);",
        "memory-limit",
    ),
    "java small hoard": (
        "List<Object> h = new LinkedList<>(); while (true) h.add(h);",
        "memory-limit",
    ),
}


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_gets_its_verdict_and_keeps_its_output(name, sandbox):
    body, ending = RUNAWAYS[name]
    if name.startswith("java"):
        source = java_main(f'System.out.print("before"); {body}')
    else:
        source = f"print('before', end='')\n{body}"
    run = run_source(source, [], sandbox)
    assert run.ending == ending
    assert run.output.startswith("before")
    assert len(run.output) <= 64 * 1024


def test_a_hang_spoils_only_the_cases_that_reach_it(tmp_path):
    result = check_edited(
        tmp_path, ("""    print("It's a tie""", """    while True: pass\n    print("It's""")
    )
    failing = {
        case["name"]: case["verdict"] for case in result["cases"] if case["verdict"] != "pass"
    }
    assert failing == dict.fromkeys(("sample", "tie", "percentage-with-a-tie"), "timeout")
    (finding,) = result["findings"]
    assert (finding["code"], finding["rule"], result["score"]) == ("hang", "tie", 95)
    assert (
        "while True" in {line["line"]: line["text"] for line in finding["source"]}[finding["line"]]
    )


def test_a_flood_leaves_a_short_excerpt_and_little_memory(tmp_path):
    write(tmp_path, {"blackjack.py": "while True: print('spam' * 20)"})
    tracemalloc.start()
    result = check(tmp_path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert result["verdict"] == "output-limit"
    assert len(json.dumps(result)) < 100_000
    assert peak < 30 * 2**20


def test_a_source_that_would_choke_the_compiler_fails_only_itself(sandbox):
    with session_for(
        java_main("int x = " + "(" * 200_000 + "1" + ")" * 200_000 + ";"), sandbox
    ) as session:
        assert session.build() is not None
    with session_for("x = " + "-" * 500_000 + "1", sandbox) as session:
        assert session.build() is not None
    assert run_source(java_main("System.out.print(1);"), [], sandbox).output == "1"


def test_too_much_source_is_refused(tmp_path):
    write(tmp_path, {"blackjack.py": REFERENCE + "#" * 2**21})
    result = check(tmp_path)
    assert result["verdict"] == "no-program"
    assert "limit" in result["findings"][0]["message"]


@pytest.mark.parametrize("example", ["python-correct-functions", "java-correct-package-line"])
def test_a_thousand_runs_give_one_transcript(example, sandbox):
    source = (
        REFERENCE
        if example.startswith("python")
        else java_main('System.out.print("a"); System.out.print(new Scanner(System.in).nextInt());')
    )
    with session_for(source, sandbox) as session:
        session.build()
        assert len({session.run(("4",)) for _ in range(1000)}) == 1


def test_a_program_that_prints_and_exits_at_once_loses_nothing():
    with session_for("print('x' * 9000)", cold=True) as session:
        session.build()
        assert {session.run(()).output for _ in range(100)} == {"x" * 9000 + "\n"}


def test_32_checks_at_once_give_the_verdicts_of_one():
    names = ["java-correct-scanner-per-read", "java-draws-after-bust", "python-five-faults"]
    names += ["python-hangs-on-invalid-input"]

    def start(name):
        arguments = [*COMMAND, "check", SUBMISSIONS / name, "--format", "json"]
        return subprocess.Popen(arguments, stdout=subprocess.PIPE)

    def outcome(process):
        result = json.loads(process.communicate()[0])
        return result["verdict"], result["score"], [case["verdict"] for case in result["cases"]]

    alone = [outcome(start(name)) for name in names]
    crowd = [start(name) for name in names * 8]
    assert list(map(outcome, crowd)) == alone * 8


# A whole attempt plays the case, and plays it again from another start.
@pytest.mark.parametrize(("failures", "wanted"), [(1, ("pass", 100, 3)), (99, ("error", None, 2))])
def test_our_own_failure_is_retried_once_and_is_never_a_zero(monkeypatch, failures, wanted):
    play, calls = Host.play, []

    def failing(*arguments):
        calls.append(1)
        if len(calls) <= failures:
            raise HarnessError("injected")
        return play(*arguments)

    check(SUBMISSIONS / "python-correct-functions", Options(case=["sample"]))  # Saves the answers.
    monkeypatch.setattr(Host, "play", failing)
    result = check(SUBMISSIONS / "python-correct-functions", Options(case=["sample"]))
    assert (result["verdict"], result["score"], len(calls)) == wanted


def test_a_host_killed_from_outside_does_not_fail_the_student(monkeypatch, sandbox):
    send, calls = Host.send, []

    def killing(host, line):
        calls.append(line)
        if len(calls) == 5:
            os.killpg(host._channel.process.pid, signal.SIGKILL)
        send(host, line)

    monkeypatch.setattr(Host, "send", killing)
    assert (
        check(SUBMISSIONS / "python-correct-functions", Options(sandbox=sandbox))["verdict"]
        == "pass"
    )


PIECES = st.one_of(
    st.binary(max_size=12),
    st.sampled_from([b"\0token", b"\0tok", b"\0", b"\n", b" ", b"\r\n", b"0:1", b"61", b"-1:1"]),
    st.sampled_from([b"\0token" + bytes([kind]) for kind in b"DPEWCMXRK"]),
)


def read_all(chunks):
    framing, transcript = Framing("token"), Transcript(["main.py"], 10_000)
    spawn, coming = SpawnBase(), iter(chunks)
    spawn.delayafterread = None

    def read(*_):
        for chunk in coming:
            return chunk
        raise EOF("")

    spawn.read_nonblocking = read
    frames = []
    while spawn.expect_list([framing.whole, EOF]) == 0:
        frames += framing.split(spawn.after)
    for frame in frames + framing.split(spawn.before):
        transcript.add(frame)
    transcript.exited(0)
    return transcript.finish((), 0, False)


@given(st.lists(PIECES, max_size=30))
def test_the_transcript_reader_takes_any_bytes_in_any_chunks(chunks):
    assert read_all(chunks) == read_all([b"".join(chunks)])


@given(st.lists(st.binary(max_size=30), max_size=10))
def test_output_without_the_token_is_kept_whole(chunks):
    assert read_all(chunks).output == b"".join(chunks).decode("utf-8", "replace").replace(
        "\r\n", "\n"
    )


def test_a_timeout_that_does_not_happen_again_is_not_the_students(monkeypatch):
    play, runs = Host.play, []

    def once(host, *arguments):
        runs.append(play(host, *arguments))
        return runs[-1]._replace(ending="timeout") if len(runs) == 2 else runs[-1]

    check(SUBMISSIONS / "python-correct-functions")  # Saves the answers.
    monkeypatch.setattr(Host, "play", once)
    assert check(SUBMISSIONS / "python-correct-functions")["verdict"] == "pass"


def test_a_compiler_that_dies_gives_no_zero(monkeypatch):
    monkeypatch.setattr("twentyone.run.languages.java.compiler.Compiler.compile", lambda *_: "exit")
    result = check(SUBMISSIONS / "java-correct-package-line")
    assert (result["verdict"], result["score"]) == ("error", None)


@pytest.mark.parametrize(
    ("hang", "failing"), [("not winners", []), ("len(winners) == 2", ["hangs"])]
)
def test_a_hang_does_not_fail_a_case_that_is_only_slow(tmp_path, hang, failing):
    cases = ["{name: hangs, inputs: 3 2 2 3 4}", "{name: slow, inputs: 5 4, hidden: true}"]
    write(tmp_path, {"cases.yaml": f"cases: [{', '.join(cases)}]"})
    slow = "            from resource import getrusage\n"
    slow += "            while sum(getrusage(0)[:2]) < 0.4: pass\n"
    result = check_edited(
        tmp_path,
        ("    wins = winners", f"    while {hang}: pass\n    wins = winners"),
        ('            print("Invalid', slow + '            print("Invalid'),
        cases=[tmp_path / "cases.yaml"],
    )
    assert [case["name"] for case in result["cases"] if case["verdict"] != "pass"] == failing
