"""The published schemas are true, and files in every stored format still open whole."""

import json
import re
import typing

import pytest
import yaml

from support import ROOT, validate
from twentyone import result
from twentyone.assignment import cases, policy
from twentyone.assignment.config import load_assignment

STORED = ROOT / "tests" / "stored"


def schema(name):
    return json.loads((ROOT / "docs" / "schemas" / f"{name}.schema.json").read_text())


def test_the_schemas_list_exactly_the_fields_that_are_written():
    whole = schema("results")
    shapes = schema("result")["$defs"] | whole["$defs"] | {"Result": schema("result")}
    for name, shape in shapes.items():
        if "properties" in shape:
            fields = set(typing.get_type_hints(getattr(result, name)))
            inherited = set(shapes["Result"]["properties"]) if name == "ClassResult" else set()
            assert set(shape["properties"]) == set(shape["required"]) == fields - inherited, name
    assert set(whole["properties"]) == {*typing.get_type_hints(result.ClassSummary), "submissions"}


def test_the_schemas_list_exactly_the_keys_that_are_read():
    assert set(schema("case")["$defs"]["case"]["properties"]) == {*cases.KEYS, "format"}
    assert set(schema("policy")["properties"]) == {*policy.POLICY_KEYS, "format"}
    assert set(schema("private")["properties"]) == {*policy.PRIVATE_KEYS, "format"}


@pytest.mark.parametrize(
    "file", [*(ROOT / "cases").iterdir(), *STORED.iterdir()], ids=lambda f: f.name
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
    assert chosen._replace(late=None) == (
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
