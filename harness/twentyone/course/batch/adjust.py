"""The instructor's decisions about single students: lateness, extensions and overrides."""

import math
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import TypeVar

from twentyone.course.roster import HandIn
from twentyone.errors import InputError
from twentyone.model import Late, Policy, Private
from twentyone.result import Adjustment, ClassResult, Note
from twentyone.score import tidy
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


def apply(result: ClassResult, handin: HandIn, policy: Policy, private: Private) -> None:
    if policy.late and (days := _days_late(handin, policy.late, policy.late.due)):
        result["late"] = True
        if extension := lookup(private.extensions, handin):
            dated = extension.until and handin.submitted_at
            days = _days_late(handin, policy.late, extension.until) if dated else 0
            until = f" until {extension.until:%Y-%m-%d %H:%M}" if extension.until else ""
            reason = f"Extension{until}. {extension.reason}".strip()
            result["adjustments"].append(Adjustment(kind="extension", points=0, reason=reason))
        if days and result["score"] is not None:
            _charge_lateness(result, handin, policy.late, days)
    if override := lookup(private.overrides, handin):
        change = tidy(override.score - (result["score"] or 0))
        result["adjustments"].append(
            Adjustment(kind="override", points=change, reason=override.reason)
        )
        result["score"] = override.score
        if override.score > result["max_score"]:
            message = f"The override is above the maximum of {result['max_score']:g}."
            result["review"].append(Note(code="above-maximum", message=message))


def _charge_lateness(result: ClassResult, handin: HandIn, late: Late, days: int) -> None:
    score = result["score"] or 0
    percent = min(days * late.percent_per_day, late.max_percent)
    penalty = tidy(min(result["max_score"] * percent / 100, score))
    reason = f"{count(days, 'day')} late: {percent:g}% of the maximum."
    result["adjustments"].append(Adjustment(kind="late", points=-penalty, reason=reason))
    result["score"] = tidy(score - penalty)
    if handin.submitted_at is None or late.due is None:
        message = "The download marks this as late without a time, so it was charged for one day."
        result["review"].append(Note(code="late-undated", message=message))
