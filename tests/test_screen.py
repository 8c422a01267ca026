"""What a student sees on a real terminal of 80 columns and 24 rows."""

import re

import pytest

from stages_support import after
from support import FAULTS, REFERENCE, SUBMISSIONS, edited, twentyone, write
from terminal_support import on_terminal, watching

JARGON = r"--draws|sandbox|landlock|bubblewrap|BROKEN|[Rr]eplay|random-order|result-wrong|-error"
NEXT_PARTS = [
    *("the start of a game", "the first card", "the menu", "option 1, another card"),
    *("back to the menu", "option 4, exit", "the cards that have names", "reaching 21"),
    *("going over 21", "option 2, hold", "who wins after a hold", "the next game"),
    *("option 3, statistics", "the percentage of wins", "any other number"),
]


def whole_screen(*arguments, **options):
    terminal = on_terminal("check", *arguments, **options)
    assert not terminal.has_scrolled, terminal.rows
    assert not re.search(JARGON, terminal.words), terminal.rows
    return terminal


def save(terminal, folder, files):
    write(folder, files)
    terminal.until("Checking...").until("Ctrl-C stops.")
    assert terminal.rows[0].startswith(next(iter(files))), terminal.rows  # Its top is in sight.
    assert not re.search(JARGON, terminal.words), terminal.rows
    return terminal.words


@pytest.mark.parametrize(
    ("language", "stops"), [("python", (3, 5, 7, 8, 10, 11, 13)), ("java", (1, 2, 4, 14))]
)
def test_the_screen_leads_from_an_empty_file_to_full_marks(tmp_path, language, stops):
    with watching(cwd=write(tmp_path, after(0, language))) as terminal:
        assert "nothing written yet" in terminal.words and "init starter" in terminal.words
        assert f"Write this next: {NEXT_PARTS[0]}" in terminal.words
        scores = []
        for done in stops:
            words = save(terminal, tmp_path, after(done, language))
            assert f"Write this next: {NEXT_PARTS[done]}" in words
            assert f"{done} of 15 parts written" in words and "No mistake was found" in words
            assert "Your last save added:" in words and "broke" not in words
            scores.append(int(re.search(r"not finished, (\d+)/100", words)[1]))
        assert scores == sorted(scores) and scores[0] > 0
        assert "passed, 100/100" in save(terminal, tmp_path, after(15, language))


def test_one_of_five_mistakes_is_shown_and_the_rest_is_a_flag_away():
    folder = SUBMISSIONS / "python-five-faults"
    terminal = whole_screen(cwd=folder)
    assert terminal.status == 1 and "11 of 16 requirements met" in terminal.words
    assert "Fix this first (7 points)" in terminal.words and "type: 1 1 1 1 1" in terminal.words
    assert "4 more mistakes" in terminal.words and "percentage" not in terminal.words
    everything = on_terminal("check", "--all", cwd=folder, size=(200, 100))
    assert everything.words.split()[2:-1] == twentyone("check", cwd=folder).stdout.split()
    assert "percentage" in everything.words and "Rubric" in everything.words


@pytest.mark.parametrize("size", [(24, 80), (24, 50), (18, 80)])
def test_long_lines_and_control_characters_stay_on_the_screen(tmp_path, size):
    shout = '"START \\x1b[2J\\x1b]0;title\\a" + "GAME " * 60 + "#1"'
    source = edited(after(2)["blackjack.py"], ('"START GAME #1\\n"', f"{shout}  # {'long ' * 60}"))
    terminal = whole_screen(cwd=write(tmp_path, {"blackjack.py": source}), size=size)
    assert terminal.rows[0] == "$ twentyone" and "Fix this" in terminal.words
    assert terminal.screen.title == ""


def test_chosen_inputs_get_no_score(tmp_path):
    write(tmp_path, {"blackjack.py": REFERENCE})
    piped = twentyone("check", "--input=1 4", cwd=tmp_path).stdout
    for words in (whole_screen("--input=1 4", cwd=tmp_path).words, piped):
        assert "right for these inputs" in words and not re.search("passed|100", words)


def test_watch_says_what_each_save_broke_or_fixed(tmp_path):
    name = "blackjack.py"
    with watching(cwd=write(tmp_path, {name: REFERENCE})) as terminal:
        assert "Every test passes." in terminal.words
        slip = edited(REFERENCE, ("Dealer wins!", "Dealer Wins!"))
        assert 'save broke: You print "Dealer Wins!"' in save(terminal, tmp_path, {name: slip})
        words = save(terminal, tmp_path, {name: f"{slip}\n# a comment\n"})
        assert "fixed nothing and broke nothing" in words
        words = save(terminal, tmp_path, {name: f"{slip}\nif True\n"})
        assert "save broke:" in words and "save fixed:" not in words
        words = save(terminal, tmp_path, {name: REFERENCE})
        assert "save fixed:" in words and "Wins" not in words and "100/100" in words


@pytest.mark.parametrize("name", ["stage-02-card", "stage-06-hold"])
def test_the_next_part_is_whole(name):
    terminal = whole_screen(cwd=FAULTS / "beginners" / name)
    assert "Write this next" in terminal.words and "..." not in terminal.words
