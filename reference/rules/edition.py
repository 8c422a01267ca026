"""One term's numbers and texts, as game.yaml gives them. A game that makes no sense is refused."""

import functools
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from twentyone.assignment.bundled import bundled_assignment
from twentyone.assignment.yamlfile import Node, read_yaml
from twentyone.errors import InputError
from twentyone.text import quote

FILE_NAME = "game.yaml"
NUMBERS = ("seed", "target", "dealer_low", "dealer_high")
WITH_A_VALUE = ("banner", "card", "hand", "dealer", "wins", "losses", "ties", "total", "percentage")
TEXTS = (
    *WITH_A_VALUE,
    *("menu1", "menu2", "menu3", "menu4", "prompt"),
    *("blackjack", "bust", "win", "lose", "tie", "invalid"),
)
# Beyond these, games of a fair length could no longer try every case.
HIGHEST_TARGET, HIGHEST_DEALER, MOST_CARDS, MOST_DEALER_HANDS = 50, 99, 20, 25
LONGEST_TEXT = 100


@dataclass(frozen=True, eq=False)  # Equal files share one, so that it is a cheap key for caches.
class Edition:
    seed: int
    target: int
    dealer_low: int
    dealer_high: int
    names: Mapping[int, str]  # by rank, from 1
    worths: Mapping[int, int]
    texts: Mapping[str, str]  # {} stands for the line's value
    nodes: Mapping[str, Node]  # where each number and text stands in the file

    @functools.cached_property
    def ranks(self) -> range:
        return range(1, len(self.names) + 1)

    @functools.cached_property
    def dealer_hands(self) -> range:
        return range(self.dealer_low, self.dealer_high + 1)

    def line(self, kind: str, value: object = "...") -> str:
        return self.texts[kind].replace("{}", str(value))


def load_edition(folder: Path) -> Edition:
    file = folder / FILE_NAME
    return _load(file, file.read_bytes() if file.is_file() else b"")


def usual_edition() -> Edition:
    return load_edition(bundled_assignment())


@functools.lru_cache(16)
def _load(file: Path, _content: bytes) -> Edition:
    root = read_yaml(file)
    if root is None:
        raise InputError.at(file, 1, "the file is empty", "Write it again with init variant")
    keys = (*NUMBERS, "cards", "text")
    fields = root.fields(keys, keys)
    cards, texts = _cards(fields["cards"]), fields["text"].fields(TEXTS, TEXTS)
    numbers = {
        "target": _whole(fields, "target", 3, HIGHEST_TARGET),
        "dealer_low": _whole(fields, "dealer_low", 1, HIGHEST_DEALER),
        "dealer_high": _whole(fields, "dealer_high", 1, HIGHEST_DEALER),
    }
    edition = Edition(
        seed=_whole(fields, "seed", -(2**63), 2**63 - 1),
        **numbers,
        names=dict(enumerate(cards, 1)),
        worths=dict(enumerate(cards.values(), 1)),
        texts={kind: _text(kind, node, numbers) for kind, node in texts.items()},
        nodes=fields | texts,
    )
    _check_results(edition)
    _check_texts_differ(edition)
    return edition


def _whole(fields: Mapping[str, Node], name: str, least: int, most: int) -> int:
    """Read exactly: a seed has more digits than a float keeps."""
    text = fields[name].text().strip()
    if not re.fullmatch(r"[-+]?[0-9]{1,30}", text) or not least <= int(text) <= most:
        remedy = f"Write a whole number from {least} to {most}"
        raise fields[name].error(f"{name} is {quote(text)}", remedy)
    return int(text)


def _cards(node: Node) -> dict[str, int]:
    cards = node.mapping()
    if not 2 <= len(cards) <= MOST_CARDS:
        raise node.error(f"the number of cards is {len(cards)}", f"List from 2 to {MOST_CARDS}")
    names = [name.upper() for name in cards]
    for rank, (name, card) in enumerate(cards.items(), 1):
        if name != str(rank) and not (name.isalpha() and len(name) <= 20):
            remedy = f"Name it {rank}, or with one word of up to 20 letters"
            raise card.error(f"card number {rank} is named {quote(name)}", remedy)
        if names.index(name.upper()) != rank - 1:
            raise card.error(f"two cards are named {quote(name)}", "Rename one of them")
    return {name: _whole(cards, name, 1, HIGHEST_TARGET) for name in cards}


