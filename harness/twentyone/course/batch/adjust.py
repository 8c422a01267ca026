"""The instructor's decisions about single students: lateness, extensions and overrides."""

import math
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import TypeVar

from twentyone.course.roster import HandIn
from twentyone.errors import InputError
from twentyone.model import Late, Policy, Private
from twentyone.result import Adjustment, Note
from twentyone.score import Marks, tidy
from twentyone.text import count, listing, quote

Value = TypeVar("Value")


def _names(handin: HandIn) -> set[str]:
    known = [handin.id, *(value for student in handin.students for value in student.values())]
    return {str(name).casefold() for name in known if name}


def lookup(entries: Mapping[str, Value], handin: HandIn) -> Value | None:
    """The entry under this submission's id, or under any name or number of its students."""
    names = _names(handin) if entries else ()
    return next((value for key, value in entries.items() if key.casefold() in names), None)


def check(handins: Sequence[HandIn], policy: Policy, private: Private) -> list[str]:
    """Refuse what could be applied wrongly. Returns a sentence for each entry that fits nobody."""
    owners: dict[str, list[str]] = {}
    for handin in handins:
        for name in _names(handin):
            owners.setdefault(name, []).append(handin.id)
    strangers = []
    sections = {
        "extensions": private.extensions,
        "overrides": private.overrides,
        "entries": private.entries,
    }
    for section, entries in sections.items():
        keys: dict[str, str] = {}
        for key in entries:
            found = owners.get(key.casefold(), [])
            if found and keys.setdefault(found[0], key) != key:
                raise InputError(
                    f"In the private file's {section}, {quote(keys[found[0]])} and {quote(key)} "
                    "are the same submission. Keep one entry."
                )
            if len(found) > 1:
                choices = listing(map(quote, found), "or")
                raise InputError(
                    f"In the private file's {section}, {quote(key)} could "
                    f"be {choices}. Use one of those ids."
                )
            if not found:
                strangers.append(
                    f"{quote(key)}, in the private file's {section}, matches no submission "
                    "and was not applied. Use an id from grades.csv."
                )
    if policy.late and any(h.submitted_at and h.submitted_at.tzinfo for h in handins):
        for deadline in (policy.late.due, *(entry.until for entry in private.extensions.values())):
            if deadline and not deadline.tzinfo:
                shown = f"{deadline:%Y-%m-%d %H:%M}"
                raise InputError(
                    f"This download's times have a time zone, and the deadline {shown} has none. "
                    f"Add yours, as in {shown}-05:00."
                )
    return strangers


def _days_late(handin: HandIn, late: Late, due: datetime | None) -> int:
    if handin.submitted_at is None or due is None:
        return int(handin.late)  # The download says that it was late, but not by how much.
    submitted = handin.submitted_at.replace(tzinfo=handin.submitted_at.tzinfo or due.tzinfo)
    return max(math.ceil(((submitted - due).total_seconds() - 60 * late.grace_minutes) / 86400), 0)


def is_late(handin: HandIn, policy: Policy) -> bool:
    return policy.late is not None and _days_late(handin, policy.late, policy.late.due) > 0


def adjusted(marks: Marks, handin: HandIn, policy: Policy, private: Private) -> Marks:
    score, changes, review = marks.score, list(marks.adjustments), list(marks.review)
    if (late := policy.late) and (days := _days_late(handin, late, late.due)):
        if extension := lookup(private.extensions, handin):
            dated = extension.until and handin.submitted_at
            days = _days_late(handin, late, extension.until) if dated else 0
            until = f" until {extension.until:%Y-%m-%d %H:%M}" if extension.until else ""
            reason = f"Extension{until}. {extension.reason}".strip()
            changes.append(Adjustment(kind="extension", points=0, reason=reason))
        if days and score is not None:
            percent = min(days * late.percent_per_day, late.max_percent)
            penalty = tidy(min(marks.maximum * percent / 100, score))
            reason = f"{count(days, 'day')} late: {percent:g}% of the maximum."
            changes.append(Adjustment(kind="late", points=-penalty, reason=reason))
            score = tidy(score - penalty)
            if handin.submitted_at is None or late.due is None:
                message = "The download marks this as late without a time, so it was charged "
                review.append(Note(code="late-undated", message=f"{message}for one day."))
    if override := lookup(private.overrides, handin):
        change = tidy(override.score - (score or 0))
        changes.append(Adjustment(kind="override", points=change, reason=override.reason))
        score = override.score
        if score > marks.maximum:
            message = f"The override is above the maximum of {marks.maximum:g}."
            review.append(Note(code="above-maximum", message=message))
    return marks._replace(score=score, adjustments=changes, review=review)
