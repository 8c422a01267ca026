"""Writes one student's program: a sketch in their language, with names and layout of its own."""

import random
import re
from pathlib import Path
from typing import NamedTuple

from benchmarks.faults import EDITS, SPACING
from benchmarks.languages import in_java, in_python
from benchmarks.sketches import sketch

LANGUAGES = ("python", "java")
SPECIMEN_SEED = 3  # It gives programs of about the mean length.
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
    "deal": "deal hit draw_card get_card",
    "show_menu": "show_menu menu print_menu display_options",
    "new_game": "new_game start_game begin_round reset",
    "name_of": "name_of get_name rank_to_text",
    "show_statistics": "show_statistics stats print_stats",
}
STRING_OR_WORD = re.compile(r'"(?:\\.|[^"\\])*"|(?m:^ *(?:#|//).*)|\w+')  # or a whole comment


class Submission(NamedTuple):
    folder: Path
    language: str
    faults: list[str]

    def should_pass(self, ignoring_whitespace: bool = False) -> bool:
        return all(ignoring_whitespace and fault in SPACING for fault in self.faults)


def write_out(sketched: str, language: str, chance: random.Random) -> str:
    source = (in_java if language == "java" else in_python)(sketched, chance)
    names = {old: chance.choice(choices.split()) for old, choices in NAMES.items()}
    if language == "java":
        names = {old: re.sub("_(.)", lambda m: m[1].upper(), new) for old, new in names.items()}

    def renamed(piece: re.Match[str]) -> str:
        if piece[0].startswith('"'):  # An f-string holds names too.
            return re.sub(r"\w+(?=(:\.\df)?\})", lambda m: names.get(m[0], m[0]), piece[0])
        return names.get(piece[0], piece[0])

    source = STRING_OR_WORD.sub(renamed, source)
    return source.replace("    ", chance.choice(("    ", "    ", "    ", "  ", "\t")))


def save(submission: Submission, source: str) -> Submission:
    submission.folder.mkdir(parents=True)
    (submission.folder / ENTRIES[submission.language]).write_text(source, "utf-8")
    return submission


def specimen(folder: Path, language: str, faults: list[str]) -> Submission:
    """Always the same program, so that two of them differ only by their faults."""
    sketched = sketch(language, random.Random(SPECIMEN_SEED))
    for fault in faults:
        edited = EDITS[fault](sketched)
        assert edited != sketched, f"{fault} does not fit the specimen"
        sketched = edited
    source = write_out(sketched, language, random.Random(SPECIMEN_SEED))
    return save(Submission(folder, language, faults), source)
