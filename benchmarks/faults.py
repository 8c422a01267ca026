"""Beginners' mistakes, each an edit of a sketch. One that does not fit a sketch leaves it alone."""

import re
from collections.abc import Callable

Edit = Callable[[str], str]

BODY = r"(?:\1 .*\n)+"  # the lines that are indented further than group 1


def swap(pattern: str, new: str, count: int = 0) -> Edit:
    return lambda sketch: re.sub(pattern, new, sketch, count=count, flags=re.MULTILINE)


def after(pattern: str, statement: str) -> Edit:
    return swap(rf"^( *).*{pattern}.*\n", rf"\g<0>\1{statement}\n")


def before(pattern: str, statement: str) -> Edit:
    return swap(rf"^( *).*{pattern}.*\n", rf"\1{statement}\n\g<0>")


def without(pattern: str) -> Edit:
    return swap(rf"^ *{pattern}.*\n", "")


def instead_of_count(text: str, statement: str) -> Edit:
    """For the statement that counts the result which `text` announces."""
    line = rf"\2{statement}\n" if statement else ""
    return swap(rf'^(( *)say\("{text}.*\n\2blank\(\)\n)\2\w+ \+= 1\n', rf"\1{line}", 1)


def without_branch(condition: str) -> Edit:
    first = swap(rf"^( *)if {condition}:\n{BODY}\1el(?=if)", r"\1")
    later = swap(rf"^( *)elif {condition}:\n{BODY}", "")
    return lambda sketch: first(later(sketch))


def stub(option: int) -> Edit:
    head = rf"^( *)((?:(?:el)?if choice == |case ){option}:\n)"
    return swap(head + BODY, r"\1\2\1    # To do\n\1    pass\n")


REFUSAL = rf"^( *)(?:else|case _):\n(?=.*\n.*Invalid input){BODY}"
SHARE = r"100\.0 \* wins / played"
PROMPT = "Choose an option: "

