"""The published schemas are true, and files in every stored format still open whole."""

import json
import re
import runpy

import pytest
import yaml
from jsonschema import ValidationError

from support import ROOT, validate, write
from twentyone import InputError
from twentyone.assignment import cases, policy
from twentyone.assignment.config import load_assignment

STORED = ROOT / "tests" / "stored"


def test_the_schemas_are_those_of_the_types():
    generated = runpy.run_path(str(ROOT / "tools" / "schemas.py"))["schemas"]()
    published = {f.name: json.loads(f.read_text()) for f in (ROOT / "docs" / "schemas").iterdir()}
    assert published == generated, "Run tools/schemas.py"


def test_results_of_the_first_release_still_fit():
    whole = json.loads((STORED / "results-1.json").read_text())
    validate(whole, "results")
    for each in whole["submissions"]:
        validate(each, "result")
        with pytest.raises(ValidationError):
            validate({key: value for key, value in each.items() if key != "score"}, "result")


@pytest.mark.parametrize(
    ("kind", "text", "line", "words"),
    [
        ("case", "inputs: 1\npoints: -1", 2, "from 0"),
        ("case", "cases:\n- inputs: 1\n- name: b", 3, "Add 'inputs"),
        ("policy", "late:\n  percent_per_day: 101", 2, "0 to 100"),
        ("policy", "late:\n  max_percent: 5", 1, "Add 'percent_per_day"),
        ("policy", "late:\n  percent_per_day: 1\n  format: 1", 3, "unknown key"),
        ("policy", "generated_games: 2.5", 1, "whole number"),
        ("policy", "scoring: best", 1, "rules or cases"),
        ("policy", "waive: everything", 1, "key: value"),
        ("policy", "format: 1\nseed: 1", 2, "--private"),
        ("private", "overrides:\n  a:\n    score: x\n    reason: y", 3, "number"),
        ("private", "extensions:\n  a:\n    untill: 2030-01-01", 3, "Use 'until'"),
    ],
)
def test_the_schema_and_the_reader_refuse_alike(tmp_path, kind, text, line, words):
    with pytest.raises(ValidationError):
        validate(yaml.safe_load(text), kind)
    load = {
        "case": lambda path: cases.load_cases([path]),
        "policy": lambda path: policy.load_policy(path, load_assignment(ROOT / "reference")),
        "private": policy.load_private,
    }[kind]
    with pytest.raises(InputError, match=f"f.yaml:{line}: .*{words}"):
        load(write(tmp_path, {"f.yaml": text}) / "f.yaml")


@pytest.mark.parametrize(
    "file", [*(ROOT / "cases").iterdir(), *STORED.glob("*.yaml")], ids=lambda f: f.name
)
def test_our_own_files_fit_their_schemas(file):
    kind = file.name.partition("-")[0]
    validate(yaml.safe_load(file.read_text()), kind if kind in ("policy", "private") else "case")


def test_format_1_opens_whole():
    first, second = cases.load_cases([STORED / "cases-1.yaml"])
    assert (first.inputs, first.points, second.name, second.hidden) == (
        ("2", "010", "4"),
        2.5,
        "cases-1-2",
        True,
    )
    chosen = policy.load_policy(STORED / "policy-1.yaml", load_assignment(ROOT / "reference"))
    assert chosen._replace(late=None)[:7] == (
        {"spacing": 2},
        "rules",
        "ignore",
        (("a ACE", "an ACE"),),
        {"wrong-case": "The slides had it."},
        None,
        2,
    )
    assert (chosen.late.due.isoformat(), *chosen.late[1:]) == (
        "2027-03-01T23:59:59-05:00",
        10,
        50,
        5,
    )
    private = policy.load_private(STORED / "private-1.yaml")
    assert (private.seed, private.overrides, private.entries) == (
        "0123",
        {"12": (80, "Regraded.")},
        {"13": "src/Final.java"},
    )
    assert private.extensions["11"].reason == "Away."


def test_every_finding_code_in_the_examples_is_in_the_manual():
    page = (ROOT / "docs" / "findings.md").read_text()
    for file in ROOT.glob("submissions/*/expect.yaml"):
        for finding in yaml.safe_load(file.read_text())["findings"]:
            assert f"`{finding['code']}`" in page


def test_the_manuals_links_lead_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), (page.name, target)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("2027-02-05", "2027-02-05T23:59:59"),
        ("2027-02-05 UTC", "2027-02-05T23:59:59+00:00"),
        ("2027-02-05 -05:00", "2027-02-05T23:59:59-05:00"),
        ("2027-02-05T17:00:00-0500", "2027-02-05T17:00:00-05:00"),
    ],
)
def test_a_deadline_means_what_it_says(tmp_path, written, meant):
    (tmp_path / "p.yaml").write_text(f"late:\n  due: {written}\n  percent_per_day: 5")
    chosen = policy.load_policy(tmp_path / "p.yaml", load_assignment(ROOT / "reference"))
    assert chosen.late.due.isoformat() == meant
