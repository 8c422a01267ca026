"""A correct program in each language, as it stands after each part of the handout."""

from support import PROGRAMS

NAMES = {"python": "blackjack.py", "java": "BlackJack.java"}
MARGIN = 7


def after(parts, language="python"):
    """Each line of a template begins with the part that adds it, and the last that keeps it."""
    kept = []
    for line in (PROGRAMS / "stages" / f"{language}.in").read_text().splitlines(keepends=True):
        first, _, last = line[:MARGIN].strip().partition("-")
        if int(first) <= parts <= int(last or 99):
            kept.append(line[MARGIN:])
    return {NAMES[language]: "".join(kept)}
