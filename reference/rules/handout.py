"""The handout as parts to write one after another, and which of them a program has begun.

A part is begun if a run shows it or the source has its words. What then goes wrong is a mistake.
"""

import functools
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from twentyone.judging import Setting, Stage, Writing
from twentyone.model import Run
from twentyone.result import Part
from twentyone.text import quote

from .answers import text_of
from .deck import deck_for
from .diagnosis.parse.messages import Vocabulary, read_messages, vocabulary_for
from .diagnosis.parse.turns import Screen
from .diagnosis.parse.values import read_run
from .edition import Edition, load_edition
from .game import COUNTS, HOLD_OUTCOMES, MENU, OPENING, RESULT_OF, Choice, Facts

ANY_RULE = ""
PLACEHOLDER = re.compile(r"\{[^{}]*\}|%[-\d.]*[dsf]")
DRAW = re.compile(r"(next_int|nextInt|randint|randrange)\(\s*[^)\s]")
RESULTS = {"blackjack", "bust", "winner"}
GENERATOR_USE = {
    "python": "Put `from p1_random import P1Random` at the top and make one `rng = P1Random()`. "
    "rng.next_int({cards}) gives a number from 0 to {below}.",
    "java": "Make one `P1Random rng = new P1Random();`, which needs no import. "
    "rng.nextInt({cards}) gives a number from 0 to {below}.",
}


def stages(runs: Sequence[Run], writing: Writing, setting: Setting) -> list[Stage]:
    edition = load_edition(setting.folder)
    vocabulary = vocabulary_for(edition, setting.wordings)
    seen = {name for run in runs for name in _shown(run, vocabulary)}
    begun = seen | _in_source(writing, seen, vocabulary)
    earned = {
        "banner": ["wording"],
        "first card": ["spacing", *(["random-order"] if "draw" in seen else [])],
    }
    found = []
    for name, stage in _handout(edition, setting).items():
        if name in begun:
            part = Part(
                title=stage.part["title"],
                written=True,
                rules=stage.part["rules"],
                task="",
                sample=[],
            )
            # Once a hit works, the examiner has its own evidence on these rules.
            is_early = name in seen and "hit" not in begun
            stage = Stage(part, earns=earned.get(name, ()) if is_early else ())
        elif name == "names" and writing.numbers.isdisjoint(_odd_worths(edition)):
            stage = stage._replace(signs=[*stage.signs, ("card-value-wrong", ANY_RULE)])
        found.append(stage)
    return found


def _odd_worths(edition: Edition) -> set[int]:
    return {worth for rank, worth in edition.worths.items() if worth != rank}


def _named(edition: Edition) -> dict[int, str]:
    return {rank: name for rank, name in edition.names.items() if not name.isdecimal()}


def _shown(run: Run, vocabulary: Vocabulary) -> Iterator[str]:
    """The parts that a run shows, rightly or not."""
    target = vocabulary.edition.target
    turns = read_run(run, vocabulary).turns
    if any(draw.generator for draw in run.turns[0].draws):
        yield "draw"
    if len(turns) > 2:
        yield "loop"
    if run.ending not in ("exit", "waiting"):
        yield turns[-1].choice  # Whatever crashes or hangs on an input was written for it.
    if run.ending == "exit" and any(turn.choice == "exit" for turn in turns[2:]):
        yield "exit"
    for turn in turns:
        yield from _on_screen(turn.screen, turn.choice, len(turns) > 1, target)


@functools.lru_cache(8192)
def _on_screen(screen: Screen, choice: Choice, has_read: bool, target: int) -> list[str]:
    slots = screen.slots
    cards = [slots[name].value for name in ("card", "first card") if name in slots]
    hand = screen.facts.get("hand") or 0
    game_ends = screen.has(("result", *OPENING))
    shows = {
        "banner": "banner" in slots,
        "first card": "first card" in slots and "first hand" in slots,
        "menu lines": screen.has(MENU),
        "menu": has_read and screen.has(MENU),
        "hit": choice == "hit" and screen.has(("card", "hand")),
        "names": any(map(str.isalpha, cards)),
        "blackjack": choice == "hit" and hand == target and game_ends,
        "bust": choice == "hit" and hand > target and game_ends,
        "hold": choice == "hold" and screen.has(("dealer", "result")),
        "winner": choice == "hold" and "result" in slots,
        "next game": choice != "start" and screen.has(OPENING),
        "statistics": screen.has(COUNTS),
        "percentage": "percentage" in slots,
        "invalid": "invalid" in slots,
    }
    return [name for name, is_shown in shows.items() if is_shown]


