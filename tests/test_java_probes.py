"""A probed Java run says how near each condition came to each outcome, and changes nothing."""

import pytest

from java_support import each_jdk, java_session
from support import java_main

READ = "Scanner keys = new Scanner(System.in); while (true) { int n = keys.nextInt(); "


def nearest(run):
    """For each condition in turn: the distance and turn of true, and of false."""
    found = {(b.condition, b.outcome): (b.distance, b.turn) for b in run.branches}
    return [(found[c, True], found[c, False]) for c in sorted({c for c, _ in found})]


@each_jdk
def test_distances_and_turns(version):
    tests = ["n == 10", "n != 3", "n < 0", "n >= 9", "n > 6", "n <= 1", "n * 1L > 20"]
    tests += ["n / 2.0 < 0.2", "n * 1f == 7", "args == null", "(Object) keys != args"]
    body = "".join(f"if ({test}) n += 0;" for test in tests)
    body += "switch (n) { case 3: break; case 5: break; case 100000: n++; } }"
    with java_session(java_main(READ + body), version) as session:
        assert session.build() is None
        assert nearest(session.run(("3", "7", "7"), probe=True)) == [
            ((3, 2), (0, 1)),
            ((0, 2), (0, 1)),
            ((4, 1), (0, 1)),
            ((2, 2), (0, 1)),
            ((0, 2), (0, 1)),
            ((2, 1), (0, 1)),
            ((14, 2), (0, 1)),
            ((3, 1), (0, 1)),
            ((0, 2), (0, 1)),
            ((1, 1), (0, 1)),
            ((0, 1), (1, 1)),
            ((0, 1), (0, 2)),
            ((2, 1), (0, 1)),
            ((99993, 2), (0, 1)),
        ]
        assert session.run(("3",)).branches == ()
        assert nearest(session.run(("10",), probe=True))[0] == ((0, 1), (1, 1))


@pytest.mark.parametrize("cold", [False, True], ids=["warm", "cold"])
def test_every_ending_reports_and_keeps_its_lines(cold):
    body = "if (n == 1) return;\nif (n == 2) System.exit(0);\n"
    body += "try { if (n == 3) n /= 0; } catch (ArithmeticException e) {\nargs[0] = null; } }"
    with java_session(java_main(READ + body), cold=cold) as session:
        assert session.build() is None
        for typed, conditions in (("1", 1), ("2", 2), ("3", 3), ("4", 3)):
            probed = session.run((typed,), trace=True, probe=True)
            assert len(nearest(probed)) == conditions
            assert probed._replace(branches=()) == session.run((typed,), trace=True)


def test_a_method_too_long_to_probe_still_runs():
    body = "int n = args.length;" + "if (n >= 0) n++;" * 3000 + "System.out.print(odd(n));"
    source = java_main(body, "static int odd(int n) { return n % 2 == 1 ? -1 : n; }")
    with java_session(source) as session:
        assert session.build() is None
        run = session.run((), probe=True)
        assert (run.output, nearest(run)) == ("3000", [((1, 0), (0, 0))])
