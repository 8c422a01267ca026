"""What is not written yet is told from what is wrong, and what works is credited."""

import pytest

from stages_support import after
from support import FAULTS, check_edited, edited, twentyone, validate, write
from twentyone import Options, check
from twentyone.report.text.terminal import format_result, mistakes_in


def unwritten(result):
    return [part["title"] for part in result["parts"] if not part["written"]]


@pytest.mark.parametrize(
    ("stage", "earned", "next_part"),
    [
        ("01-banner", {"wording"}, "the first card"),
        ("02-card", {"wording", "spacing", "random-order"}, "the menu"),
        ("03-menu", {"wording", "spacing", "random-order", "menu"}, "option 1, another card"),
        ("04-hits", {"wording", "spacing", "random-order", "menu", "exit"}, "the cards that have"),
        ("06-hold", None, "option 3, statistics"),
    ],
)
def test_correct_early_work_has_no_mistake(stage, earned, next_part):
    result = check(FAULTS / "beginners" / f"stage-{stage}")
    validate(result, "result")
    assert result["verdict"] == "wrong-output" and mistakes_in(result) == []
    assert unwritten(result)[0].startswith(next_part)
    held = {entry["rule"] for entry in result["rubric"] if entry["earned"]}
    assert held == earned if earned else result["score"] == 80
    report = format_result(result)
    assert "not finished" in report and f"Write this next: {next_part}" in report
    assert "BROKEN" not in report and "mistake" not in report


def test_a_slip_in_early_work_is_a_mistake_and_loses_its_rule(tmp_path):
    source = edited(after(2)["blackjack.py"], ("Your hand", "your hand"))
    result = check(write(tmp_path, {"blackjack.py": source}))
    assert [finding["code"] for finding in mistakes_in(result)] == ["wrong-case"]
    assert (result["score"], unwritten(result)[0]) == (14, "the menu")


def test_a_card_that_is_not_drawn_earns_nothing_for_drawing(tmp_path):
    source = r'print("START GAME #1\n\nYour card is a 5!\nYour hand is: 5\n")'
    assert check(write(tmp_path, {"blackjack.py": source}))["score"] <= 8


@pytest.mark.parametrize(
    "replacement",
    [
        ("hand == 21", "hand == 99"),  # The message is there, but no run gets to it.
        ("BLACKJACK! You win!", "Twenty-one, well done"),
        ('__name__ == "__main__"', "False"),
    ],
)
def test_a_part_that_is_written_and_wrong_is_a_mistake(tmp_path, replacement):
    result = check_edited(tmp_path, replacement)
    assert result["parts"] == [] and mistakes_in(result) == result["findings"] != []


def test_an_option_that_is_written_but_never_chosen_is_a_mistake(tmp_path):
    source = edited(after(6)["blackjack.py"], ("int(input(", "(input("))
    result = check(write(tmp_path, {"blackjack.py": source}))
    assert mistakes_in(result) and unwritten(result)[0] == "the cards that have names"


def test_a_waiver_still_applies_to_an_unwritten_part(tmp_path):
    write(tmp_path, {"policy.yaml": "waive: {no-response: The handout was unclear.}"})
    result = check(write(tmp_path / "lab", after(14)), Options(policy=tmp_path / "policy.yaml"))
    assert (result["score"], unwritten(result)) == (100, ["any other number"])


def test_only_a_blank_start_gets_the_first_part(tmp_path):
    assert len(unwritten(check(write(tmp_path / "java", after(0, "java"))))) == 15
    assert check(FAULTS / "grades" / "another-lab")["parts"] == []
    assert check(write(tmp_path / "word", {"work.docx": "PK"}))["parts"] == []


def test_the_parts_follow_the_terms_game(tmp_path):
    settings = ["--set=target=25", "--set=dealer_low=19", "--set=text.tie=A draw!"]
    assert twentyone("init", "variant", tmp_path / "term", *settings).returncode == 0
    result = check(write(tmp_path / "lab", after(1)), Options(assignment=tmp_path / "term"))
    said = str(result["parts"])
    assert "reaching 25" in said and "from 19 to" in said and "A draw!" in said and "21" not in said
