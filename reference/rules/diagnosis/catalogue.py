"""Every fault that the diagnosis can name: its code, its rule and its sentence.

Slips of wording and spacing within one line are the harness's, in twentyone/diagnose/text.py.
"""

from collections.abc import Collection
from typing import NamedTuple

from twentyone.diagnose.text import MANY
from twentyone.judging import Fault
from twentyone.model import Place


class Merge(NamedTuple):
    """Faults that share one are a single mistake, once there are `enough` different ones."""

    name: str
    enough: int


CARD_TABLE = Merge("card table", 2)  # Cards looked up at the wrong place in a list of names.
CARD_VALUES = Merge("card values", 3)  # One wrong formula, rather than a slip for each card.
COUNTING = Merge("counting", 3)
COMPARISON_REVERSED = Merge("comparison reversed", 2)
OPTIONS_MIXED_UP = Merge("options mixed up", 2)
NO_WAY_BACK = Merge("no way back to the hand", 2)
ENDS_EARLY = Merge("ends early", 3)
BLANK_LINES = Merge("blank lines", 2)
WORDING_HABIT, SPACING_HABIT = Merge("wording", MANY), Merge("spacing", MANY)
OF_THE_TURN = ""  # in place of a rule: it is the one that the turn puts to the test


class Entry(NamedTuple):
    rule: str
    sentence: str
    merges: tuple[Merge, ...] = ()


_SHOWN = ": the statistics show {shown} {label}, not {due}."
_PERCENTAGE = ": {wins} of {games} games won is shown as {shown}%, not {due}%."

