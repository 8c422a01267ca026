"""pytest --submission, run from other folders."""

import sys

from platforms import SECRET_CASES, UNROUNDED, run, without_jdk
from support import REFERENCE, check_json, write


def pytest_in(folder, *arguments, **variables):
    # Other plugins that happen to be installed only slow these runs down.
    command = [sys.executable, "-m", "pytest", "-p", "twentyone", *arguments]
    return run(command, folder, PYTEST_DISABLE_PLUGIN_AUTOLOAD=1, **variables)


def test_each_case_is_a_test_with_the_difference_as_its_failure(tmp_path):
    done = run([sys.executable, "-m", "pytest", "--submission", UNROUNDED], tmp_path)
    cases = check_json(UNROUNDED)["cases"]
    failed = [case["name"] for case in cases if case["verdict"] != "pass" and not case["advisory"]]
    assert done.returncode == 1, done.stderr
    assert f"collected {len(cases)} items" in done.stdout
    assert f" {len(failed)} failed" in done.stdout
    for text in ("twentyone::percentage-rounds-up", "66.7%", "^^^", "blackjack.py:66"):
        assert text in done.stdout
    assert "95/100" in done.stdout and "Traceback" not in done.stdout


def test_the_students_own_tests_are_not_run(tmp_path):
    stray = "raise SystemExit('imported')"
    write(tmp_path / "lab", {"blackjack.py": REFERENCE, "conftest.py": stray, "test_a.py": stray})
    done = pytest_in(tmp_path, "--submission", "lab", "-k", "bust-at-22")
    assert done.returncode == 0 and " 1 passed" in done.stdout, done.stdout + done.stderr


def test_hidden_cases_say_nothing_and_advisory_ones_are_skipped(tmp_path):
    write(tmp_path, {"cases.yaml": SECRET_CASES, "policy.yaml": "points: {menu: 15}"})
    course = ("--twentyone-cases=cases.yaml", "--twentyone-policy=policy.yaml")
    done = pytest_in(tmp_path, f"--submission={UNROUNDED}", *course, "-v", "--showlocals")
    assert "1 failed, 1 passed, 1 skipped" in done.stdout and "/110" in done.stdout
    assert "confidential" not in done.stdout and "7654" not in done.stdout


def test_bad_usage_and_our_faults_fail_no_test(tmp_path):
    usage = pytest_in(tmp_path, "--submission=absent")
    assert usage.returncode == 4 and "no such file" in usage.stderr
    fault = pytest_in(tmp_path, "--submission=.", **without_jdk(tmp_path))
    assert fault.returncode == 3 and "JDK" in fault.stdout and "FAILED" not in fault.stdout


def test_without_the_option_nothing_more_is_loaded(tmp_path):
    heavy = {"twentyone.pytest_cases", "twentyone.grade", "yaml", "pexpect", "deepdiff", "rich"}
    test = (
        "import sys\ndef test_it():\n    assert 'twentyone.pytest_plugin' in sys.modules\n"
        f"    assert not {heavy} & set(sys.modules)\n"
    )
    done = pytest_in(write(tmp_path, {"test_it.py": test}), "-W", "error")
    assert done.returncode == 0 and "1 passed" in done.stdout, done.stdout


def test_a_projects_own_submission_option_wins(tmp_path):
    files = {
        "conftest.py": "def pytest_addoption(parser):\n    parser.addoption('--submission')",
        "test_it.py": "def test_it(pytestconfig):\n    pytestconfig.getoption('submission')",
    }
    for arguments in ((), ("--submission", ".")):
        done = pytest_in(write(tmp_path, files), *arguments)
        assert done.returncode == 0 and " 1 passed" in done.stdout, done.stdout + done.stderr
