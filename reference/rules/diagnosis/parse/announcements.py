"""Which outcome a turn announces, in the game's words or in the student's own."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...game import COUNTED_AS, HIT_OUTCOMES, OPENING, RESULT_OF
from .messages import EXACT, Message
from .turns import Screen


class Announcement(NamedTuple):
    outcome: str | None  # the one to judge it by
    result: str  # what its result line stands for; empty if it has none, or one we cannot read
    rival: Message | None  # a second result line
    is_sound: bool  # it announces the outcome and nothing else, and then does what is due


def read_announcement(
    screen: Screen, outcomes: Sequence[str | None], meanings: Mapping[str, str], cut_short: bool
) -> Announcement:
    """By the first of `outcomes` that the turn agrees with, or else by the very first."""
    for outcome in dict.fromkeys(outcomes):
        if (announcement := _held_against(screen, outcome, meanings, cut_short)).is_sound:
            return announcement
    return _held_against(screen, outcomes[0], meanings, cut_short)


def _held_against(
    screen: Screen, outcome: str | None, meanings: Mapping[str, str], cut_short: bool
) -> Announcement:
    line, due = screen.slots.get("result"), RESULT_OF.get(outcome or "", "")
    if line is None:
        return Announcement(outcome, "", None, cut_short if due else not screen.has(OPENING[1:]))
    # A line that we cannot read means what it most often stands for in this program.
    result = line.kind or meanings.get(line.shape) or due
    winner = COUNTED_AS.get(result)
    rivals = (
        extra
        for extra in screen.extras
        if extra.kind in COUNTED_AS and (extra.quality == EXACT or COUNTED_AS[extra.kind] != winner)
    )
    rival = next(rivals, None)
    # The right winner in one's own words is a slip of wording. Another outcome's line is not.
    if line.quality != EXACT and result not in HIT_OUTCOMES and winner == COUNTED_AS.get(due):
        result = due
    ends = cut_short or screen.has(OPENING)
    return Announcement(outcome, result, rival, bool(due) and result == due and ends and not rival)
