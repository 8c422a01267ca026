import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from support import ROOT, SUBMISSIONS, check_json, twentyone, write
from twentyone import InputError, Options
from twentyone.assignment.cases import load_cases
from twentyone.assignment.coverage import audit
from twentyone.assignment.plan import load_plan
from twentyone.model import Limits

TEXT = (
    "name: tie\ndescription: Caf\u00e9.\ninputs: [010, no, "
    "1:30, +1, ~, '']\npoints: 2\nhidden: yes\n"
)
BOMB = "a: &a [1,1,1,1,1,1,1,1,1]\n" + "".join(
    f"{new}: &{new} [{','.join([f'*{old}'] * 9)}]\n"
    for old, new in zip("abcdefgh", "bcdefghi", strict=True)
)


def load(folder, content):
    return load_cases([write(folder, {"case.yaml": content}) / "case.yaml"])


def test_the_bundled_cases_reach_every_situation_and_stay_short():
    plan = load_plan(Options())
    found = audit(plan)["python"]
    assert (found.gaps, found.untested_rules, found.partly_advisory) == ([], [], [])
    assert plan.assignment.limits == Limits()
    assert 20 <= len(plan.cases) <= 30
    assert all(len(case.inputs) < 100 and case.description for case in plan.cases)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_loads_as_typed_however_it_was_saved(tmp_path, encoding, newline):
    (case,) = load(tmp_path, TEXT.replace("\n", newline).encode(encoding))
    assert case[:5] == ("tie", ("010", "no", "1:30", "+1", "~", ""), "Caf\u00e9.", 2, True)


@pytest.mark.parametrize(
    "inputs", ["1 2 4", "[1, 2, 4]", "1, 2, 4", "\n- 1\n- 2\n- 4", "|\n 1\n 2\n 4"]
)
def test_ways_to_list_inputs(tmp_path, inputs):
    (case,) = load(tmp_path, f"inputs: {inputs}")
    assert (case.name, case.inputs) == ("case", ("1", "2", "4"))


@pytest.mark.parametrize(
    ("content", "line", "words"),
    [
        ("inputs: 1\ninputs: 2", 2, "Remove one"),
        ("name: a\ninptus: 1", 2, "Use 'inputs'"),
        ("name: a", 1, "Add 'inputs"),
        ("", 1, "empty"),
        ("# nothing\n", 1, "empty"),
        ("cases: []", 1, "empty"),
        ("inputs:", 1, "no value"),
        (f"inputs:\n- 1\n- {'9' * 5000}", 3, "too long"),
        ('inputs: ["a\\nb"]', 1, "line break"),
        ("inputs: " + "1 " * 6000, 1, "Split the case"),
        (BOMB, 5, "aliases"),
        ("inputs: &a [*a]", 1, "alias"),
        ("inputs: " + "[" * 50_000, 1, "nest"),
        ("inputs: [[1]]", 1, "quotes"),
        ("inputs: 1\npoints: lots", 2, "number"),
        ("inputs: 1\nhidden: maybe", 2, "true or false"),
        ("inputs: 1\n\tname: a", 2, "spaces"),
        ("inputs: 1\n---\ninputs: 2", 3, "second document"),
        ("inputs: !!python/object:os.system x", 1, "tags"),
        ("cases:\n- {name: a, inputs: 1}\n- {name: a, inputs: 2}", 3, "Rename"),
        ("format: 2\ninputs: 1", 1, "Upgrade"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_its_line_and_a_remedy(tmp_path, content, line, words):
    with pytest.raises(InputError) as refusal:
        load(tmp_path, content)
    assert f"case.yaml:{line}: " in str(refusal.value)
    assert words in str(refusal.value)


def test_a_bad_file_gives_exit_2_without_a_traceback(tmp_path):
    write(tmp_path, {"case.yaml": "inptus: 1"})
    done = twentyone("check", SUBMISSIONS / "python-correct-functions", "--cases", tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.count("\n") == 1


YAML_PIECES = st.sampled_from(
    [
        b"inputs:",
        b"cases:",
        b"name:",
        b"points:",
        b"- ",
        b"\n",
        b"  ",
        b"[",
        b"]",
        b"{",
        b"}",
        b"&a ",
        b"*a",
        b"? ",
        b'"\\ud800"',
        b"1",
    ]
)


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.one_of(YAML_PIECES, st.binary(max_size=6)), max_size=14).map(b"".join))
def test_any_bytes_load_or_are_refused_by_name(tmp_path, content):
    try:
        assert all(
            isinstance(text, str) for case in load(tmp_path, content) for text in case.inputs
        )
    except InputError as refusal:
        assert "case.yaml" in str(refusal)


def test_list_and_show():
    assert "percentage-rounds-up" in twentyone("cases", "list").stdout
    shown = twentyone("cases", "show", "tie").stdout
    assert "Choose an option: 2\n\nDealer's hand: 19\nYour hand is: 19\n\nIt's a tie!" in shown
    assert "Use 'tie'" in twentyone("cases", "show", "tei").stderr


def test_audit_gives_an_input_for_each_gap():
    said = twentyone("cases", "audit", ROOT / "cases" / "01-sample.yaml").stdout
    assert ["higher-hand", *"11112"] in [line.split() for line in said.splitlines()]


def test_generated_cases_are_repeatable_hidden_and_reach_everything(tmp_path):
    for name in ("a.yaml", "b.yaml"):
        twentyone("cases", "generate", "--seed", "s", "--hidden", "--output", tmp_path / name)
    assert (tmp_path / "a.yaml").read_text() == (tmp_path / "b.yaml").read_text()
    plan = load_plan(Options(cases=[tmp_path / "a.yaml"]))
    assert [each.gaps for each in audit(plan).values()] == [[], []]
    assert all(case.hidden and len(case.inputs) < 100 for case in plan.cases)
    result = check_json(SUBMISSIONS / "python-correct-modules", "--cases", tmp_path / "a.yaml")
    assert result["verdict"] == "pass"
    assert twentyone("cases", "generate", "--output", tmp_path / "a.yaml").returncode == 2
