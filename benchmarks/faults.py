"""Beginners' mistakes, each an edit that fits every program in styles/."""

import random
import re
from collections.abc import Callable
from typing import NamedTuple

Edit = Callable[[str, str], str]  # source and language to source


def swap(pattern: str, java: str, python: str | None = None) -> Edit:
    def edit(source: str, language: str) -> str:
        return re.sub(pattern, python if python and language == "python" else java, source)

    return edit


def after(pattern: str, java: str, python: str) -> Edit:
    """Add a statement below the line that matches."""
    return swap(rf"(?m)^( *).*{pattern}.*\n", rf"\g<0>\1{java}\n", rf"\g<0>\1{python}\n")


def before(pattern: str, java: str, python: str) -> Edit:
    return swap(rf"(?m)^( *).*{pattern}.*\n", rf"\1{java}\n\g<0>", rf"\1{python}\n\g<0>")


def _library_generator(source: str, language: str) -> str:
    if language == "java":
        return source.replace("P1Random", "java.util.Random")
    return "import random\n" + source.replace("rng.next_int", "random.randrange")


class Family(NamedTuple):
    seen: int  # programs in SURVEYED with a fault of this kind
    forms: dict[str, tuple[int, Edit]]  # each with its weight within the family


SURVEYED = 70

ROUNDED = r"Math\.round\(percent \* 10\) / 10\.0|round\(percent, 1\)"
HIGHER = r"(.*hand > dealer.*\n)( *)(.*)You win!(.*\n)(.*)wins( \+= 1.*\n)"
PROMPT = '"Choose an option: "'
ADD_CARD = r"hand \+= value"
LAST_STATISTIC = "Percentage of"
INVALID = "Invalid input"

# fmt: off
FAMILIES = {
    "percentage": Family(42, {
        "unrounded": (25, swap(ROUNDED, "percent")),
        "integer-division": (9, swap(
            r"100\.0 \* wins / played", "100 * wins / played", "float(100 * wins // played)")),
        "whole-percent": (5, swap(
            ROUNDED, "(double) Math.round(percent)", "float(round(percent))")),
        "two-decimals": (3, swap(
            ROUNDED, "Math.round(percent * 100) / 100.0", "round(percent, 2)")),
    }),
    "higher-hand": Family(15, {
        "no-higher-branch": (7, swap(HIGHER, "")),
        "higher-hand-loses": (2, swap(HIGHER, r"\1\2\3Dealer wins!\4\5losses\6")),
        "higher-hand-capital": (3, swap(HIGHER, r"\1\2\3You Win!\4\5wins\6")),
        "two-results": (1, swap(HIGHER, r"\g<0>\2\3Dealer wins!\4\5losses\6")),
        "win-plays-on": (1, swap(HIGHER, r"\g<0>\2over = false;\n", r"\g<0>\2over = False\n")),
    }),
    "spacing": Family(12, {
        "banner-without-blank": (2, swap(r'(START GAME.*) \+ "\\n"', r"\1")),
        "menu-without-blank": (2, swap(r"4\. Exit\\n", "4. Exit")),
        "blank-holds-space": (1, swap(r"(print(?:ln)?)\(\)", r'\1(" ")')),
        "prompt-without-space": (2, swap(PROMPT, '"Choose an option:"')),
        "prompt-two-spaces": (1, swap(PROMPT, '"Choose an option:  "')),
        "prompt-ends-line": (2, swap(PROMPT, r'"Choose an option: \\n"')),
        "banner-space": (1, swap("GAME #", "GAME # ")),
        "menu-space": (1, swap(r"1\. Get", "1.  Get")),
    }),
    "wording": Family(10, {
        "blackjack-capital": (2, swap("BLACKJACK! You win", "BLACKJACK! You Win")),
        "two-marks": (1, swap("Dealer wins!", "Dealer wins!!")),
        "an-ace": (1, swap(
            'is a " ', 'is " + (card == 1 ? "an " : "a ") ',
            'is " + ("an " if card == 1 else "a ") ')),
        "king-in-lower-case": (1, swap('"KING"', '"King"')),
        "sad-face": (1, swap(r"You lose\.", "You lose :(")),
        "decorated-banner": (1, swap("START GAME", "*** START GAME")),
        "tie-reworded": (1, swap("No one wins", "Nobody wins")),
    }),
    "cards": Family(7, {
        "jack-worth-nothing": (1, before(
            ADD_CARD, "if (card == 11 && hand > 0) value = 0;",
            "if card == 11 and hand > 0: value = 0")),
        "queen-worth-twelve": (1, before(
            ADD_CARD, "if (card == 12 && hand == 0) value = card;",
            "if card == 12 and hand == 0: value = card")),
        "silent-nine-and-ten": (1, swap(
            r"(?m)^( *)(.*Your card is)", r"\1if (card < 9 || card > 10) \2",
            r"\1if card < 9 or card > 10: \2")),
        "bust-card-not-printed": (1, swap(
            r"(?m)^( *)(.*Your card is)", r"\1if (hand <= 21) \2", r"\1if hand <= 21: \2")),
        "wrong-face": (1, swap('"QUEEN"', '"JACK"')),
    }),
    "game-counter": Family(6, {
        "statistics-lower-game": (1, after(LAST_STATISTIC, "game -= 1;", "game -= 1")),
    }),
    "wasted-draw": Family(4, {
        "draw-on-zero": (1, after(
            INVALID, "if (choice == 0) rng.nextInt(13);", "if choice == 0: rng.next_int(13)")),
        "draw-on-statistics": (1, after(LAST_STATISTIC, "rng.nextInt(13);", "rng.next_int(13)")),
        "draw-after-bust": (1, after("You exceeded", "rng.nextInt(11);", "rng.next_int(11)")),
    }),
    "counters": Family(3, {
        "ties-stuck": (1, swap(r"ties \+= 1", "ties = ties++", "ties + 1")),
        "current-game-counted": (1, swap(r"played = [gw][^;\n]*", "played = game")),
    }),
    "generator": Family(5, {
        "library-generator": (2, _library_generator),
        "generator-per-draw": (2, swap(r"rng\.next", "new P1Random().next", "P1Random().next")),
        "dealer-out-of-range": (1, swap(r"\(11\) \+ 16", "(27)")),
    }),
    # Finished programs seldom do either, so these two counts are estimates.
    "crash": Family(2, {
        "crash-on-tie": (1, before("It's a tie", "ties /= hand - dealer;", "ties += tie_count")),
        "crash-on-invalid": (1, before(
            INVALID, 'Integer.parseInt("option " + choice);', 'print("option " + choice)')),
    }),
    "build": Family(1, {
        "syntax-error": (1, swap(r'(You exceeded.*")\)', r"\1")),
    }),
}
# fmt: on

HANG = "hang-on-invalid"
EDITS = {name: edit for family in FAMILIES.values() for name, (_, edit) in family.forms.items()}
EDITS[HANG] = after(INVALID, "while (choice > 4) { }", "while choice > 4: pass")


def choose_faults(chance: random.Random) -> list[str]:
    """One to three. Families are drawn independently, which keeps their proportions."""
    families: list[Family] = []
    while not 1 <= len(families) <= 3:
        families = [f for f in FAMILIES.values() if chance.random() < f.seen / SURVEYED]
    return [
        chance.choices(list(family.forms), [weight for weight, _ in family.forms.values()])[0]
        for family in families
    ]


def inject(source: str, language: str, faults: list[str]) -> str:
    for fault in faults:
        edited = EDITS[fault](source, language)
        if edited == source:
            raise ValueError(f"{fault} does not fit this {language} program, among {faults}")
        source = edited
    return source