def _in_source(writing: Writing, seen: set[str], vocabulary: Vocabulary) -> set[str]:
    """The parts that the source has something of, though no run may get to them."""
    lines = [line.strip() for text in writing.texts for line in re.split(r"\\n|%n|\n", text)]
    said: Counter[str] = Counter()
    for line in filter(None, lines):
        filled = PLACEHOLDER.sub("5", line).replace("%%", "%")
        forms = (filled, f"{filled} 5")  # Its value may be joined on.
        said.update({m.kind for f in forms for m in read_messages(f, "statistics", vocabulary)})
        said.update({m.kind for m in read_messages(forms[1], "hit", vocabulary)} & {"dealer"})
    words = set(re.findall(r"\w+", " ".join(lines).upper()))
    names = {name.upper() for name in _named(vocabulary.edition).values()}
    has = {
        "banner": said["banner"],
        "first card": said["card"] and said["hand"],
        "menu": not said.keys().isdisjoint(MENU) and "menu lines" not in seen,
        "loop": writing.loops,
        "exit": 4 in writing.numbers,
        "names": not names or names & words,
        "blackjack": said["blackjack"],
        "bust": said["bust"],
        "hold": said["dealer"],
        "winner": said["win"] or said["lose"] or said["tie"],
        "statistics": len(said.keys() & set(COUNTS)) > 1,
        "percentage": said["percentage"],
        "invalid": said["invalid"],
    }
    begun = {name for name, is_there in has.items() if is_there}
    # A hit has the first card's words. If other options are there and never work, so may it be.
    unreached = (begun - seen) & {"blackjack", "bust", "hold", "statistics"}
    has_own_draw = len(DRAW.findall(writing.code)) > 1 + ("hold" in begun | seen)
    if unreached or has_own_draw or ({"exit", "loop"} <= begun and "exit" not in seen):
        begun.add("hit")
    # Neither repeating has words of its own, so say that it is missing only where that shows.
    if begun & RESULTS and (writing.loops > 1 or not seen & RESULTS):
        begun.add("next game")
    if "hit" not in seen and "hit" in begun:
        begun.add("loop")
    return begun


