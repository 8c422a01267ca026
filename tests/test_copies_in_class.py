"""The search for copies as `twentyone grade` gives it."""

import json
import shutil
import zipfile

import pytest

from copies_support import disguised, examples
from support import REFERENCE, twentyone, validate, write
from twentyone import check, grade_class
from twentyone.course.batch import comparing, rescore

ORIGINAL = examples()["python-correct-functions"]
MARKUP = "# </code><script>alert(1)</script> is only a comment\n"
CLASS = {
    "original_11_901_blackjack.py": ORIGINAL + MARKUP,
    "borrower_12_902_blackjack.py": disguised(ORIGINAL, "python") + MARKUP,
    "independent_13_903_blackjack.py": REFERENCE,
    "essay_14_904_essay.pdf": "%PDF",
}


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def saved(out):
    return json.loads((out / "results.json").read_text())


def pairs(summary):
    return [set(pair["ids"]) for pair in summary["similar"]]


@pytest.fixture(scope="module")
def spring(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    zipped(folder / "spring.zip", CLASS)
    done = twentyone("grade", "spring.zip", "--out", "spring", cwd=folder)
    assert done.returncode == 0, done.stderr
    return folder / "spring", done.stdout


@pytest.fixture
def fall(tmp_path):
    return write(tmp_path / "fall", {"heir/blackjack.py": REFERENCE})


def test_a_copy_is_in_the_summary_the_json_and_the_pages_and_costs_nothing(spring):
    out, printed = spring
    results = saved(out)
    validate(results, "results")
    assert pairs(results) == [{"11", "12"}]
    assert [each["score"] for each in results["submissions"]] == [100, 100, 100, 0]
    assert "Possible copies" in printed and "1 pair flagged, in 1 group, among 3" in printed
    assert 'href="copies.html"' in (out / "report.html").read_text()
    page = (out / "copies.html").read_text()
    assert "<mark>" in page and "&lt;script&gt;alert(1)" in page and "<script" not in page


def test_nothing_that_a_student_gets_tells_of_it(spring):
    out, _ = spring
    texts = [page.read_text() for page in (out / "feedback").iterdir()]
    with zipfile.ZipFile(out / "feedback-for-canvas.zip") as upload:
        texts += [upload.read(name).decode() for name in upload.namelist()]
    assert len(texts) > len(CLASS)
    for text in texts:
        assert not any(word in text.lower() for word in ("copies", "similar", "nearly the same"))
        assert not ("borrower" in text.lower() and "original" in text.lower())


def test_previous_takes_an_output_folder_a_download_and_one_program(spring, fall, tmp_path):
    out, _ = spring
    write(tmp_path, {"posted.py": REFERENCE, "essays/one/essay.txt": "No program."})
    earlier = [out, out.with_suffix(".zip"), "posted.py", "essays"]
    flags = [f"--previous={each}" for each in earlier]
    done = twentyone("grade", fall, "--out=graded", *flags, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    expected = [["heir", other] for other in ("spring/13", "spring.zip/13", "previous/posted.py")]
    assert [pair["ids"] for pair in saved(tmp_path / "graded")["similar"]] == expected
    assert 'WARNING: Nothing in --previous "essays"' in done.stdout

    assert twentyone("regrade", "graded", cwd=tmp_path).returncode == 0
    assert [pair["ids"] for pair in saved(tmp_path / "graded")["similar"]] == expected
    assert [pair["ids"] for pair in rescore(tmp_path / "graded").summary["similar"]] == expected
    done = twentyone("grade", fall, "--out=graded", cwd=tmp_path)
    assert "had --previous" in done.stdout and saved(tmp_path / "graded")["similar"] == []


@pytest.mark.parametrize(
    ("previous", "words"),
    [
        ("missing", "no such file"),
        ("fall", "match themselves"),
        (".", "match themselves"),
        ("fall/heir", "graded as a student"),
        ("bare", "that term's download instead"),
    ],
)
def test_a_bad_previous_is_refused_before_any_grading(spring, fall, tmp_path, previous, words):
    shutil.copytree(spring[0], tmp_path / "bare", ignore=shutil.ignore_patterns(".saved"))
    done = twentyone("grade", "fall", "--out=graded", "--previous", previous, cwd=tmp_path)
    assert done.returncode == 2 and words in done.stderr
    assert not (tmp_path / "graded").exists()


def test_a_program_that_was_withdrawn_is_no_longer_compared(spring, tmp_path):
    out = shutil.copytree(spring[0], tmp_path / "graded")
    files = {name: text for name, text in CLASS.items() if "_12_" not in name}
    source = zipped(tmp_path / "later.zip", files | {"borrower_12_905_essay.pdf": "%PDF"})
    summary, _ = grade_class(source, out)
    assert (summary["similar"], summary["copies"]["compared"]) == ([], 2)
    assert "borrower" not in (out / "copies.html").read_text().lower()


def test_a_fault_in_the_comparison_is_a_warning_and_leaves_the_grades(fall, tmp_path, monkeypatch):
    monkeypatch.setattr(comparing, "compare", lambda *_: 1 / 0)
    summary, (result,) = grade_class(fall, tmp_path / "graded")
    assert result["score"] == 100 and "search for copies failed" in summary["warnings"][0]


def test_only_an_instructors_check_has_the_flags(fall):
    assert check(fall / "heir")["review"] == []
    assert [note["code"] for note in check(fall / "heir", show_hidden=True)["review"]] == [
        "near-copy"
    ]
