"""Any ordinary way to read, print and end behaves as it would at a keyboard."""

import pytest

from support import java_main, run_source, session_for

PYTHON_READS = {
    "input": ("", "input()"),
    "readline": ("import sys", "sys.stdin.readline()"),
    "iteration": ("import sys", "next(sys.stdin)"),
    "characters": ("import sys", "sys.stdin.read(2)"),
    "buffer": ("import sys", "sys.stdin.buffer.readline()"),
    "original": ("import sys", "sys.__stdin__.readline()"),
    "fileinput": ("import fileinput; lines = fileinput.input()", "next(lines)"),
    "os.read": ("import os", "os.read(0, 99)"),
    "open(0)": ("keys = open(0)", "keys.readline()"),
    "fdopen": ("import os; keys = os.fdopen(0)", "keys.readline()"),
    "device": ("keys = open('/dev/stdin')", "keys.readline()"),
}
UNANNOUNCED_READS = {
    "FileIO": ("import io; keys = io.FileIO(0)", "keys.read(99)"),
    "child": ("import subprocess", "subprocess.check_output(['head', '-n1'])"),
}
JAVA_READS = {
    "Scanner": ("Scanner keys = new Scanner(System.in);", "keys.nextInt()"),
    "new Scanner": ("", "new Scanner(System.in).nextInt()"),
    "hasNext": ("Scanner keys = new Scanner(System.in);", "keys.hasNextInt() ? keys.nextInt() : 0"),
    "nextLine": ("Scanner keys = new Scanner(System.in);", "Integer.parseInt(keys.nextLine())"),
    "BufferedReader": (
        "",
        "Integer.parseInt(new BufferedReader(new InputStreamReader(System.in)).readLine())",
    ),
    "bytes": ("", "System.in.read() - '0' + 0 * System.in.read()"),
    "Console": ("Console keys = System.console();", "Integer.parseInt(keys.readLine())"),
    "descriptor": (
        "Scanner keys = new Scanner(new FileInputStream(FileDescriptor.in));",
        "keys.nextInt()",
    ),
}
TURNS = ["> ", "2\n> ", "4\n> "]


def python_doubler(setup, read):
    return f"{setup}\nwhile True:\n    print('> ', end='')\n    print(2 * int({read}))\n"


def java_doubler(setup, read):
    return java_main(
        f'{setup} while (true) {{ System.out.print("> "); System.out.println(2 * ({read})); }}'
    )


def assert_doubles(source, sandbox="auto"):
    with session_for(source, sandbox) as session:
        assert session.build() is None
        for _ in range(2):
            run = session.run(("1", "2"))
            assert ([turn.output for turn in run.turns], run.ending) == (TURNS, "waiting")


@pytest.fixture(params=["pty", "pipes"])
def channel(request, monkeypatch):
    if request.param == "pipes":
        monkeypatch.setenv("TWENTYONE_PORTABLE", "1")
    return "none" if request.param == "pipes" else "auto"


@pytest.mark.parametrize("way", PYTHON_READS)
def test_python_reads(way, channel):
    assert_doubles(python_doubler(*PYTHON_READS[way]), channel)


@pytest.mark.parametrize("way", JAVA_READS)
def test_java_reads(way, channel):
    assert_doubles(java_doubler(*JAVA_READS[way]), channel)


@pytest.mark.parametrize("way", UNANNOUNCED_READS)
def test_reads_behind_the_hosts_back(way, sandbox):
    assert_doubles(python_doubler(*UNANNOUNCED_READS[way]), sandbox)


def test_java_reads_behind_the_hosts_back(sandbox):
    assert_doubles(
        java_doubler('Scanner keys = new Scanner(new FileReader("/dev/stdin"));', "keys.nextInt()"),
        sandbox,
    )


