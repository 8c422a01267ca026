"""What goes wrong with the machine is never the student's failure."""

import os
import resource
import signal
import subprocess
import sys
import threading

import psutil
import pytest

from support import COMMAND, REFERENCE, java_main, needed, python_session, session_for, write
from twentyone import HarnessError
from twentyone.model import Limits
from twentyone.run import usage, watch
from twentyone.run.host import Host
from twentyone.run.sandbox import why_unusable
from twentyone.run.usage import Usage

WRITERS = {
    "blackjack.py": "with open('log', 'w') as log: log.write('x' * 900_000)\n" + REFERENCE,
    "Main.java": java_main('new FileOutputStream("log").write(new byte[900_000]);'),
}


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("kind", ["landlock", "none"])
def test_a_full_temporary_disk_gives_no_grade(tmp_path, name, kind):
    needed("bubblewrap", why_unusable("bubblewrap") is None)
    write(tmp_path, {f"student/{name}": WRITERS[name], "disk/mount": ""})
    with session_for(WRITERS["Main.java"]) as session:  # Fills the Java cache while there is room.
        session.build()
    small_disk = ["bwrap", "--dev-bind", "/", "/", "--size", "800000", "--tmpfs", tmp_path / "disk"]
    done = subprocess.run(
        [*small_disk, *COMMAND, "check", tmp_path / "student", "--input", "4", "--sandbox", kind],
        env={**os.environ, "TMPDIR": str(tmp_path / "disk")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 3
    assert "is full" in " ".join((done.stdout + done.stderr).split())


@pytest.mark.parametrize("source", ["input()", java_main("System.in.read();")], ids=["py", "java"])
def test_a_host_that_is_killed_every_time_gives_no_grade(source, sandbox, monkeypatch):
    send = Host.send

    def killing(host, line):
        os.killpg(host._channel.process.pid, signal.SIGKILL)
        send(host, line)

    with session_for(source, sandbox) as session:
        session.build()
        monkeypatch.setattr(Host, "send", killing)
        with pytest.raises(HarnessError, match="killing"):
            session.run(("1",))


def test_running_out_of_threads_is_the_programs_fault_only_if_the_machine_has_more(monkeypatch):
    source = "import threading\nthreading.stack_size(2**17)\n"
    source += 'raise RuntimeError("can\'t start new thread")'
    with python_session({"main.py": source}) as session:
        assert session.run(()).ending == "crash"

        def refuse(_):
            raise RuntimeError

        monkeypatch.setattr(threading.Thread, "start", refuse)
        with pytest.raises(HarnessError, match="cannot start more processes"):
            session.run(())


def test_running_out_of_descriptors_is_not_taken_for_a_flood(tmp_path):
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (0, limits[1]))
    try:
        with pytest.raises(OSError, match="Too many open files"):
            usage.folder_exceeds(tmp_path, 1000)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)


def test_without_proc_a_working_thread_counts_though_the_main_one_sleeps(monkeypatch):
    monkeypatch.setenv("TWENTYONE_PORTABLE", "1")
    source = "import threading\ndef spin():\n print(flush=True)\n while True: pass\n"
    source += "threading.Thread(target=spin).start()"
    with subprocess.Popen([sys.executable, "-c", source], stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            while psutil.Process(process.pid).status() != psutil.STATUS_SLEEPING:
                pass
            assert usage.measure(process.pid).runnable
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("share", "free", "stopped_at"),
    [(0, 1, 3), (0, 0, 24), (0.01, 0, None), (0.02, 1, None)],
    ids=["asleep", "asleep on a busy machine", "starved", "throttled beside a free processor"],
)
def test_where_status_says_nothing_waiting_for_a_processor_is_not_sleep(
    monkeypatch, tmp_path, share, free, stopped_at
):
    now = 0
    monkeypatch.setattr(watch.time, "monotonic", lambda: now)
    monkeypatch.setattr(watch, "measure", lambda _: Usage(now * share, 0, 1, False, now * free))
    watcher = watch.Watch(0, tmp_path, Limits())
    while now < 60 and watcher.check(0.04) is None:
        now += 0.04
    assert round(now) == (stopped_at or 60)


def test_a_program_that_hangs_in_every_game_is_soon_stopped_at_a_glimpse(monkeypatch):
    watched, leashes = Host.watch, []

    def noting(host, leash=None, **options):
        leashes.append(leash)
        return watched(host, *[leash] if leash else [], **options)

    with python_session({"main.py": "input()\nwhile True: pass"}, cpu_seconds=0.3) as session:
        runs = [session.run(("1",), draws, probe=True) for draws in range(8)]
        monkeypatch.setattr(Host, "watch", noting)
        runs.append(session.run(("1",)))
    assert {(run.ending, run.crash.stack[0].line) for run in runs} == {("timeout", 2)}
    assert min(filter(None, leashes)) < 0.05
