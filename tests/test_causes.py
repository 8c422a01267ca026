"""Programs whose output misleads: each mistake is still found once, at the line to edit."""

import functools
import json

import pytest

from support import FAULTS, ROOT, twentyone
from twentyone import Options, check

CAUSES = FAULTS / "causes"

# The score, then each finding's rule and the lines on which a person could mend it.
EXPECTED = {
    "line-at-symptom": (80, [("cards", range(14, 16)), ("percentage", [62])]),
    "line-at-menu": (95, [("invalid-input", range(66, 68))]),
    "line-in-multiline-print": (95, [("percentage", [64])]),
    "stale-choice-cascade": (95, [("higher-hand", range(53, 56))]),
    "invalid-restarts-hand-cascade": (95, [("invalid-input", range(67, 75))]),
    "invalid-input-wrong-rule": (95, [("invalid-input", [67])]),
    "missing-branch-costs-spacing": (95, [("higher-hand", range(46, 58))]),
    "unannounced-card-false-draw": (85, [("cards", range(15, 19))]),
    "unshown-21-false-too-early": (85, [("cards", [13]), ("cards", [14, 15])]),
    "ace-read-as-ce": (96, [("wording", [14])]),
    "extra-line-read-as-card": (96, [("wording", [14]), ("wording", [15, 16])]),
    "stray-line-costs-15": (96, [("wording", [15, 16])]),
    "stats-deal-hides-count": (
        85,
        [("invalid-input", [66, 69]), ("statistics", [58])],
    ),
    "percentage-credited-behind-zero-counts": (
        85,
        [("percentage", [59, 64]), ("statistics", [37, 49])],
    ),
    "prompt-blamed": (96, [("spacing", [32])]),
    "unrelated-slips-called-same-mistake": (
        96,
        [("wording", [line]) for line in (23, 27, 40, 54, 62)],
    ),
}


@functools.cache
def result_of(name):
    return check(CAUSES / name, show_hidden=True)


def lines_with(name, text):
    lines = (CAUSES / name / "blackjack.py").read_text().split("\n")
    return [number for number, line in enumerate(lines, 1) if text in line]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_mistake_is_found_once_at_its_line(name):
    result, (score, mistakes) = result_of(name), EXPECTED[name]
    found = sorted((finding["rule"], finding["line"]) for finding in result["findings"])
    assert [rule for rule, _ in found] == [rule for rule, _ in mistakes]
    assert [
        line for (_, line), (_, lines) in zip(found, mistakes, strict=True) if line not in lines
    ] == []
    assert result["score"] == score == 100 - sum(each["points"] for each in result["findings"])
    details = "".join(finding["detail"] for finding in result["findings"])
    # Only there is one slip made twice: both 3 and an invalid input deal a card.
    assert ("same mistake" in details) == (name == "stats-deal-hides-count")
    assert "blackjack.py:14" not in details


def test_the_evidence_is_in_the_programs_own_variables_and_conditions():
    result = result_of("missing-branch-costs-spacing")
    (finding,) = result["findings"]
    assert "hand is 20" in finding["detail"]
    assert "none of these conditions is true" in finding["detail"]
    assert [line["text"].strip() for line in finding["source"]] == [
        "if dealer > 21:",
        "elif hand == dealer:",
        "elif dealer > hand:",
    ]
    assert (finding["proof"], result["complete"]) == ("mended", True)


def test_a_transcript_marks_only_its_own_mistake():
    marked = {
        finding["line"]: {
            row["actual"] for row in finding["transcript"] if row["kind"] == "changed"
        }
        for finding in result_of("unrelated-slips-called-same-mistake")["findings"]
    }
    assert marked[27] == {"2. Stay"}
    assert marked[54] == {"Dealer won!"}
    assert marked[62] == {"Ties: 0"}


def test_a_slip_is_listed_at_each_copy_and_proven_by_mending_them_all():
    result = result_of("second-site-unlisted")
    (finding,) = result["findings"]
    lines = [finding["line"], *(place["line"] for place in finding["also"])]
    assert sorted(lines) == lines_with("second-site-unlisted", "Your card is a")
    assert (finding["proof"], result["complete"]) == ("mended", True)
    assert finding["mend"].count('}!")') == 2


def test_reading_every_choice_at_once_is_one_mistake():
    result = result_of("one-line-reader")
    (finding,) = result["findings"]
    assert abs(finding["line"] - lines_with("one-line-reader", "input()")[0]) <= 1
    assert result["score"] >= 80


def test_a_rule_that_was_never_written_is_not_earned():
    earned = {
        each["rule"]: each["earned"] for each in result_of("unwritten-rule-credited")["rubric"]
    }
    assert (earned["blackjack"], earned["bust"]) == (0, 0)


def test_a_crash_in_the_headline_is_in_a_finding_too():
    result = result_of("crashed-but-no-crash-finding")
    assert result["verdict"] == "crash"
    (finding,) = result["findings"]
    assert finding["rule"] == "higher-hand"
    assert "crashes with ZeroDivisionError" in finding["detail"]


def test_a_slip_of_spacing_hides_no_note():
    notes = result_of("spacing-hides-notes")["notes"]
    assert sorted(note["code"] for note in notes) == ["advisory", "exit-status"]


def test_the_mistake_is_the_same_for_any_secret_seed():
    for seed in ("one", "two"):
        result = check(CAUSES / "unannounced-card-false-draw", Options(seed=seed))
        assert ([each["rule"] for each in result["findings"]], result["score"]) == (["cards"], 85)


def test_the_edit_goes_to_the_instructor_alone(tmp_path):
    upload = tmp_path / "class" / "one" / "blackjack.py"
    upload.parent.mkdir(parents=True)
    upload.write_bytes((CAUSES / "invalid-input-wrong-rule" / "blackjack.py").read_bytes())
    twentyone("grade", tmp_path / "class", "--out", tmp_path / "out")
    (result,) = json.loads((tmp_path / "out" / "results.json").read_text())["submissions"]
    assert "\n-            game -= 1" in result["findings"][0]["mend"]
    pages = [page.read_text() for page in (tmp_path / "out" / "feedback").rglob("*.*")]
    shown = twentyone("check", upload, "--format", "json").stdout
    assert json.loads(shown)["findings"][0]["proof"] == "mended"
    assert pages
    assert not any("@@" in text for text in (*pages, shown))


def test_a_java_edit_that_moves_a_statement_leaves_no_blank_lines():
    result = check(ROOT / "submissions" / "java-draws-after-bust", show_hidden=True)
    (finding,) = result["findings"]
    changed = [line for line in finding["mend"].splitlines()[2:] if line[0] in "+-"]
    assert changed == [f"{sign}            int dealerHand = rng.nextInt(11) + 16;" for sign in "-+"]
    assert finding["line"] == 57
