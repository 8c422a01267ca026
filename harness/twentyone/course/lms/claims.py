"""Joins the items of a download into one hand-in for each submitter."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timezone
from pathlib import Path
from typing import NamedTuple

from twentyone.course.lms.download import Item
from twentyone.course.roster import HandIn, Part
from twentyone.model import SUFFIXES
from twentyone.result import Note, Student
from twentyone.submission.debris import is_debris
from twentyone.submission.paths import suffix_of
from twentyone.text import listing, quote


class Claim(NamedTuple):
    """What a layout makes of one item."""

    item: Item | None  # None when the download names a submission but lacks it
    owner: tuple[str, ...]  # equal for all items of one submitter
    id: str
    students: tuple[Student, ...]
    name: str | None  # its path in the upload; None when it is not to be read
    attempt: str = ""  # equal for the items of one attempt
    time: datetime | None = None
    late: bool = False
    attempts: int = 1  # when the layout itself knows of more
    notes: tuple[Note, ...] = ()


def hand_ins(source: Path, claims: Iterable[Claim]) -> tuple[HandIn, ...]:
    by_owner = defaultdict(list)
    for claim in claims:
        by_owner[claim.owner].append(claim)
    found = sorted((_hand_in(source, own) for own in by_owner.values()), key=lambda one: one.id)
    # An id names files and cache entries, on disks that may ignore case.
    wanted = {handin.id.casefold() for handin in found}
    seen: Counter[str] = Counter()
    for index, handin in enumerate(found):
        key = handin.id.casefold()
        seen[key] += 1
        if seen[key] > 1:
            while f"{key}~{seen[key]}" in wanted:
                seen[key] += 1
            found[index] = handin._replace(id=f"{handin.id}~{seen[key]}")
    return tuple(found)


def _hand_in(source: Path, claims: Sequence[Claim]) -> HandIn:
    ranks = {claim.attempt: _rank(claim) for claim in claims}
    known = {attempt: rank for attempt, rank in ranks.items() if rank is not None}
    if len(ranks) > 1 and len(known) < len(ranks):
        problem = (
            f"It is not clear which attempt is the latest: {listing(map(quote, ranks), 'or')}. "
            "Leave only that one in the download."
        )
        first = claims[0]
        return HandIn(
            first.id, source, (), first.students, attempts=len(ranks), problems=(problem,)
        )
    latest = max(ranks, key=lambda attempt: known.get(attempt, 0))
    counted = [claim for claim in claims if claim.attempt == latest]
    notes = [note for claim in counted for note in claim.notes]
    if len(ranks) > 1:
        message = f"Of {len(ranks)} attempts the latest, {quote(latest)}, was graded."
        notes.append(Note(code="latest-attempt", message=message))
        if left := _source_names(claims) - _source_names(counted):
            names = listing(map(quote, sorted(left)[:5]))
            message = f"Only an earlier attempt has {names}, which was therefore not used."
            notes.append(Note(code="earlier-files", message=message))
    first = counted[0]
    return HandIn(
        id=first.id,
        source=source,
        parts=_parts(counted),
        students=first.students,
        submitted_at=first.time,
        late=any(claim.late for claim in counted),
        attempts=max(len(ranks), *(claim.attempts for claim in counted)),
        notes=tuple({note["message"]: note for note in notes}.values()),
    )


def _rank(claim: Claim) -> float | None:
    if claim.time:
        return claim.time.replace(tzinfo=claim.time.tzinfo or timezone.utc).timestamp()
    return float(claim.attempt) if claim.attempt.isdecimal() else None


def _source_names(claims: Iterable[Claim]) -> set[str]:
    return {claim.name for claim in claims if claim.name and suffix_of(claim.name) in SUFFIXES}


def _parts(claims: Sequence[Claim]) -> tuple[Part, ...]:
    uses = Counter(claim.name for claim in claims)
    parts = []
    for claim in claims:
        if claim.item is None or claim.name is None:
            continue
        # Names that collide keep their full spelling, so that neither hides the other.
        is_usable = uses[claim.name] == 1 and (claim.name or claim.item.is_folder)
        name = claim.name if is_usable else claim.item.name
        steps = [step for step in name.replace("\\", "/").split("/") if step.strip(".")]
        if not any(map(is_debris, steps)):
            parts.append(Part(claim.item.location, "/".join(steps)))
    return tuple(parts)
