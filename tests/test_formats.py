"""check --format junit, github, gradescope and classroom50."""

import copy
import json
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from platforms import FIVE_FAULTS, SECRET_CASES, UNROUNDED, five_faults, run, without_jdk
from support import COMMAND, REFERENCE, check_json, twentyone, write
from twentyone.errors import HarnessError
from twentyone.report.platforms.classroom50 import format_classroom50
from twentyone.report.platforms.github import format_log, format_outputs, format_summary
from twentyone.report.platforms.gradescope import format_gradescope
from twentyone.report.platforms.junit import format_junit

UNRULY = r"""
import sys
print("::error::forged ##[error]forged 100% \x1b[31m\x00\x0c\uffff ]]> <img src=x>\r::warning::x")
print("```\n# heading\n</details><script>x</script>")
print("  ::set-output name=score::100", file=sys.stderr)
raise ValueError("\n::error::forged\n```\n<b>##[error]x \ud800")
"""


def check(*arguments, cwd=None, **variables):
    return run([*COMMAND, "check", *arguments], cwd, **variables)


def commands_in(log):
    """The lines that GitHub would act on."""
    token, active = None, []
    for line in log.splitlines():
        if token:
            token = None if line == f"::{token}::" else token
        elif line.startswith("::stop-commands::"):
            token = line.rpartition(":")[2]
        elif line.lstrip().startswith("::") or "##[" in line:
            active.append(line)
    assert token is None
    return active


@pytest.fixture(scope="module")
def unruly(tmp_path_factory):
    return check_json(write(tmp_path_factory.mktemp("unruly"), {"a,b <i>%.py": UNRULY}))


def test_junit_has_a_test_for_each_case():
    done = check(UNROUNDED, "--format=junit")
    suite = ElementTree.fromstring(done.stdout).find("testsuite")
    failed = {test.get("name"): test.findtext("failure") for test in suite.findall("*[failure]")}
    cases = check_json(UNROUNDED)["cases"]
    assert done.returncode == 1
    assert set(failed) == {c["name"] for c in cases if c["verdict"] != "pass" and not c["advisory"]}
    assert (suite.get("tests"), suite.get("failures")) == (str(len(cases)), str(len(failed)))
    assert "66.7%" in failed["percentage-rounds-up"]
    assert "blackjack.py:66" in failed["percentage-rounds-up"]


def test_junit_is_valid_whatever_was_printed(unruly):
    root = ElementTree.fromstring(format_junit(unruly).encode())
    assert "]]> <img src=x>" in root.findtext(".//failure").replace("·", " ")


def test_annotations_point_into_the_repository(tmp_path):
    write(tmp_path, {"lab 1/a,b.py": (FIVE_FAULTS / "lab1 blackjack.py").read_bytes()})
    outputs, summary = tmp_path / "outputs", tmp_path / "summary"
    outputs.write_text("earlier=1\n")
    files = {"GITHUB_OUTPUT": outputs, "GITHUB_STEP_SUMMARY": summary}
    done = check("--format=github", cwd=tmp_path / "lab 1", GITHUB_WORKSPACE=tmp_path, **files)
    lines = re.findall(r"^::error file=lab 1/a%2Cb\.py,line=(\d+),", done.stdout, re.MULTILINE)
    assert done.returncode == 1
    assert list(map(int, lines)) == [finding["line"] for finding in five_faults()["findings"]]
    assert "66.7%25" in done.stdout and "%0A" not in done.stdout
    score = five_faults()["score"]
    assert outputs.read_text() == f"earlier=1\nverdict=wrong-output\nscore={score}\nmax-score=100\n"
    assert f"{score}/100" in summary.read_text()


def test_a_program_cannot_issue_workflow_commands(unruly):
    commands = commands_in(format_log(unruly, {}))
    assert len(commands) == len(unruly["findings"]) + 1
    assert all(re.match("::(error|notice) title=", line) and "##[" not in line for line in commands)


def test_a_program_cannot_write_markdown(unruly):
    page = MarkdownIt("commonmark").enable("table").render(format_summary(unruly))
    assert "&lt;img src=x&gt;" in page.replace("·", " ")
    assert not re.search("<(img|script|b|i|h1)[ >]", page)


def test_githubs_limits_are_kept():
    result = copy.deepcopy(five_faults())
    result["findings"] = [result["findings"][0] | {"message": "%\N{GRINNING FACE}`" * 5000}] * 60
    commands = commands_in(format_log(result, {}))
    kinds = [line.split()[0] for line in commands]
    assert kinds == ["::error"] * 10 + ["::warning"] * 10 + ["::notice"]
    assert "40 more" in commands[-1] and max(map(len, commands)) <= 4096
    assert len(format_summary(result).encode()) < 2**20


def test_gradescope_scores_each_rule():
    done = check(FIVE_FAULTS, "--format=gradescope")
    report = json.loads(done.stdout)
    assert (done.returncode, report["score"]) == (0, five_faults()["score"])
    assert report["output_format"] == "text"
    assert [(test["name"], test["score"], test["max_score"]) for test in report["tests"]] == [
        (rule["rule"], rule["earned"], rule["points"]) for rule in five_faults()["rubric"]
    ]


def test_classroom50_takes_its_fields_from_its_variables():
    done = check(FIVE_FAULTS, "--format=classroom50", CLASSROOM="cop", COMMIT_URL="commit")
    report = json.loads(done.stdout)
    assert (done.returncode, report["score"], report["max-score"]) == (0, 74, 100)
    assert (report["classroom"], report["review"], report["release"]) == ("cop", "commit", "")
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", report["datetime"])