PROGRAMS = {
    "print('a'); exit()": ("a\n", "exit", 0),
    "print('a', end=''); quit(3)": ("a", "exit", 3),
    "import sys; print('a'); sys.exit('bye')": ("a\n", "exit", 1),
    "import os; print('a'); os._exit(2)": ("a\n", "exit", 2),
    "import os; print('a'); os.write(1, b'b'); os.system('echo c')": ("a\nbc\n", "exit", 0),
    "import atexit; atexit.register(print, 'a')": ("a\n", "exit", 0),
    "import threading; threading.Timer(0.05, print, 'a').start()": ("a\n", "exit", 0),
    "import sys; print('a'); sys.stdout.close()": ("a\n", "exit", 0),
    "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print('a')": (
        "a\n",
        "exit",
        0,
    ),
    "import time; time.sleep(5); print('a\\r\\n\u00e9')": ("a\n\u00e9\n", "exit", 0),
    "try: exit()\nfinally: print('a')": ("a\n", "exit", 0),
    "while True:\n try: input('a')\n except: print('b')": ("a", "waiting", 0),
    "print('a'); 1 / 0": ("a\n", "crash", 1),
    "import ctypes; print('a'); ctypes.string_at(0)": ("a\n", "crash", 139),
    java_main('System.out.print("a"); System.exit(3);'): ("a", "exit", 3),
    java_main('try { System.exit(0); } finally { System.out.print("a"); }'): ("", "exit", 0),
    java_main(
        'while (true) try { System.exit(0); } catch (Throwable t) { System.out.print("a"); }'
    ): ("", "exit", 0),
    java_main('System.out.print("a"); Runtime.getRuntime().halt(2);'): ("a", "exit", 2),
    java_main(
        'System.out.print("a"); java.util.function.IntConsumer f = System::exit; f.accept(4);'
    ): ("a", "exit", 4),
    java_main('new Thread(() -> System.out.print("a")).start();'): ("a", "exit", 0),
    java_main('Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print("a")));'): (
        "a",
        "exit",
        0,
    ),
    java_main('try (PrintWriter out = new PrintWriter(System.out)) { out.print("a"); }'): (
        "a",
        "exit",
        0,
    ),
    java_main('new PrintStream(new FileOutputStream(FileDescriptor.out)).print("a");'): (
        "a",
        "exit",
        0,
    ),
    java_main(
        "Thread.sleep(5000); java.util.concurrent.TimeUnit.SECONDS.sleep(5); "
        'System.out.printf("%.1f%n", 0.25);'
    ): ("0.3\n", "exit", 0),
    java_main("new Scanner(System.in).close(); new Scanner(System.in).nextInt();"): (
        "",
        "crash",
        1,
    ),
    java_main(
        'System.out.print("a"); while (true) try { System.in.read(); } catch (Throwable t) {}'
    ): ("a", "waiting", 0),
    # What one run changes, the next does not see.
    java_main("System.out.print(++runs);", "static int runs;"): ("1", "exit", 0),
    java_main('System.out.printf("%.1f", 1.0); Locale.setDefault(Locale.GERMANY);'): (
        "1.0",
        "exit",
        0,
    ),
    java_main('System.out.print(System.getProperty("a")); System.setProperty("a", "b");'): (
        "null",
        "exit",
        0,
    ),
    "import math; print(hasattr(math, 'a')); math.a = 1": ("False\n", "exit", 0),
    "import sys; print(sys.getrecursionlimit() < 5000); sys.setrecursionlimit(5000)": (
        "True\n",
        "exit",
        0,
    ),
    "from p1_random import P1Random as P; print(hasattr(P, 'a')); P.a = 1": ("False\n", "exit", 0),
}


@pytest.mark.parametrize("source", PROGRAMS, ids=range(len(PROGRAMS)))
@pytest.mark.parametrize("cold", [False, True], ids=["warm", "cold"])
def test_printing_and_ending(source, cold):
    with session_for(source, cold=cold) as session:
        assert session.build() is None
        for _ in range(2):
            run = session.run(())
            assert (run.output, run.ending, run.status) == PROGRAMS[source]


def test_inputs_arrive_as_typed():
    typed = ["010", "no", "1:30", "+1", " 1 ", "", "\u00e9", "x" * 1000]
    run = run_source("while True: print(repr(input()))", typed)
    assert run.output.splitlines() == list(map(repr, typed))


def test_a_students_own_module_may_be_called_random(tmp_path):
    from support import REFERENCE, write
    from twentyone import check

    write(
        tmp_path,
        {
            "random.py": "OWN = 1",
            "os.py": "1 / 0",
            "blackjack.py": "import random\nrandom.OWN\n" + REFERENCE,
        },
    )
    assert check(tmp_path)["verdict"] == "pass"
