"""Uploads that were once misgraded, as `grade` records them and as `--cold` plays them."""

import pytest

from support import FAULTS, write
from twentyone import Options, check, grade_class

GRADES = FAULTS / "grades"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """By folder. The class is a folder of links, as an instructor may gather one."""
    folder = tmp_path_factory.mktemp("course")
    java = (GRADES / "saved-as-txt" / "BlackJack.java.txt").read_text()
    write(folder, {"class/unused-java-import/BlackJack.java": "import javafx.scene.*;\n" + java})
    for name in ("scanner-as-iterator", "wildcard-imports", "main-not-static", "lookup-table"):
        (folder / "class" / name).symlink_to(GRADES / name)
    _, results = grade_class(folder / "class", folder / "out", Options(seed="s"), jobs=1)
    return {result["id"]: result for result in results}


@pytest.mark.parametrize(
    ("name", "notes"),
    [
        ("scanner-as-iterator", ["several-files"]),
        ("wildcard-imports", []),
        ("main-not-static", ["unusual-main"]),
        ("unused-java-import", ["unused-import"]),
    ],
)
def test_java_that_works_at_home_is_recorded_as_100(graded, name, notes):
    result = graded[name]
    assert (result["score"], [note["code"] for note in result["notes"]]) == (100, notes)


def test_a_lookup_table_is_recorded_low_and_needs_a_look(graded):
    result = graded["lookup-table"]
    assert result["score"] <= 25
    assert "published-games-only" in [note["code"] for note in result["review"]]


@pytest.mark.parametrize("name", ["namespace-package", "scanner-as-iterator"])
def test_cold_runs_pass_too(name):
    assert check(GRADES / name, Options(cold=True, case=["sample", "tie"]))["score"] == 100
