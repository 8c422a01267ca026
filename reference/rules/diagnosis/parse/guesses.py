"""What a line in the student's own words probably says."""

import functools
import re

from rapidfuzz.fuzz import ratio
from rapidfuzz.process import extractOne

from ...edition import Edition
from ...game import Choice

NUMBER = re.compile(r"(?<![\w.])-?(?:\d+(?:[.,]\d+)?(?:e-?\d+)?|\.\d+)|\bnan\b|(?<=[a-z])\d+", re.I)
NEAR_ENOUGH = 90  # per cent of the letters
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
    "blackjack": rf"black ?jack(?<!to blackjack)(?<!playing blackjack)(?!.*({DEALER}) w[io]n)",
    "win": (
        rf"(you|player).{{0,12}}\bw[io]n|({DEALER}).{{0,10}}(bust|"
        r"lose|lost|exceed|over)|congrat"
    ),
    "bust": r"exce+d|bust|over \d|too (high|many)",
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


@functools.cache
def _named_cards(edition: Edition) -> re.Pattern[str]:
    """A card's name, or its initial at the end of a line."""
    names = [name for name in edition.names.values() if not name.isdecimal()] or ["\0"]
    words, initials = ("|".join(re.escape(name[:end]) for name in names) for end in (None, 1))
    return re.compile(rf"\b(?:(?i:{words})|(?:{initials})(?=\W*$))\b")


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.lower()))


def _nearest_text(line: str, edition: Edition) -> str:
    """The game's text that the line is a slip away from, whatever its words mean."""
    names = _named_cards(edition)
    letters = _letters(names.sub("", line))
    texts = {kind: _letters(names.sub("", text)) for kind, text in edition.texts.items()}
    nearest = extractOne(letters, texts, scorer=ratio, score_cutoff=NEAR_ENOUGH)
    return nearest[2] if nearest and letters else ""


def likeness(line: str, kind: str, edition: Edition) -> float:
    """To one of the game's texts, in per cent."""
    return ratio(_letters(_named_cards(edition).sub("", line)), _letters(edition.texts[kind]))


def value_in(text: str, kind: str, edition: Edition) -> str:
    if kind == "card" and (face := _named_cards(edition).search(text)):
        return face.group()
    numbers = NUMBER.findall(text)
    if not numbers and kind == "card" and (last := re.search(r"(?i)card is an? +(\w+)", text)):
        return last[1]
    return str(numbers[-1]) if numbers else ""


@functools.lru_cache(4096)
def guess(line: str, choice: Choice, edition: Edition) -> tuple[str, str]:
    """A kind of message and its value, either of which may be empty."""
    text = line.lower()
    nearest = _nearest_text(line, edition)
    option = re.match(r"\W*([1-4])\s*[-.):\]=]?\s*[a-z]{3}", text)
    if option and not (nearest and edition.texts[nearest].startswith("{}")):
        return f"menu{option[1]}", ""
    if "debug" in text:
        return "", ""
    if kind := nearest:
        has_value = "{}" in edition.texts[kind]
        if not has_value or value_in(line, kind, edition):
            return kind, value_in(line, kind, edition) if has_value else ""
    if kind := _first(OTHER_LINES, text):
        return kind, ""
    numbers = NUMBER.findall(text)
    is_count = choice == "statistics" and numbers and not re.search(r"start|game\W*\d", text)
    if is_count and (kind := _first(COUNT_LINES, text)):
        return kind, numbers[-1]
    result = _first(RESULT_LINES, text)
    if result and (not numbers or not re.search(r"hand|card|total|has|game|number|:", text)):
        return result, ""
    names_a_card = _named_cards(edition).search(line)
    if numbers or names_a_card or "card is" in text:
        kind = _first(NUMBER_LINES, text) if numbers and not names_a_card else "card"
        return (kind, value_in(line, kind, edition)) if kind else ("", "")
    return "", ""


@functools.lru_cache(256)
def rank_named(name: str, edition: Edition) -> int | None:
    """The card that a name means, however it is spelt. A named card's rank is not its name."""
    name = name.upper().removesuffix(".0")
    proper = {rank: text.upper() for rank, text in edition.names.items()}
    exact = (rank for rank in proper if proper[rank] == name)
    begun = (rank for rank in proper if name.isalpha() and proper[rank].startswith(name[:3]))
    return next(exact, None) or next(begun, None)