# A name is the finding's code, with a slash and a word where one code has several sentences.
# fmt: off
CATALOGUE = {
    "game-number-wrong": Entry("game-number", "{evidence}"),
    "banner-missing": Entry("game-number", "A game starts without its {line} line."),
    "banner-repeated": Entry("game-number", "{when}, {line} is printed in the middle of a game."),

    "card-not-dealt": Entry("cards", "No card is dealt {how}."),
    "card-not-shown": Entry("cards", "When {card} is dealt {how}, no {line} line announces it."),
    "card-name-wrong": Entry("cards", "Dealt {how}, {card} is announced as {said}."),
    "hand-not-shown": Entry("cards", "The hand is not shown after {card} is dealt {how}."),
    "card-value-wrong": Entry(
        "cards", "Dealt {how}, {card} adds {added} when it is worth {worth}: the hand goes from "
        "{before} to {shown}, not {due}.", (CARD_VALUES,)),
    "hand-not-reset": Entry(
        "cards", "A new game keeps the last game's hand of {last}: its first card is {card}, yet "
        "the hand is {shown}.", (CARD_VALUES,)),
    "hand-not-added": Entry(
        "cards", "A hit replaces the hand when it should add to it: with {card}, the hand goes "
        "from {before} to {shown}, not {due}.", (CARD_VALUES,)),
    "input-ignored": Entry("cards", "The program gives the same answer whatever is typed."),

    "menu-missing": Entry("menu", "{when}, {what} is not shown before the next input is read."),
    "extra-read": Entry(
        "menu", "{when}, the program reads another input without printing anything."),
    "extra-read/question": Entry(
        "game-number", "The program stops to ask {line}, but the next game should start by "
        "itself."),

    "result-too-early": Entry(
        OF_THE_TURN, "{hands} the game should go on, but the program prints {line}."),
    "game-ends-early": Entry("bust", "{hands} the game should go on, but a new one starts."),
    "result-missing": Entry(OF_THE_TURN, "{hands} {verdict}, but {line} is not printed{more}."),
    "result-wrong": Entry(OF_THE_TURN, "{hands} {verdict}, but the program prints {line}."),
    "two-results": Entry(
        OF_THE_TURN, "{hands} {verdict}, but two results are printed: {first} and {second}."),
    "game-not-ended": Entry(OF_THE_TURN, "After {line} no new game starts: the same one goes on."),
    "hands-not-shown": Entry(OF_THE_TURN, "After a hold, the program does not print {lines}."),
    "hands-shown-wrong/hand": Entry(
        OF_THE_TURN, "After a hold on {due}, the player's hand is shown as {shown}."),
    "hands-shown-wrong/dealer": Entry(
        OF_THE_TURN, "The dealer's hand is drawn as {due} but shown as {shown}."),

    "statistics-line-missing": Entry(OF_THE_TURN, "The statistics lack the line {line}."),
    "count-wrong": Entry("statistics", "A count does not follow the games played" + _SHOWN),
    "count-wrong/event": Entry(
        "statistics", "The number of {count} {does} after {events}" + _SHOWN, (COUNTING,)),
    "count-starts-wrong": Entry("statistics", "A count does not start at 0" + _SHOWN),
    "current-game-counted": Entry("statistics", "The game in progress is counted" + _SHOWN),
    "statistics-change-game/counts": Entry(
        "statistics", "Asking for the statistics changes them" + _SHOWN),
    "statistics-change-game/number": Entry(
        "statistics", "Asking for the statistics changes the game number. {evidence}"),
    "statistics-change-game": Entry(
        "statistics", "{when}, {what}, but the same hand should go on.", (NO_WAY_BACK,)),

    "percentage-two-decimals": Entry(
        "percentage", "The percentage has two decimals where one is expected" + _PERCENTAGE),
    "percentage-not-rounded": Entry(
        "percentage", "The percentage is not rounded to one decimal" + _PERCENTAGE),
    "percentage-format": Entry(
        "percentage", "The percentage is not written with digits on both sides of a decimal point"
        + _PERCENTAGE),
    "percentage-integer-division": Entry(
        "percentage", "The percentage loses its fraction, as happens when whole numbers are "
        "divided" + _PERCENTAGE),
    "percentage-whole-number": Entry(
        "percentage", "The percentage is rounded to a whole number, not to one decimal"
        + _PERCENTAGE),
    "percentage-truncated": Entry(
        "percentage", "The percentage is cut off after one decimal, not rounded" + _PERCENTAGE),
    "percentage-is-fraction": Entry(
        "percentage", "The percentage is a fraction of 1, not of 100" + _PERCENTAGE),
    "percentage-wrong": Entry(
        "percentage", "The percentage does not follow from the counts" + _PERCENTAGE),

    "invalid-input-changes-game": Entry(
        "invalid-input", "{when}, {what}, but the same hand should go on.", (NO_WAY_BACK,)),
    "exit-does-not-end": Entry(
        "exit", "{when}, the program should end, but it waits for more input."),
    "output-after-exit": Entry(
        "exit", "{when}, the program should just end, but it prints an extra line: {line}."),

    "draw-wasted": Entry(
        "random-order", "A random number is drawn {when}{fate}, so every later card is different: "
        "{evidence}"),
    "draw-wasted/inferred": Entry(
        "random-order", "The values printed skip a number of P1Random's just before this, so one "
        "is drawn and never used: {evidence}"),
    "draw-out-of-range/limit": Entry("random-order", "{wanted}, but this draws one of {limit}."),
    "draw-out-of-range/shifted": Entry(
        "random-order", "{wanted}. The number drawn here, {number}, stands for {due}, but the "
        "program shows {shown}."),
    "draw-out-of-range/inferred": Entry(
        "random-order", "The dealer's hand is not drawn as one of {low} to {high}: {evidence}"),
    "draw-missing": Entry(
        "random-order", "No new number is drawn from P1Random for this: {evidence}"),
    "generator-remade": Entry(
        "random-order", "This number comes from a new P1Random, which starts again from its first "
        "number: {evidence}"),
    "generator-remade/inferred": Entry(
        "random-order", "The values printed start again from P1Random's first number, so a new "
        "one is being made: {evidence}"),
    "other-random-source": Entry(
        "random-order", "This random number does not come from P1Random, so the game goes "
        "differently: {evidence}"),
    "draws-differ/inferred": Entry(
        "random-order", "From here on the values printed are not the ones that P1Random gives: "
        "{evidence}"),

    "no-response": Entry(OF_THE_TURN, "{when}, the program does not {answer}{instead}."),
    "lines-out-of-order": Entry(
        OF_THE_TURN, "{second} is printed before {first}, but belongs after it."),
    "extra-line": Entry(
        OF_THE_TURN, "{when}, the program prints an extra line: {line}."),
    "ends-early": Entry(
        OF_THE_TURN, "{when}, the program ends, but only option 4 should end it.", (ENDS_EARLY,)),
    "ends-early/silent": Entry(
        OF_THE_TURN, "The program prints nothing. Is the file saved, and is its main() called?",
        (ENDS_EARLY,)),
    "ends-early/result": Entry(
        OF_THE_TURN, "The program ends after {line}, but a new game should start."),

    "decoration": Entry(
        "wording", "The line {line} is decoration that is not expected.", (WORDING_HABIT,)),
    "message-on-stderr": Entry(
        "wording", "{line} is printed to standard error, not standard output."),

    "blank-line-missing": Entry("spacing", "A blank line is missing {between}.", (BLANK_LINES,)),
    "blank-line-missing/break": Entry(
        "spacing", "There is no line break {between}.", (BLANK_LINES,)),
    "blank-line-extra": Entry("spacing", "You print {lines} too many {between}.", (BLANK_LINES,)),
    "blank-line-extra/start": Entry(
        "spacing", "The output should begin with {line}, with no space or blank line before it.",
        (BLANK_LINES,)),
    "stray-space": Entry("spacing", "You print {spaces} {where}.", (SPACING_HABIT,)),
    "prompt-space": Entry("spacing", "The prompt is {line}, but should end in exactly one space."),
    "prompt-ends-line": Entry(
        "spacing", "The prompt {line} ends its line, but the answer should be typed beside it."),
}
# fmt: on


def fault(
    name: str,
    turn: int,
    offset: int | None = None,
    *,
    rule: str = OF_THE_TURN,
    place: Place | None = None,
    key: str = "",
    merges: Collection[Merge] = (),
    explained_by: Collection[str] = (),
    begins: int | None = None,
    **values: object,
) -> Fault:
    """`values` fill in the sentence. The other arguments are those of `Fault`."""
    entry = CATALOGUE[name]
    return Fault(
        code=name.partition("/")[0],
        rule=entry.rule or rule,
        message=entry.sentence.format(**values),
        turn=turn,
        offset=offset,
        place=place,
        key=key,
        families=(*entry.merges, *merges),
        explained_by=frozenset(explained_by),
        is_self_evident=entry.rule == "percentage",
        begins=begins,
    )
