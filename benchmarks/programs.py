"""Writes one student's program: a style, its faults, and names and layout of its own."""

import random
import re
from pathlib import Path
from typing import NamedTuple

from benchmarks.faults import FAMILIES, inject

LANGUAGES = ("python", "java")
STYLES = ("loops", "functions")
ENTRIES = {"python": "blackjack.py", "java": "Blackjack.java"}

NAMES = {
    "rng": "rng rand generator p1 deck my_random",
    "game": "game game_number game_num round_number game_count current_game",
    "wins": "wins player_wins won num_wins win_count user_wins",
    "losses": "losses dealer_wins lost num_losses loss_count house_wins",
    "ties": "ties tie_games tied num_ties draws pushes",
    "hand": "hand player_hand total my_hand hand_value points",
    "dealer": "dealer dealer_hand house dealer_total dealer_value",
    "card": "card new_card drawn my_card card_number",
    "value": "value worth card_value amount",
    "name": "name label card_name face",
    "choice": "choice option selection user_input pick answer",
    "over": "over done finished game_over ended",
    "played": "played games total_games games_played",
    "percent": "percent percentage rate win_rate pct",
    "playing": "playing running keep_going active",
    "keyboard": "keyboard scanner scnr in sc",
    "faces": "faces names card_names labels",
    "deal": "deal hit draw_card get_card",
    "ask": "ask menu show_menu get_option",
    "play": "play play_game run_game one_round",
}
STRING_OR_WORD = re.compile(r'"(?:\\.|[^"\\])*"|\w+')


class Submission(NamedTuple):
    folder: Path
    language: str
    faults: list[str]

    def should_pass(self, ignoring_whitespace: bool = False) -> bool:
        forgiven = FAMILIES["spacing"].forms if ignoring_whitespace else {}
        return all(fault in forgiven for fault in self.faults)


def compose(language: str, style: str, faults: list[str], chance: random.Random) -> str:
    source = (Path(__file__).parent / "styles" / f"{language}-{style}.txt").read_text("utf-8")
    source = inject(source, language, faults)
    names = {old: chance.choice(choices.split()) for old, choices in NAMES.items()}
    if language == "java":
        names = {old: re.sub("_(.)", lambda m: m[1].upper(), new) for old, new in names.items()}
        source = re.sub(r" \+= 1;", chance.choice((" += 1;", "++;")), source)
    source = STRING_OR_WORD.sub(lambda m: names.get(m[0], m[0]), source)
    return source.replace("    ", chance.choice(("    ", "    ", "  ", "\t")))


def save(submission: Submission, source: str) -> Submission:
    submission.folder.mkdir(parents=True)
    (submission.folder / ENTRIES[submission.language]).write_text(source, "utf-8")
    return submission


def specimen(folder: Path, language: str, faults: list[str]) -> Submission:
    """Always the same program, so that two of them differ only by their faults."""
    source = compose(language, STYLES[0], faults, random.Random(0))
    return save(Submission(folder, language, faults), source)
