"""Every example gets what its expect.yaml says, by every way of running it."""

import pytest
import yaml

from support import SUBMISSIONS, validate
from twentyone import Options, check
from twentyone.assignment.plan import load_plan
from twentyone.model import NoProgram
from twentyone.play.cases import play_case
from twentyone.play.choice import program_in
from twentyone.run.history import History, Runs
from twentyone.run.sandbox import choose_sandbox
from twentyone.run.session import Session
from twentyone.submission.uploads import read_upload

EXAMPLES = sorted(SUBMISSIONS.iterdir())
each_example = pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)


def expectation(example):
    return yaml.safe_load((example / "expect.yaml").read_text())


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@each_example
def test_an_example_gets_exactly_its_findings(example):
    expected, before = expectation(example), contents(example)
    result = check(example)
    validate(result, "result")
    assert (result["verdict"], result["score"]) == (expected["verdict"], expected["score"])
    found = [(f["code"], f["rule"], f["line"], " ".join(f["inputs"])) for f in result["findings"]]
    if expected["verdict"] == "build-error":  # These are drafts, with much still to be written.
        assert result["mended_score"] is not None
        found = [each for each in found if each[1] == "build"]
    wanted = []
    for f in expected["findings"]:
        # Some mistakes can be mended as well at one line as at another.
        fair = [(f["code"], f["rule"], n, f["inputs"]) for n in [f["line"], *f.get("or_lines", ())]]
        wanted.append(next((each for each in fair if each in found), fair[0]))
    assert sorted(found) == sorted(wanted)
    assert contents(example) == before


def transcripts(example, *, cold=False, sandbox="auto"):
    plan = load_plan(Options())
    program = program_in(
        read_upload(example, plan.assignment.limits), None, plan, choose_sandbox(sandbox)
    )
    if isinstance(program, NoProgram):
        return program
    language, limits = plan.assignment.languages[program.language], plan.assignment.limits
    with Runs(
        lambda: Session(program, language, choose_sandbox(sandbox), limits, cold), History([], [])
    ) as runs:
        return runs.build(meanwhile=list) or [
            (played.verdict, [turn.output for turn in played.run.turns], played.run.status)
            for case in plan.cases
            for played in [play_case(case, 0, plan.keys[program.language], runs)]
        ]


@each_example
def test_warm_cold_and_piped_runs_give_identical_transcripts(example, monkeypatch):
    warm = transcripts(example)
    assert transcripts(example, cold=True) == warm
    monkeypatch.setenv("TWENTYONE_PORTABLE", "1")
    piped = transcripts(example, sandbox="none")
    if expectation(example)["verdict"] == "memory-limit":  # It is stopped at a different moment.
        piped, warm = ([played[0] for played in each] for each in (piped, warm))
    assert piped == warm


def test_the_examples_cover_every_verdict_and_many_have_several_faults():
    expected = list(map(expectation, EXAMPLES))
    assert {each["verdict"] for each in expected} == {
        *("pass", "wrong-output", "crash", "timeout", "output-limit", "memory-limit"),
        *("build-error", "no-program"),
    }
    assert sum(len(each["findings"]) > 1 for each in expected) >= 15
