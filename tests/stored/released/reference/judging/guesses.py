"""What a line in the student's own words probably says."""

import functools
import re

from .game import NAMES, Choice

NUMBER = re.compile(r"(?<![\w.])-?(?:\d+(?:[.,]\d+)?(?:e-?\d+)?|\.\d+)|\bnan\b|(?<=[a-z])\d+", re.I)
FACE = re.compile(r"\b(?:(?i:ace|jack|queen|king)|[AJQK](?=\W*$))\b")
DEALER = r"dealer|deal[ea]r|house|computer|bank"

# The first pattern that fits decides.
COUNT_LINES = {
    "percentage": r"%|percent|rate|ratio",
    "ties": r"\btie|\bdraws?\b|push",
    "losses": rf"{DEALER}|loss|lost",
    "wins": r"\bw[io]n|player",
    "total": r"total|played|games|rounds",
}
NUMBER_LINES = {
    "banner": r"game|round",
    "dealer": DEALER,
    "hand": r"hand|total|score|\bhave\b|points|\bsum\b",
    "card": r"card|drew|dealt|draw|\bgot\b|\bget\b|pulled",
}
RESULT_LINES = {
    "tie": r"\btie|\bdraw\b|push|no ?one|nobody",
    "blackjack": r"black ?jack(?<!to blackjack)(?<!playing blackjack)",
    "win": (
        rf"(you|player).{{0,12}}\bw[io]n|({DEALER}).{{0,10}}(bust|"
        r"lose|lost|exceed|over)|congrat"
    ),
    "bust": r"exce+d|bust|over 21|too (high|many)",
    "lose": rf"({DEALER}).{{0,10}}\bw[io]n|\blo+s[et]",
}
OTHER_LINES = {
    "invalid": (
        r"invalid|\bvalid|between|1\W{1,3}4|1 (to|and|through) 4|"
        r"not an? (option|choice)|try again"
    ),
    "prompt": (
        r"^(please )?(cho+se|enter|select|pick|your (choice|"
        r"move)|option|choice).{0,30}[:?>]$"
    ),
    "menu1": r"^\W*(another|get another) card",
    "menu2": r"^\W*hold hand",
    "menu3": r"^\W*print stat",
    "menu4": r"^\W*exit$",
}


def _first(patterns: dict[str, str], text: str) -> str:
    return next((kind for kind, pattern in patterns.items() if re.search(pattern, text)), "")


def value_in(text: str, kind: str) -> str:
    if kind == "card" and (face := FACE.search(text)):
        return face.group()
    numbers = NUMBER.findall(text)
    if not numbers and kind == "card" and (last := re.search(r"(?i)card is an? +(\w+)", text)):
        return last[1]
    return str(numbers[-1]) if numbers else ""


@functools.lru_cache(4096)
def guess(line: str, choice: Choice) -> tuple[str, str]:
    """A kind of message and its value, either of which may be empty."""
    text = line.lower()
    if option := re.match(r"\W*([1-4])\s*[-.):\]=]?\s*[a-z]{3}", text):
        return f"menu{option[1]}", ""
    if "debug" in text:
        return "", ""
    if kind := _first(OTHER_LINES, text):
        return kind, ""
    numbers = NUMBER.findall(text)
    is_count = choice == "statistics" and numbers and not re.search(r"start|game\W*\d", text)
    if is_count and (kind := _first(COUNT_LINES, text)):
        return kind, numbers[-1]
    result = _first(RESULT_LINES, text)
    if result and (not numbers or not re.search(r"hand|card|total|has|game|number|:", text)):
        return result, ""
    if numbers or FACE.search(line) or "card is" in text:
        kind = _first(NUMBER_LINES, text) if numbers and not FACE.search(line) else "card"
        return (kind, value_in(line, kind)) if kind else ("", "")
    return "", ""


@functools.lru_cache(256)
def rank_named(name: str) -> int | None:
    """The card that a name means, however it is spelt. A number above 10 is not a name."""
    name = name.upper().removesuffix(".0")
    for rank, proper in NAMES.items():
        if name == proper or (name.isalpha() and name[:3] == proper[: min(len(name), 3)]):
            return rank
    return None
