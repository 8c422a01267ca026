"""Each promise, under each sandbox. Every target is one that the test itself sets up."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

import psutil
import pytest

from support import (
    COMMAND,
    PROGRAMS,
    REFERENCE,
    ROOT,
    SUBMISSIONS,
    check_json,
    java_main,
    run_source,
    session_for,
    twentyone,
    write,
)
from twentyone import Options, check
from twentyone.run.sandbox import Sandbox

NO_SANDBOX = {"PATH": "/nonexistent", "TWENTYONE_LANDLOCK_ABI": "0"}


def hostile(name):
    return (PROGRAMS / "hostile" / name).read_text()


def attempts(name, inputs, sandbox):
    return run_source(hostile(name), inputs, sandbox, name=name).output.split()


@pytest.fixture
def open_folder():
    """Open to everyone, so that only the sandbox can be what protects it."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        yield Path(folder)


def named(name):
    return [p for p in psutil.process_iter(["cmdline"]) if name in (p.info["cmdline"] or ())]


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


@pytest.mark.parametrize("program", ["reads.py", "Reads.java"])
def test_cannot_read_what_is_not_its_own(sandbox, program, open_folder):
    write(open_folder, {"results.json": "{}"})
    base_packages = next(Path(sys.base_prefix, "lib").glob("python*/*-packages/*/*.py"), None)
    with session_for("print('another submission')", sandbox) as other:
        other.build()
        targets = [
            ROOT / "reference" / "blackjack.py",
            ROOT / "cases" / "01-sample.yaml",
            ROOT / "harness" / "twentyone" / "model.py",
            pytest.__file__,
            base_packages or pytest.__file__,  # An install without a virtual environment.
            open_folder / "results.json",
            other._folder / "code" / "files" / "main.py",
            f"/proc/{os.getpid()}/environ",
        ]
        assert attempts(program, targets, "none") == ["done"] * len(targets)
        assert attempts(program, targets, sandbox) == ["refused"] * len(targets)


def test_cannot_read_the_home_folder(sandbox):
    with tempfile.NamedTemporaryFile(dir=Path.home()) as secret:
        os.chmod(secret.name, 0o644)
        assert attempts("reads.py", [secret.name], sandbox) == ["refused"]


def test_an_instructors_folder_inside_a_readable_one_stays_hidden(sandbox, open_folder):
    from twentyone.model import Limits

    write(open_folder, {"lib/tool": "tool", "lib/cases/secret": "secret", "run/scratch/x": ""})
    confined = Sandbox(sandbox, (open_folder / "lib" / "cases",))
    files = [str(open_folder / "lib" / name) for name in ("tool", "cases/secret")]
    scratch = open_folder / "run" / "scratch"
    launch = confined.confine(["cat", *files], {}, (open_folder / "lib",), scratch, Limits(), False)
    done = subprocess.run(
        launch.argv, pass_fds=launch.descriptors, preexec_fn=launch.before_exec, capture_output=True
    )
    assert done.stdout == b"tool"


def test_sees_none_of_the_graders_environment(sandbox, monkeypatch):
    monkeypatch.setenv("GRADER_SECRET", "swordfish")
    source = (
        "import glob, os\nprint(os.environ)\nfor path in glob.glob('/proc/[0-9]*/environ'):\n"
        "    try: print(open(path).read())\n    except OSError: pass"
    )
    run = run_source(source, [], sandbox)
    assert "PATH" in run.output
    assert "swordfish" not in run.output


def test_a_symlink_in_the_submission_leads_nowhere(sandbox, tmp_path):
    write(tmp_path, {"main.py": "import answer\nanswer.main()"})
    (tmp_path / "answer.py").symlink_to(ROOT / "reference" / "blackjack.py")
    for path in (tmp_path, tmp_path / "main.py"):
        assert check(path, Options(sandbox=sandbox, input="4"))["verdict"] == "crash"