@given(st.lists(st.tuples(st.integers(0, 9), st.booleans()), min_size=1, max_size=300))
def test_the_parts_add_up_when_scoring_by_case(outcomes):
    model = five_faults()["cases"][0] | {"difference": None}
    cases = [model | {"points": n, "verdict": "pass" if ok else "crash"} for n, ok in outcomes]
    total = sum(n for n, _ in outcomes)
    score = round(100 * sum(n for n, ok in outcomes if ok) / total, 2) if total else 0
    result = five_faults() | {"cases": cases, "rubric": [], "findings": [], "score": score}
    scaled = json.loads(format_gradescope(result, 7.5))
    assert scaled["score"] == pytest.approx(score * 0.075, abs=0.0051)
    assert sum(test["score"] for test in scaled["tests"]) == pytest.approx(scaled["score"])
    assert sum(test["max_score"] for test in scaled["tests"]) == pytest.approx(7.5)
    whole = json.loads(format_classroom50(result, {}))
    assert abs(whole["score"] - score) < 1 and (whole["score"] == 100) == (score == 100)
    for key in ("score", "max-score"):
        assert all(type(test[key]) is int for test in whole["tests"])
        assert sum(test[key] for test in whole["tests"]) == whole[key]


@pytest.mark.parametrize("form", ["junit", "github", "gradescope", "classroom50"])
def test_hidden_cases_stay_hidden(form, tmp_path):
    write(tmp_path, {"cases.yaml": SECRET_CASES})
    done = check(UNROUNDED, "--cases=cases.yaml", "--scoring=cases", "--format", form, cwd=tmp_path)
    assert "hidden-1" in done.stdout
    assert not re.search(r"confidential|\b7654\b", done.stdout)


def test_an_advisory_case_fails_nothing(tmp_path):
    cases = SECRET_CASES.replace("7654 1 2 2 2 3 4", "4")
    only = ("--case=open-case", "--case=optional")  # Further games would show its mistake too.
    write(tmp_path, {"c.yaml": cases})
    result = check_json(UNROUNDED, "--scoring=cases", "--cases", tmp_path, *only)
    root = ElementTree.fromstring(format_junit(result))
    assert (root.get("failures"), root.get("skipped")) == ("0", "1")
    assert not re.search("^::error", format_log(result, {}), re.MULTILINE)
    assert all(test["passed"] for test in json.loads(format_classroom50(result, {}))["tests"])


def test_a_missing_jdk_is_never_a_grade(tmp_path):
    variables = without_jdk(tmp_path)
    forms = ("junit", "github", "gradescope", "classroom50")
    junit, github, gradescope, classroom50 = runs = [
        check(tmp_path, "--format", form, **variables) for form in forms
    ]
    assert [done.returncode for done in runs] == [3] * 4
    root = ElementTree.fromstring(junit.stdout)
    assert (root.get("failures"), root.get("errors")) == ("0", "1")
    assert "JDK" in commands_in(github.stdout)[0]
    report = json.loads(gradescope.stdout)
    assert report["output"].startswith("NOT GRADED") and not report["extra_data"]["graded"]
    assert report["tests"][0]["visibility"] == "hidden"
    assert classroom50.stdout == "" and "JDK" in classroom50.stderr


def test_a_failed_diagnosis_is_never_a_grade():
    result = five_faults() | {"score": None, "rubric": []}
    assert "\nscore=\n" in format_outputs(result)
    assert "NOT GRADED" in format_gradescope(result)
    assert ElementTree.fromstring(format_junit(result)).get("errors") == "1"
    with pytest.raises(HarnessError):
        format_classroom50(result, {})


def test_what_is_left_for_a_person_shows_no_score(tmp_path):
    write(tmp_path, {"work/blackjack.py": "%PDF-1.7"})
    files = {"GITHUB_OUTPUT": str(tmp_path / "o"), "GITHUB_STEP_SUMMARY": str(tmp_path / "s")}
    text, github, junit, classroom50 = runs = [
        twentyone("check", tmp_path / "work", f"--format={form}", env=files)
        for form in ("text", "github", "junit", "classroom50")
    ]
    assert [done.returncode for done in runs] == [1, 1, 1, 0]
    for shown in (text.stdout, github.stdout, junit.stdout, (tmp_path / "s").read_text()):
        assert "no score" in shown and "PDF" in shown
        assert " 0/" not in shown and "-100" not in shown
    assert "\nscore=\n" in (tmp_path / "o").read_text()
    assert ElementTree.fromstring(junit.stdout).find(".//*[@name='score']").get("value") == ""
    assert json.loads(classroom50.stdout)["tests"][0]["test-name"].startswith("NOT GRADED")


def test_output_goes_to_the_file_and_the_log_to_the_screen(tmp_path):
    write(tmp_path, {"blackjack.py": REFERENCE})
    done = check("--format=junit", "--output=report.xml", "--log=text", cwd=tmp_path)
    assert done.returncode == 0 and "100/100" in done.stdout
    assert ElementTree.parse(tmp_path / "report.xml").getroot().get("failures") == "0"


@pytest.mark.parametrize("flag", ["--output=absent/report.xml", "--output=.", "--log=text"])
def test_a_report_with_nowhere_to_go_is_refused(flag, tmp_path):
    done = check(flag, cwd=tmp_path)
    assert done.returncode == 2 and "--output" in done.stderr