def _handout(edition: Edition, setting: Setting) -> dict[str, Stage]:
    """Every part, as if unwritten."""

    def stage(
        title: str, rules: Sequence[str], task: str, facts: Facts, *signs: tuple[str, str]
    ) -> Stage:
        sample = text_of(edition, facts).splitlines()
        sample = ["", *sample] if next(iter(facts), "") in after_input else sample
        return Stage(
            Part(title=title, written=False, rules=list(rules), task=task, sample=sample), signs
        )

    def unanswered(rule: str) -> list[tuple[str, str]]:
        return [(code, rule) for code in ("no-response", "ends-early", "extra-read")]

    after_input = ("card", "dealer", "wins", "invalid")
    target, low, high = edition.target, edition.dealer_low, edition.dealer_high
    deck, named, cards = deck_for(edition, setting, 0), _named(edition), len(edition.names)
    first, second = deck.card(0), deck.card(1)
    hand = edition.worths[first]
    opening = {"first card": first, "first hand": hand}
    worths = [f"{rank} is {name} and adds {edition.worths[rank]}" for rank, name in named.items()]
    win, lose, tie = (quote(edition.line(kind)) for kind in ("win", "lose", "tie"))
    counts = {"wins": 2, "losses": 1, "ties": 0, "total": 3}
    ends_early = ("ends-early", ANY_RULE)
    return {
        "banner": stage(
            "the start of a game",
            ["game-number"],
            "Print the line that opens the first game, and a blank line.",
            {"banner": 1},
            ("banner-missing", ANY_RULE),
        ),
        "first card": stage(
            "the first card",
            ["cards", "random-order"],
            f"Draw a card from 1 to {cards}, add it to the hand, and print both. "
            + GENERATOR_USE[setting.language].format(cards=cards, below=cards - 1),
            opening,
            *((code, ANY_RULE) for code in ("card-not-dealt", "card-not-shown", "hand-not-shown")),
        ),
        "menu": stage(
            "the menu",
            ["menu"],
            "Print the menu, then read the player's choice as a whole number. The last line ends "
            "in one space, and the choice is typed beside it.",
            dict.fromkeys(MENU, True),
            ("menu-missing", ANY_RULE),
            ends_early,
        ),
        "hit": stage(
            "option 1, another card",
            ["cards"],
            "When the choice is 1, draw another card, add it to the hand, and print both.",
            {"card": second, "hand": hand + edition.worths[second]},
            *unanswered("cards"),
            ("input-ignored", ANY_RULE),
        ),
        "loop": stage(
            "back to the menu",
            ["cards", "exit"],
            "After each choice, show the menu and read again. Put both in a while loop, with the "
            "code that answers the choice.",
            {},
            ends_early,
        ),
        "exit": stage(
            "option 4, exit",
            ["exit"],
            "When the choice is 4, end the program without printing anything more.",
            {},
            ("exit-does-not-end", ANY_RULE),
        ),
        "names": stage(
            "the cards that have names",
            ["cards"],
            f"Wherever a card is dealt: {'; '.join(worths)}.",
            {"first card": max(named, default=first)},
            ("card-name-wrong", ANY_RULE),
        ),
        "blackjack": stage(
            f"reaching {target}",
            ["blackjack"],
            f"When another card makes the hand exactly {target}, the player wins that game.",
            {"hand": target, "result": "blackjack"},
            ("result-missing", "blackjack"),
        ),
        "bust": stage(
            f"going over {target}",
            ["bust"],
            f"When another card takes the hand over {target}, the dealer wins that game.",
            {"hand": target + 2, "result": "bust"},
            ("result-missing", "bust"),
        ),
        "hold": stage(
            "option 2, hold",
            HOLD_OUTCOMES,
            f"When the choice is 2, draw the dealer's hand as one number from {low} to {high}, "
            "and print both hands.",
            {"dealer": deck.dealer(1), "hand": hand},
            *unanswered("dealer-wins"),
            ("hands-not-shown", ANY_RULE),
        ),
        "winner": stage(
            "who wins after a hold",
            HOLD_OUTCOMES,
            f"Print {win} if the dealer is over {target} or has the lower hand, {tie} if the hands "
            f"are equal, and otherwise {lose} A blank line follows.",
            {},
            *(("result-missing", rule) for rule in HOLD_OUTCOMES),
        ),
        "next game": stage(
            "the next game",
            ["game-number"],
            "After every result a new game starts by itself, with the next number, an empty hand "
            "and a first card. Keep the same P1Random.",
            {"result": "lose", "banner": 2, **opening},
            ("game-not-ended", ANY_RULE),
            *(("ends-early", rule) for rule in RESULT_OF),
        ),
        "statistics": stage(
            "option 3, statistics",
            ["statistics"],
            "Count the wins, losses and ties as games end. When the choice is 3, "
            "print them, and go on with the same hand.",
            counts,
            *unanswered("statistics"),
        ),
        "percentage": stage(
            "the percentage of wins",
            ["percentage"],
            "End the statistics with the player's wins as a percentage of the finished games, "
            "rounded to one decimal. With no games, it is 0.0.",
            {"total": 3, "percentage": "66.7"},
            ("statistics-line-missing", "percentage"),
        ),
        "invalid": stage(
            "any other number",
            ["invalid-input"],
            "When the choice is none of 1 to 4, say so, and go on with the same hand.",
            {"invalid": True},
            *unanswered("invalid-input"),
        ),
    }