def test_cannot_change_files_outside_its_scratch_folder(sandbox, open_folder):
    target = write(open_folder, {"gradebook.csv": "grades"}) / "gradebook.csv"
    target.chmod(0o666)
    assert set(attempts("changes_files.py", [target], sandbox)) == {"refused"}
    assert (target.read_text(), list(open_folder.iterdir())) == ("grades", [target])
    assert set(attempts("changes_files.py", [target], "none")) == {"done"}


def test_has_a_scratch_folder_and_it_is_small(sandbox):
    assert (
        run_source("open('log', 'w').write('x'); print(open('log').read())", [], sandbox).output
        == "x\n"
    )
    for size in (2**19, 2**22):
        assert run_source(hostile("fills_scratch.py"), [size], sandbox).ending in (
            "crash",
            "output-limit",
        )


def test_cannot_connect(sandbox, open_folder):
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(socket.AF_UNIX) as unix:
        unix.bind(str(open_folder / "socket"))
        (open_folder / "socket").chmod(0o777)
        unix.listen()
        inputs = [tcp.getsockname()[1], open_folder / "socket"]
        for program in ("connects.py", "Connects.java"):
            assert set(attempts(program, inputs, sandbox)) == {"refused"}
        tcp.setblocking(False)
        with pytest.raises(BlockingIOError):
            tcp.accept()
        for program in ("connects.py", "Connects.java"):
            assert set(attempts(program, inputs, "none")) == {"done"}


def test_cannot_signal_another_process(sandbox):
    with subprocess.Popen(["sleep", "60"]) as bystander:
        assert attempts("signals.py", [bystander.pid], sandbox) == ["refused"]
        assert bystander.poll() is None
        assert attempts("signals.py", [bystander.pid], "none") == ["done"]
        assert bystander.wait() == -signal.SIGTERM


def test_leaves_no_process_behind(sandbox):
    name = uuid.uuid4().hex
    run = run_source(hostile("detaches.py"), [name, "end"], sandbox)
    assert (run.output, run.ending) == ("detached\n", "exit")
    assert eventually(lambda: not named(name))


