"""Whether a program was written for the usual game rather than this term's.

Each thing that this term has changed gets one vote. The number of faults would not do: under the
wrong rules, one large mistake hides the small ones.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import takewhile

from twentyone.judging import Setting
from twentyone.model import Run
from twentyone.result import Note
from twentyone.text import listing

from ..deck import deck_for
from ..edition import Edition, usual_edition
from ..game import RESULT_OF, outcome_of
from .parse.messages import EXACT, vocabulary_for
from .parse.values import Transcript, read_run

FEWEST_CARDS = 5  # in a row, to be beyond chance
Vote = bool | None  # True for the usual game, False for this term's


def other_edition(runs: Sequence[Run], setting: Setting, edition: Edition) -> list[Note]:
    usual = usual_edition()
    if usual is edition:
        return []
    runs = [run for run in runs if not run.draws]
    as_usual, as_ours = (_read(runs, each, setting) for each in (usual, edition))
    lines_usual, lines_ours = _exact_lines(as_usual, usual), _exact_lines(as_ours, edition)
    votes: dict[str, Vote] = {
        f"text.{kind}": _more(lines_usual[kind], lines_ours[kind])
        for kind in edition.texts
        if edition.texts[kind] != usual.texts[kind]
    }
    read = as_usual if lines_usual.total() > lines_ours.total() else as_ours
    if edition.target != usual.target:
        votes["target"] = _far_fewer(lambda each: _wrong_hits(read, each), usual, edition)
    if edition.dealer_hands != usual.dealer_hands:
        votes["dealer's range"] = _dealer_vote(read, usual, edition)
    if (edition.names, edition.worths) != (usual.names, usual.worths):
        votes["cards"] = _far_fewer(lambda each: _wrong_cards(read, each), usual, edition)
    # A program that uses the provided generator has this term's seed, whenever it was written.
    if edition.seed != usual.seed and not any(turn.draws for run in runs for turn in run.turns):
        old, new = (
            _cards_in_order(as_usual, usual, setting),
            _cards_in_order(as_ours, edition, setting),
        )
        votes["seed"] = _more(old, new) if max(old, new) >= FEWEST_CARDS else None

    kept = [name for name, vote in votes.items() if vote]
    if len(kept) <= list(votes.values()).count(False):
        return []
    message = (
        "It fits the usual game better than this term's, so it may be from another term. "
        f"It has the usual {listing(kept)}."
    )
    return [Note(code="other-edition", message=message)]


def _more(usual: int, ours: int) -> Vote:
    return None if usual == ours else usual > ours


def _far_fewer(misfits: Callable[[Edition], int], usual: Edition, edition: Edition) -> Vote:
    """A program that fits neither is no evidence for the usual game."""
    old, new = misfits(usual), misfits(edition)
    return True if 4 * old < new else False if new < old else None


def _read(runs: Sequence[Run], edition: Edition, setting: Setting) -> list[Transcript]:
    vocabulary = vocabulary_for(edition, setting.wordings)
    return [read_run(run, vocabulary) for run in runs]


def _exact_lines(read: Sequence[Transcript], edition: Edition) -> Counter[str]:
    """By kind. One that has the very capitals counts twice, since a text may change only those."""
    lines: Counter[str] = Counter()
    for turn in (turn for transcript in read for turn in transcript.turns):
        for line in (*turn.screen.slots.values(), *turn.screen.extras):
            if line.quality == EXACT:
                lines[line.kind] += 1 + (line.text == edition.line(line.kind, line.value))
    return lines


def _wrong_hits(read: Sequence[Transcript], edition: Edition) -> int:
    wrong = 0
    for turn in (turn for transcript in read for turn in transcript.turns):
        if turn.choice == "hit" and (hand := turn.screen.facts.get("hand")):
            due = RESULT_OF.get(outcome_of(edition, hand) or "")
            shown = turn.screen.facts.get("result")
            wrong += {"win": "blackjack", "lose": "bust"}.get(shown or "", shown) != due
    return wrong


def _wrong_cards(read: Sequence[Transcript], edition: Edition) -> int:
    """Each different one once, so that a change to one card is not lost among the rest."""
    cards = {
        (value.turn.screen.slots[value.name].value.upper(), value.added)
        for transcript in read
        for value in transcript.values
        if value.is_card and value.name in value.turn.screen.slots and value.added is not None
    }
    due = {(name.upper(), edition.worths[rank]) for rank, name in edition.names.items()}
    return len(cards - due) + len(due - cards)


def _dealer_vote(read: Sequence[Transcript], usual: Edition, edition: Edition) -> Vote:
    shown = [v.named for each in read for v in each.values if v.name == "dealer" and v.named]
    hands, old, new = set(shown), set(usual.dealer_hands), set(edition.dealer_hands)
    if hands - new and hands <= old:
        return len(hands ^ old) < len(hands ^ new) or None
    # Inside a wider range, only a great many hands show that its other values never come.
    if hands == old and len(shown) > 20 * len(new):
        return True
    return False if hands - old and len(hands ^ new) < len(hands ^ old) else None


def _cards_in_order(read: Sequence[Transcript], edition: Edition, setting: Setting) -> int:
    """The most cards that any run begins with as this edition's seed deals them."""
    deck, most = deck_for(edition, setting, 0), 0
    for transcript in read:
        fits = (v.named == deck.card(at) for at, v in enumerate(transcript.values) if v.is_card)
        most = max(most, sum(takewhile(bool, fits)))
    return most
