"""Saved work is never stale, and the output folder never costs the instructor a file."""

import csv
import json
import shutil
import zipfile

import pytest

from support import REFERENCE as BLACKJACK
from support import ROOT, edited, twentyone, write
from twentyone import InputError, Options, grade_class
from twentyone.course.batch import regrade
from twentyone.course.batch.store import Store
from twentyone.pipeline import Assessment

TALLY = ROOT / "tests" / "assignments" / "tally"
REFERENCE = (TALLY / "tally.py").read_text()
SOLUTION = REFERENCE + "main()\n"
EXPORT = "Student,ID,SIS Login ID,Section,Tally (31)\n Points Possible,,,,10\nOne,1,a,A,\n"


def grade(folder, out="out", assignment=TALLY, source="class", **request):
    if not (folder / source).exists():
        write(folder, {"class/a.py": SOLUTION})
    options = Options(assignment=assignment)
    return grade_class(folder / source, folder / out, options, jobs=1, **request)


def score(folder, **request):
    return grade(folder, **request)[1][0]["score"]


@pytest.mark.parametrize("out", ["out", "lab"])
@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("far/tally.py", "+= number", "-= number"),
        ("far/words.py", "Total", "Sum"),
        ("far/prompt.txt", "Number", "Next"),
        ("given/extra.py", "0", "1"),
    ],
)
def test_a_change_outside_the_assignments_folder_is_noticed(tmp_path, name, old, new, out):
    prompt = f"open({str(tmp_path / 'far/prompt.txt')!r}).read()"
    files = {
        "lab/assignment.yaml": "title: Tally\nreference: ../far/tally.py\n"
        f"cases: {TALLY}/cases.yaml\nlanguages: {{python: {{provided: [../given/extra.py]}}}}",
        "far/tally.py": "import words\n"
        + edited(REFERENCE, ("Total", "{words.TOTAL}"), ('"Number: "', prompt)),
        "far/words.py": "TOTAL = 'Total'",
        "far/prompt.txt": "Number: ",
        "given/extra.py": "START = 0",
        "class/a.py": "import extra\n" + edited(SOLUTION, ("total = 0", "total = extra.START")),
    }
    write(tmp_path, files)
    assert score(tmp_path, assignment=tmp_path / "lab", out=out) == 100
    write(tmp_path, {name: edited(files[name], (old, new))})
    assert score(tmp_path, assignment=tmp_path / "lab", out=out) == 0


def test_a_change_to_rules_outside_the_folder_is_noticed(tmp_path):
    lab = shutil.copytree(TALLY, tmp_path / "lab")
    rules = (lab / "rules.py").rename(tmp_path / "rules.py")
    settings = edited((lab / "assignment.yaml").read_text(), ("rules.py", "../rules.py"))
    write(tmp_path, {"lab/assignment.yaml": settings})
    write(tmp_path, {"class/a.py": edited(SOLUTION, ("+= number", "+= abs(number)"))})
    command = ("grade", "class", "--out", "out", "--assignment", lab)
    assert "total-wrong" in twentyone(*command, cwd=tmp_path).stdout
    rules.write_text(edited(rules.read_text(), ("total-wrong", "sum-wrong")))
    assert "sum-wrong" in twentyone(*command, cwd=tmp_path).stdout


def test_a_changed_data_file_is_noticed(tmp_path):
    for start, histories in (("0", 1), ("0", 1), ("1", 2)):
        write(tmp_path, {"class/a/a.py": SOLUTION, "class/a/start.txt": start})
        grade(tmp_path)
        assert len(list((tmp_path / "out" / ".saved").glob("*.runs"))) == histories


@pytest.mark.parametrize(
    "saved",
    ["[1]", '{"score": 3}', '"text"', '[{"id": "a"}]', "[" * 10**5],
    ids=lambda saved: saved[:12],
)
def test_saved_work_of_the_wrong_shape_is_done_again(tmp_path, saved):
    grade(tmp_path)
    results = tmp_path / "out" / "results.json"
    before = results.read_bytes()
    for file in (tmp_path / "out" / ".saved").rglob("*"):
        if file.is_file():
            file.write_text(saved)
    grade(tmp_path)
    assert results.read_bytes() == before


def test_one_field_of_the_wrong_type_is_enough(tmp_path):
    grade(tmp_path)
    (file,) = (tmp_path / "out" / ".saved").glob("*.result")
    saved = Assessment(*json.loads(file.read_text()))
    file.write_text(json.dumps(saved._replace(statuses=dict.fromkeys(saved.statuses, "broken"))))
    assert score(tmp_path) == 0  # So the file is really used.
    file.write_text(json.dumps(saved._replace(statuses={"rule": 1})))
    assert score(tmp_path) == 10


def test_saved_runs_are_small_and_serve_a_regrade(tmp_path):
    grade(tmp_path)
    (file,) = (tmp_path / "out" / ".saved").glob("*.runs")
    runs = Store(tmp_path / "out").history(file.stem).runs
    assert file.stat().st_size < len(json.dumps(runs)) / 4 and "Total" in runs[0].output


