"""Finds whom each of the instructor's decisions is about. What could go astray is refused."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import TypeVar

from msgspec.structs import replace

from twentyone import output_names
from twentyone.course import decision_log
from twentyone.course.batch.decided import Decided, Decisions
from twentyone.course.batch.inputs import Course
from twentyone.course.batch.reviewed import clashes, with_review
from twentyone.course.decision_log import Decision
from twentyone.course.gradebook.book import Enrolment, Gradebook
from twentyone.course.marks import MarksRow
from twentyone.course.people import Directory, Seat, label, seats_of
from twentyone.course.roster import ClassList
from twentyone.course.times import time_of
from twentyone.errors import InputError
from twentyone.options import Location
from twentyone.text import listing, quote

Value = TypeVar("Value")


def decide(course: Course, roll: ClassList, log: Sequence[Decision]) -> Decisions:
    seats, without_row = seats_of(roll, course.book)
    finder, private = _Finder(seats), course.private
    file = course.request.private or ""
    entries = finder.entries(file, "entries", private.entries)
    extensions = finder.entries(file, "extensions", private.extensions)
    adjustments = finder.entries(file, "adjustments", private.adjustments)
    overrides = finder.entries(file, "overrides", private.overrides)
    marks, times = _marks(course, finder), _times(course, finder)
    in_force = decision_log.in_force(log)
    for_all = [each for each in in_force if not each.about]
    by_submission = finder.reviewed(in_force)

    rows = course.book.enrolments if course.book else ()
    if course.book and course.request.section:
        rows = _section(course.book, course.request.section)
        lines = {row.line for row in rows}
        seats = [
            seat._replace(rows=own)
            for seat in seats
            if (own := tuple(row for row in seat.rows if row.line in lines))
        ]
    submissions, absent = [], []
    warnings: list[str] = []
    for seat in seats:
        name, time = seat.handin.id, seat.handin.submitted_at
        marked = marks.get(name, MarksRow(0, name, {}, ""))
        from_files = Decided(
            seat=seat,
            submitted_at=time_of(time, times[name]) if name in times else time,
            time_is_missing=bool(course.times and name not in times and not seat.sent_nothing),
            marked_on_time=roll.layout == "canvas" and not seat.handin.late,
            entry=entries.get(name) or None,
            extension=extensions.get(name),
            adjustments=[adjustments[name]] if name in adjustments else [],
            override=overrides.get(name),
            marks=marked.points,
            comment=marked.comment,
            on_sheet=marked,
        )
        decided = with_review(from_files, [*for_all, *by_submission[name]], course.plan.policy)
        warnings += clashes(from_files, decided)
        if not seat.sent_nothing or decided.override:
            submissions.append(decided)
            continue
        absent.append(decided)
        if decided.adjustments or decided.marks or decided.comment:
            finder.not_applied.append(
                f"{label(name, seat.handin.students)} sent nothing, so their marks or "
                "adjustment were not applied. An override gives them a grade."
            )
    _check_zones(course, submissions)
    unmatched = [*roll.unmatched, *without_row, *finder.not_applied]
    return Decisions(submissions, absent, rows, in_force, unmatched, warnings)


class _Finder:
    def __init__(self, seats: Sequence[Seat]) -> None:
        self._directory = Directory(seats)
        self.not_applied: list[str] = []  # a sentence for each decision

    def submission(self, who: str, file: Location, line: int | None, where: str) -> str | None:
        found = self._directory.find(who)
        if len(found) > 1:
            choices = listing((label(one.handin.id, one.handin.students) for one in found), "or")
            problem = f"{quote(who)}, in {where}, could be {choices}"
            raise InputError.at(file, line, problem, "Use one of those ids")
        if not found:
            self.not_applied.append(
                f"{quote(who)}, in {where}, matches nobody and was not applied. "
                "Use an id from grades.csv."
            )
        return found[0].handin.id if found else None

    def entries(self, file: Location, section: str, given: Mapping[str, Value]) -> dict[str, Value]:
        keys: dict[str, str] = {}
        for key in given:
            name = self.submission(key, file, None, f"the private file's {section}")
            if name and keys.setdefault(name, key) != key:
                problem = f"in {section}, {quote(keys[name])} and {quote(key)} are one submission"
                raise InputError.at(file, None, problem, "Keep one entry")
        return {name: given[key] for name, key in keys.items()}

    def reviewed(self, log: Sequence[Decision]) -> defaultdict[str, list[Decision]]:
        """By submission, each about it alone. Ids change, as when an absent student hands in."""
        found = defaultdict(list)
        for decision in log:
            for name, upload in decision.about.items():
                if len(seats := self._directory.find(name)) == 1:
                    own = seats[0].handin.id
                    found[own].append(replace(decision, about={own: upload}))
                else:
                    self.not_applied.append(
                        f"Decision {decision.number} in {output_names.DECISIONS} was not applied "
                        f"to {quote(name)}, who is no longer in the class."
                    )
        return found


def _marks(course: Course, finder: _Finder) -> dict[str, MarksRow]:
    """A group's members, or two markers, may each have a row, if the rows agree."""
    marks: dict[str, MarksRow] = {}
    if sheet := course.marks:
        for row in sheet.rows:
            if name := finder.submission(row.who, sheet.path, row.line, "the marks"):
                first = marks.setdefault(name, row)
                if any(first.points.get(item, mark) != mark for item, mark in row.points.items()):
                    problem = f"{quote(row.who)} has other marks on line {first.line}"
                    raise InputError.at(sheet.path, row.line, problem, "Keep one of the rows")
                added = "" if row.comment in first.comment else f"\n{row.comment}"
                marks[name] = first._replace(
                    points={**first.points, **row.points}, comment=(first.comment + added).strip()
                )
    return marks


def _times(course: Course, finder: _Finder) -> dict[str, list[datetime]]:
    times = defaultdict(list)
    owners: dict[str, str | None] = {}
    if sheet := course.times:
        for line, who, time in sheet.rows:
            if who not in owners:
                owners[who] = finder.submission(who, sheet.path, line, "the times")
            if name := owners[who]:
                times[name].append(time)
    return times


def _section(book: Gradebook, wanted: str) -> tuple[Enrolment, ...]:
    def names(row: Enrolment) -> Iterator[str]:
        # Canvas writes a student's several sections as "A, B, and C".
        for cell in (row.section, *row.groups):
            yield from filter(None, [cell, *re.split(r",? and |[,;] ?", cell)])

    key = wanted.casefold().split()
    rows = tuple(r for r in book.enrolments if key in (n.casefold().split() for n in names(r)))
    if rows:
        return rows
    known = sorted({name for row in book.enrolments for name in names(row)})
    remedy = "Export it with its column of sections or groups"
    if known:
        remedy = f"Give --section one of {listing(map(quote, known[:20]), 'or')}"
    raise InputError.at(book.path, None, f"nobody is in the section {quote(wanted)}", remedy)


def _check_zones(course: Course, submissions: Sequence[Decided]) -> None:
    late = course.plan.policy.late
    for each in submissions:
        if not (late and each.submitted_at and each.submitted_at.tzinfo):
            continue
        deadlines = [(course.plan.options.policy, late.due)]
        deadlines += [(course.request.private, each.extension.until)] if each.extension else []
        for file, deadline in deadlines:
            if deadline and not deadline.tzinfo:
                shown = f"{deadline:%Y-%m-%d %H:%M}"
                problem = f"the submissions' times have a time zone, and {shown} has none"
                raise InputError.at(file or "", None, problem, f"Add yours, as in {shown}-05:00")