def _text(kind: str, node: Node, numbers: Mapping[str, int]) -> str:
    text = node.text()
    if kind == "prompt":
        text = text.removesuffix(" ")  # The game prints this space anyway.
    for name, number in numbers.items():
        text = text.replace(f"{{{name}}}", str(number))
    words = text.replace("{}", "")

    def refusal(problem: str, remedy: str) -> InputError:
        return node.error(f"text.{kind} {problem}", remedy)

    if not text.isprintable() or "\\n" in text:
        raise refusal("holds a line break, a tab or a control character", "Make it one plain line")
    if not any(map(str.isalpha, words)):
        raise refusal("has no words", "Write its line, in quotes")
    if curly := re.search("[\u2018\u2019\u201c\u201d]", text):
        problem = f"holds the curly {curly[0]} of a word processor, which students will not type"
        raise refusal(problem, "Write a straight one")
    if text != text.strip():
        raise refusal("begins or ends with a space, which students cannot see", "Remove the space")
    if len(text) > LONGEST_TEXT:
        raise refusal(f"has {len(text)} characters", f"Shorten it to {LONGEST_TEXT}")
    if brace := re.search(r"\{\w*\}?|\}", words):
        remedy = "Use braces only in {}, {target}, {dealer_low} and {dealer_high}"
        raise refusal(f"holds {quote(brace[0])}", remedy)
    if kind in WITH_A_VALUE and text.count("{}") != 1:
        remedy = "Write {} once, where the line's value goes, and put the text in quotes"
        raise refusal("has more than one {}" if "{}" in text else "lacks its {}", remedy)
    if kind not in WITH_A_VALUE and "{}" in text:
        raise refusal("has a {}, but this line shows no value", "Remove it")
    if re.search(r"\d\{\}|\{\}[.,]?\d" + r"|\w\{\}|\{\}\w" * (kind == "card"), text):
        raise refusal("runs into its value", "Put a space beside the {}")
    option = re.match(r"\W*(\d+)", text)
    if kind.startswith("menu") and option and option[1] != kind[-1]:
        raise refusal(f"offers {option[1]}, but its input is {kind[-1]}", f"Write {kind[-1]}")
    return text


def _check_results(edition: Edition) -> None:
    """Those that the numbers rule out. Whether the seed deals each one takes a search."""
    target, low, high, nodes = (
        edition.target,
        edition.dealer_low,
        edition.dealer_high,
        edition.nodes,
    )
    best = max(edition.worths, key=lambda rank: edition.worths[rank])
    if edition.worths[best] >= target:
        problem = f"a first card can reach the target of {target}, as {edition.names[best]} does"
        raise nodes["target"].error(problem, f"Make target at least {edition.worths[best] + 1}")
    if low > high:
        problem = f"the dealer's range is empty: dealer_low is {low} and dealer_high is {high}"
        raise nodes["dealer_low"].error(problem, "Make dealer_low the smaller")
    if len(edition.dealer_hands) > MOST_DEALER_HANDS:
        problem = f"the dealer's range has {high - low + 1} values, too many for the cases to try"
        raise nodes["dealer_high"].error(problem, f"Narrow it to {MOST_DEALER_HANDS}")
    if high <= target:
        problem = f"the dealer can never go over the target of {target}, as dealer_high is {high}"
        raise nodes["dealer_high"].error(problem, f"Make dealer_high at least {target + 1}")
    if low > target - 2:
        problem = (
            f"the player can never win with the higher hand: the best hold is {target - 1}, "
            f"and dealer_low is {low}"
        )
        raise nodes["dealer_low"].error(problem, f"Make dealer_low at most {target - 2}")


def _check_texts_differ(edition: Edition) -> None:
    """A slip of capitals, spaces or punctuation must not turn one message into another."""
    kinds: dict[str, str] = {}
    for kind, text in edition.texts.items():
        other = kinds.setdefault("".join(filter(str.isalnum, text.lower())), kind)
        if other != kind:
            raise cannot_tell_apart(edition, kind, other)


def cannot_tell_apart(edition: Edition, kind: str, other: str) -> InputError:
    problem = (
        f"text.{kind}, {quote(edition.texts[kind])}, cannot be told apart from "
        f"text.{other}, {quote(edition.texts[other])}"
    )
    return edition.nodes[kind].error(problem, "Give each message words of its own")