# fmt: off
# By the shape of the smallest edit that mends them.
LOGIC: dict[str, dict[str, Edit]] = {
    "insert-statement": {
        "blackjack-not-counted": instead_of_count("BLACKJACK", ""),
        "bust-not-counted": instead_of_count("You exceeded", ""),
        "loss-not-counted": instead_of_count("Dealer wins", ""),
        "dealer-not-shown": without(r"say\(\"Dealer's hand"),
        "hand-not-cleared": swap(r"(?:(?<=card\n)|(?<=game\n)|(?<=blank\(\)\n)) *hand = 0\n", ""),
        "jack-keeps-its-rank": swap(r'(JACK.*\n) *value = 10\n', r"\1"),
        "queen-keeps-its-rank": swap(r'(QUEEN.*\n) *value = 10\n', r"\1"),
        "statistics-lower-game": after("Percentage of", "game -= 1"),
        "no-prompt": swap(PROMPT, ""),
    },
    "operator": {
        "current-game-counted": swap(r"played = game - 1", "played = game"),
        "ties-subtracted": swap(r"losses \+ ties", "losses - ties"),
        "dealer-test-reversed": swap("dealer > hand", "dealer < hand"),
        "dealer-busts-at-21": swap(r"\bif dealer > 21", "if dealer >= 21"),
        "ten-not-announced": swap("card <= 10", "card < 10"),
        "blackjack-sets-wins": instead_of_count("BLACKJACK", "wins = +1"),
    },
    "insert-branch": {
        "no-higher-branch": without_branch("hand > dealer"),
        "no-blackjack-branch": without_branch("hand == 21"),
        "no-bust-branch": without_branch("hand > 21"),
        "no-dealer-bust-branch": without_branch("dealer > 21"),
    },
    "several": {
        "library-generator": swap(r"rng\.next_int", "random.randrange"),
        "faces-add-their-rank": swap(r"(value =|hand \+=) 10$", r"\1 card"),
        "statistics-deal-a-card": after("Percentage of", "hand += rng.next_int(13) + 1"),
    },
    "move": {
        "banner-before-count": swap(r"^( *game \+= 1\n)(.*START GAME.*\n)", r"\2\1"),
        "hand-shown-before-adding": swap(
            r"^( *hand \+= value\n)((?:.*Your card.*\n)?.*Your hand.*\n)", r"\2\1", 1),
        "generator-per-draw": before(r"rng\.next_int\(13", "rng = P1Random()"),
    },
    "variable": {
        "tie-counted-as-loss": instead_of_count("It's a tie", "losses += 1"),
        "bust-counted-as-win": instead_of_count("You exceeded", "wins += 1"),
        "banner-shows-wins": swap(r"#\{game\}", "#{wins}"),
        "dealer-shown-as-hand": swap(r"hand: \{dealer\}", "hand: {hand}"),
    },
    "insert-break": {
        "exit-plays-on": swap(r"(playing = False\n) *(break|over = True)\n", r"\1"),
        "bust-plays-on": swap(r"(You exceeded.*\n.*\n.*\n) *(break|over = True)\n", r"\1"),
        "hit-runs-into-hold": swap(r"case 1(?=:\n *blank)", "unbroken 1"),
    },
    "constant": {
        "dealer-from-zero": swap(r"\(11\) \+ 16", "(27)"),
        "dealer-of-thirteen": swap(r"\(11\) \+ 16", "(13) + 16"),
        "bust-from-23": swap("hand > 21", "hand > 22"),
        "ace-worth-eleven": swap(r"(value =|hand \+=) 1$", r"\1 11"),
    },
    "delete": {
        "draw-on-invalid": before("Invalid input", "card = rng.next_int(13) + 1"),
        "invalid-lowers-game": before("Invalid input", "game -= 1"),
        "draw-after-bust": after("You exceeded", "dealer = rng.next_int(11) + 16"),
    },
    "other": {
        "decimal-game-number": swap(r"#\{game\}", "#{1.0 * game}"),
        "dealer-bust-called-a-loss": swap(r"(dealer > 21:\n(?:.*#.*\n)?.*)You win", r"\1You lose"),
    },
}
PERCENTAGE: dict[str, Edit] = {
    "unrounded": swap(r":\.1f", ""),
    "two-decimals": swap(r":\.1f", ":.2f"),
    "integer-division": swap(SHARE, "1.0 * (100 * wins // played)"),
    "a-fraction": swap(r"100\.0 \*", "1.0 *"),
    "share-of-all-games": swap("/ played", "/ game"),
}
SPACING: dict[str, Edit] = {
    "no-blank-lines": without(r"blank\(\)"),
    "no-blank-after-reading": swap(r"(?<=:\n) *blank\(\)\n", ""),
    "no-blank-after-results": swap(r"((?:wins?!|lose\.)\"\)\n) *blank\(\)\n", r"\1"),
    "banner-without-blank": swap(r"(START GAME.*\n) *blank\(\)\n", r"\1"),
    "menu-without-blank": swap(r"(4\. Exit.*\n) *blank\(\)\n", r"\1"),
    "blank-holds-space": swap(r"blank\(\)", 'say(" ")'),
    "prompt-without-space": swap(PROMPT, PROMPT.strip()),
    "banner-space": swap("GAME #", "GAME # "),
    "space-before-mark": swap(r'\}!"', '} !"'),
    "two-spaces-before-hand": swap(r"is: \{hand", "is:  {hand"),
}
WORDING: dict[str, Edit] = {
    "blackjack-capital": swap("BLACKJACK! You win", "BLACKJACK! You Win"),
    "two-marks": swap("Dealer wins!", "Dealer wins!!"),
    "king-in-lower-case": swap("KING", "King"),
    "sad-face": swap(r"You lose\.", "You lose :("),
    "decorated-banner": swap("START GAME", "*** START GAME"),
    "tie-reworded": swap("No one wins", "Nobody wins"),
    "menu-capital": swap("Hold hand", "Hold Hand"),
    "hand-without-colon": swap("Your hand is:", "Your hand is"),
}
BUILD: dict[str, Edit] = {
    "misspelt-flag": swap("while playing", "while playnig"),
    "misspelt-method": swap(r"rng\.next_int\(13", "rng.next_num(13", 1),
    "unclosed-bracket": swap(r"\(11\) \+ 16", "(11 + 16"),
}
UNWRITTEN: dict[str, Edit] = {
    "statistics-stub": stub(3),
    "hold-stub": stub(2),
    "exit-stub": stub(4),
    "no-refusal": swap(REFUSAL, ""),
    "no-end-on-a-hit": swap(
        rf"^( *)if hand (?:==|>) 21:\n{BODY}\1elif hand (?:==|>) 21:\n{BODY}", ""),
}
# fmt: on

HANG = "hang-on-invalid"
EDITS = {
    **{name: edit for forms in LOGIC.values() for name, edit in forms.items()},
    **(PERCENTAGE | SPACING | WORDING | BUILD | UNWRITTEN),
    HANG: swap(r"^( *)(?=say\(\"Invalid input)", r"\1while choice > 4:\n\1    pass\n\1"),
}