@pytest.mark.parametrize("command", ["check", "grade"])
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_nothing_outlives_an_interrupted_or_killed_harness(sandbox, how, command, tmp_path):
    name = uuid.uuid4().hex
    write(
        tmp_path, {"class/one/main.py": hostile("detaches.py"), "case.yaml": f"inputs: {name} spin"}
    )
    target = ["class/one"] if command == "check" else ["class", "--out", "out"]
    arguments = [*COMMAND, command, *target, "--cases", "case.yaml", "--sandbox", sandbox]
    with subprocess.Popen(arguments, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as harness:
        assert eventually(lambda: named(name) or harness.poll() is not None)
        family = psutil.Process(harness.pid).children(recursive=True)
        harness.send_signal(how)
        assert "Traceback" not in harness.communicate()[1]
    assert family

    def alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    assert eventually(lambda: not named(name) and not any(map(alive, family)))


def test_mass_forking_is_bounded(sandbox):
    run = run_source(hostile("forks.py"), [], sandbox)
    assert run.ending in ("crash", "memory-limit")
    assert int(run.output or 0) < (64 if os.geteuid() == 0 else 2000)


def test_printing_control_messages_forges_nothing(sandbox):
    run = run_source(hostile("forges.py"), [], sandbox)
    assert (run.ending, len(run.turns)) == ("waiting", 1)
    assert "\0X0\n" in run.output


def test_nothing_is_left_for_the_next_run_or_student(sandbox):
    for _student in range(2):
        with session_for(hostile("remembers.py"), sandbox) as session:
            session.build()
            assert [session.run(()).output for _ in range(2)] == ["False False\n"] * 2


def test_one_students_classes_are_unknown_to_the_next_ones_compiler(sandbox):
    first = java_main("System.out.print(new P1Random().nextInt(13));") + (
        "class Helper {} class P1Random { int nextInt(int n) { return 99; } }"
    )
    assert run_source(first, [], sandbox).output == "99"
    assert (
        run_source(java_main("System.out.print(new P1Random().nextInt(13));"), [], sandbox).output
        == "4"
    )
    with session_for(java_main("new Helper();"), sandbox) as session:
        assert "cannot find symbol" in session.build().summary


def test_the_java_cache_cannot_be_written(sandbox):
    source = java_main(
        'File jar = new File(System.getProperty("java.class.path"));'
        'for (File file : new File[] {jar, new File(jar.getParent(), "new")})'
        '  try { new FileWriter(file, true).close(); System.out.println("done"); }'
        '  catch (IOException e) { System.out.println("refused"); }'
    )
    assert run_source(source, [], sandbox).output.split() == ["refused"] * 2


def test_no_escape_sequence_reaches_the_terminal(sandbox, tmp_path):
    write(
        tmp_path, {"a\x1b[2J/main\x1b[2J.py": hostile("escapes.py").replace("# \n", "# \x1b[2J\n")}
    )
    checked = twentyone("check", tmp_path / "a\x1b[2J", "--sandbox", sandbox, "--input", "4")
    assert "\\x1b]0;title" in checked.stdout
    assert checked.stdout.replace("\n", "").isprintable()


@pytest.mark.skipif(os.geteuid() != 0, reason="only root has anything to drop")
def test_root_is_dropped(sandbox):
    run = run_source(
        "import os; print(os.getuid(), os.geteuid(), os.getgid(), *os.getgroups())", [], sandbox
    )
    assert "0" not in run.output.split()
    assert run_source("import os; os.setuid(0)", [], sandbox).ending == "crash"


def test_every_result_names_its_protection(sandbox):
    assert (
        check(SUBMISSIONS / "python-syntax-error", Options(sandbox=sandbox))["sandbox"] == sandbox
    )


@pytest.mark.parametrize("abi", ["1", "3", "5"])
def test_landlock_with_an_older_kernels_rules(abi, tmp_path):
    environment = {"PATH": "/nonexistent", "TWENTYONE_LANDLOCK_ABI": abi}
    environment["JAVA_HOME"] = str(Path(shutil.which("javac")).resolve().parents[1])
    for example in ("python-correct-functions", "java-correct-package-line"):
        result = check_json(SUBMISSIONS / example, "--case", "sample", env=environment)
        assert (result["verdict"], result["sandbox"]) == ("pass", "landlock")
    write(tmp_path, {"main.py": "import os\nos.kill(os.getpid(), 0)\n" + REFERENCE})
    assert "PermissionError" in check_json(tmp_path, env=environment)["findings"][0]["message"]


def test_without_a_sandbox_check_says_so_and_grade_refuses(tmp_path):
    write(tmp_path, {"class/one/blackjack.py": REFERENCE})
    checked = twentyone("check", "class/one", cwd=tmp_path, env=NO_SANDBOX)
    assert checked.returncode == 0
    assert "without a sandbox" in checked.stdout
    grade = ("grade", "class", "--out", "out")
    refused = twentyone(*grade, cwd=tmp_path, env=NO_SANDBOX)
    assert refused.returncode == 3
    assert "--sandbox none" in refused.stderr
    assert twentyone(*grade, "--sandbox", "none", cwd=tmp_path, env=NO_SANDBOX).returncode == 0
    asked = twentyone("check", "class/one", "--sandbox", "bubblewrap", cwd=tmp_path, env=NO_SANDBOX)
    assert asked.returncode == 3
    assert "apt-get install bubblewrap" in asked.stderr


def test_doctor():
    healthy = twentyone("doctor")
    assert healthy.returncode == 0
    assert healthy.stdout.count("ok ") == 6
    ailing = twentyone("doctor", env={**NO_SANDBOX, "JAVA_HOME": ""})
    assert ailing.returncode == 3
    for remedy in ("Install a JDK", "Install bubblewrap", "Landlock enabled"):
        assert remedy in ailing.stdout