@pytest.mark.parametrize(
    "name", ["gradebook.csv", "grades.csv", "report.html", "results.json", "feedback/a.html"]
)
def test_the_instructors_own_file_is_never_written_over(tmp_path, name):
    write(tmp_path, {name: "mine", "export.csv": EXPORT})
    with pytest.raises(InputError, match=f"{name.partition('/')[0]}.*into another folder"):
        grade(tmp_path, out=".", gradebook=tmp_path / "export.csv")
    assert (tmp_path / name).read_text() == "mine" and not (tmp_path / ".saved").exists()


def test_an_export_put_into_a_graded_folder_is_safe(tmp_path):
    write(tmp_path, {"export.csv": EXPORT})
    for _ in range(2):
        grade(tmp_path, out=".", gradebook=tmp_path / "export.csv")
    write(tmp_path, {"gradebook.csv": EXPORT})
    for export in ("export.csv", "gradebook.csv"):
        with pytest.raises(InputError, match=r"gradebook\.csv"):
            grade(tmp_path, out=".", gradebook=tmp_path / export)
    grade(tmp_path, out=".")
    assert (tmp_path / "gradebook.csv").read_text() == EXPORT


def test_a_graded_folder_opens_without_its_hidden_part(tmp_path):
    write(tmp_path, {"export.csv": EXPORT})
    grade(tmp_path, gradebook=tmp_path / "export.csv")
    shutil.rmtree(tmp_path / "out" / ".saved")
    assert score(tmp_path, gradebook=tmp_path / "export.csv") == 10


def test_what_is_left_shows_no_zero(tmp_path):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        archive.writestr("a/.work/tally.py", SOLUTION)
        archive.writestr("b/tally.py", SOLUTION)
    _, (left, _) = grade(tmp_path, source="class.zip")
    assert (left["verdict"], left["review"][0]["code"]) == ("no-program", "skipped-work")
    rows = csv.DictReader((tmp_path / "out" / "grades.csv").read_text("utf-8-sig").splitlines())
    assert [row["score"] for row in rows] == ["", "10"]
    page = (tmp_path / "out" / left["feedback"]).read_text()
    assert "not a zero" in page and ".work/tally.py" in page
    assert "0/10" not in page and "10 points" not in page


def test_a_replaced_seed_is_kept_and_the_warning_leads_back_to_it(tmp_path):
    def graded_again(*flags):
        done = twentyone("regrade", "out", *flags, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        (result,) = json.loads((tmp_path / "out/results.json").read_text())["submissions"]
        return done.stdout, [case["inputs"] for case in result["cases"]]

    write(tmp_path, {"class/a.py": BLACKJACK, "one.yaml": "inputs: 4"})
    options = Options(cases=[tmp_path / "one.yaml"])
    _, (first,) = grade_class(tmp_path / "class", tmp_path / "out", options, jobs=1)
    games = [case["inputs"] for case in first["cases"]]
    seed = (tmp_path / "out/seed.txt").read_text()
    twentyone("init", "policy", cwd=tmp_path)
    said, other_games = graded_again("--policy=policy.yaml", "--private=private.yaml")
    assert "WARNING: The seed in private.yaml replaced" in said and "earlier-seeds.txt" in said
    assert other_games != games and seed.strip() not in said
    assert (tmp_path / "out/earlier-seeds.txt").read_text() == seed
    new_seed = (tmp_path / "out/seed.txt").read_text()
    assert new_seed.strip() in (tmp_path / "private.yaml").read_text()

    write(tmp_path, {"private.yaml": f"seed: {seed}"})
    assert graded_again()[1] == games
    assert (tmp_path / "out/earlier-seeds.txt").read_text() == seed + new_seed
    assert "WARNING" not in graded_again()[0]


def test_an_interrupted_grading_leaves_the_seed_as_it_was(tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    grade(tmp_path)
    seed = (tmp_path / "out/seed.txt").read_text()
    with pytest.raises(KeyboardInterrupt):
        regrade(tmp_path / "out", {"seed": "other"}, interrupt)
    assert (tmp_path / "out/seed.txt").read_text() == seed
    (warning,) = regrade(tmp_path / "out", {"seed": "other"}).summary["warnings"]
    assert warning.startswith("--seed replaced")


def test_no_submission_is_lost_when_new_workers_take_over(tmp_path, monkeypatch):
    monkeypatch.setattr("twentyone.course.batch.pool.MOST_PER_WORKER", 2)
    wrong = edited(SOLUTION, ("+= number", "-= number"))
    sources = dict(zip("abcde", [SOLUTION, wrong, wrong, SOLUTION, SOLUTION], strict=True))
    write(tmp_path / "class", {f"{name}.py": source for name, source in sources.items()})
    passed = {each["id"]: each["verdict"] == "pass" for each in grade(tmp_path)[1]}
    assert passed == {name: source == SOLUTION for name, source in sources.items()}
