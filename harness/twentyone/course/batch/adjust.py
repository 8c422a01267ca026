"""Applies the instructor's decisions about one submission to its score, in a fixed order."""

import math
from datetime import datetime

from twentyone.course.batch.decided import Decided
from twentyone.model import Late, Policy
from twentyone.result import Adjustment, Note
from twentyone.score import Marks, tidy
from twentyone.text import count


def adjusted(marks: Marks, decided: Decided, policy: Policy, has_program: bool) -> Marks:
    marks = marks._replace(maximum=tidy(marks.maximum + sum(policy.manual.values())))
    if has_program:
        if policy.manual and marks.score == 0 and not decided.override:
            # A mark for style would hide it from the flag that every other zero gets.
            marks = _flagged(marks, "zero", "The program earns 0, before its marks.")
        if marks.score is not None:
            is_marked = policy.manual.keys() <= decided.marks.keys()
            total = tidy(marks.score + sum(decided.marks.values()))
            marks = marks._replace(score=total if is_marked else None)
        if policy.late:
            marks = _with_lateness(marks, decided, policy.late)
        for points, reason in decided.adjustments:
            if marks.score is not None:
                points = tidy(max(points, -marks.score))
                marks = _changed(marks, Adjustment(kind="adjustment", points=points, reason=reason))
    elif decided.adjustments and not decided.override:
        message = "The adjustment was not applied, as there is no score. An override gives one."
        marks = _flagged(marks, "adjustment-unused", message)
    if override := decided.override:
        points = tidy(override.score - (marks.score or 0))
        marks = _changed(marks, Adjustment(kind="override", points=points, reason=override.reason))
    if marks.score is not None and marks.score > marks.maximum:
        what = "override" if override else "adjusted score"
        message = f"The {what} is above the maximum of {marks.maximum:g}."
        marks = _flagged(marks, "above-maximum", message)
    if len(decided.seat.rows) > 1 and (override or decided.adjustments):
        message = f"Your change of the score applies to all {len(decided.seat.rows)} members."
        marks = _flagged(marks, "whole-group", message)
    return marks


def is_late(decided: Decided, late: Late | None) -> bool:
    return _days_late(decided, late, late.due) > 0 if late else decided.seat.handin.late


def _days_late(decided: Decided, late: Late, due: datetime | None) -> int:
    if decided.submitted_at is None or due is None:
        return int(decided.seat.handin.late)  # The download says that it was, but not by how much.
    submitted = decided.submitted_at.replace(tzinfo=decided.submitted_at.tzinfo or due.tzinfo)
    return max(math.ceil(((submitted - due).total_seconds() - 60 * late.grace_minutes) / 86400), 0)


def _with_lateness(marks: Marks, decided: Decided, late: Late) -> Marks:
    days = _days_late(decided, late, late.due)
    time, extension = decided.submitted_at, decided.extension
    if decided.time_is_missing and not time and not days and not decided.marked_on_time:
        message = "The times have no row for this submission, so it was taken to be on time."
        marks = _flagged(marks, "time-missing", message)
    if extension and extension.until and not time and (days or not decided.marked_on_time):
        message = (
            f"The extension until {extension.until:%Y-%m-%d %H:%M} could not be checked, as there "
            "is no time for this submission, so nothing was charged. Give its time with --times."
        )
        marks = _flagged(marks, "extension-unchecked", message)
    if days and extension:
        days = _days_late(decided, late, extension.until) if extension.until and time else 0
        until = f" until {extension.until:%Y-%m-%d %H:%M}" if extension.until else ""
        reason = f"Extension{until}. {extension.reason}".strip()
        marks = _changed(marks, Adjustment(kind="extension", points=0, reason=reason))
    elif days and not (time and late.due):
        remedy = "Give the policy's late a due date" if time else "Give its time with --times"
        message = f"The download marks this as late, so it was charged for one day. {remedy}."
        marks = _flagged(marks, "late-undated", message)
    if not days or marks.score is None:
        return marks
    percent = min(days * late.percent_per_day, late.max_percent)
    penalty = tidy(min(marks.maximum * percent / 100, marks.score))
    reason = f"{count(days, 'day')} late: {percent:g}% of the maximum."
    return _changed(marks, Adjustment(kind="late", points=-penalty, reason=reason))


def _changed(marks: Marks, change: Adjustment) -> Marks:
    has_score = marks.score is not None or change["kind"] == "override"
    score = tidy((marks.score or 0) + change["points"]) if has_score else None
    return marks._replace(score=score, adjustments=[*marks.adjustments, change])


def _flagged(marks: Marks, code: str, message: str) -> Marks:
    return marks._replace(review=[*marks.review, Note(code=code, message=message)])
