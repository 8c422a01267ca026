"""The class as its instructor knows it: who is who, by any of their names and numbers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from twentyone.course.gradebook.book import Enrolment, Gradebook
from twentyone.course.gradebook.matching import match_rows
from twentyone.course.identifiers import id_key, name_key, unformatted
from twentyone.course.roster import ClassList, HandIn, student
from twentyone.result import Student
from twentyone.text import one_line


class Seat(NamedTuple):
    """A submission and its rows in the gradebook, or the row of someone who sent nothing."""

    handin: HandIn  # with its students as the gradebook has them
    rows: tuple[Enrolment, ...] = ()
    aliases: tuple[Student, ...] = ()  # what the download calls them

    @property
    def sent_nothing(self) -> bool:
        return not self.handin.attempts


def label(submission: str, students: Sequence[Student]) -> str:
    names = "; ".join(who["name"] for who in students if who["name"])
    return one_line(f"{names} ({submission})" if names and names != submission else submission)


def seats_of(roll: ClassList, book: Gradebook | None) -> tuple[list[Seat], Sequence[str]]:
    """Also a sentence for each submitter who has no row."""
    if book is None:
        return [Seat(handin) for handin in roll.handins], ()
    matches = match_rows(book, [(handin.id, handin.students) for handin in roll.handins])
    rows_by_submission = defaultdict(list)
    for row in book.enrolments:
        rows_by_submission[matches.submission_by_line.get(row.line)].append(row)
    seats = []
    for handin in roll.handins:
        rows = tuple(rows_by_submission[handin.id])
        seats.append(Seat(handin._replace(students=_students(handin, rows)), rows, handin.students))
    taken = {handin.id.casefold() for handin in roll.handins}
    for row in rows_by_submission[None]:
        name = row.key
        while name.casefold() in taken:
            name += "~"
        taken.add(name.casefold())
        seats.append(Seat(HandIn(name, book.path, (), (row.student,), attempts=0), (row,)))
    return seats, matches.unmatched


def _students(handin: HandIn, rows: Sequence[Enrolment]) -> tuple[Student, ...]:
    if len(rows) < max(len(handin.students), 1):
        return handin.students  # Whoever has no row would otherwise vanish.
    if len(rows) > 1 or not handin.students:
        return tuple(row.student for row in rows)
    enrolled, sent = rows[0].student, handin.students[0]
    merged = {field: str(value) for field, value in (*sent.items(), *enrolled.items()) if value}
    return (student(**merged),)


class Directory:
    def __init__(self, seats: Sequence[Seat]) -> None:
        self._submissions = {seat.handin.id: seat for seat in seats if not seat.sent_nothing}
        self._seats: defaultdict[tuple[str, str], dict[str, Seat]] = defaultdict(dict)
        for seat in seats:
            for key in _keys(seat):
                self._seats[key][seat.handin.id] = seat

    def find(self, written: str) -> list[Seat]:
        """All who go by this. A submission's own id always means that submission."""
        # The apostrophe is how a spreadsheet marks text, and the # is Brightspace's.
        text = unformatted(written.strip().lstrip("'#"))
        if seat := self._submissions.get(written) or self._submissions.get(text):
            return [seat]
        keys = [("id", id_key(text)), ("email", id_key(text.replace("@", "")))]
        keys.append(("name", name_key(text)))
        found = {name: seat for key in keys if key[1] for name, seat in self._seats[key].items()}
        return list((found or self._seats["mailbox", id_key(text)]).values())


def _keys(seat: Seat) -> Iterator[tuple[str, str]]:
    yield "id", id_key(seat.handin.id)
    for who in (*seat.handin.students, *seat.aliases, *(row.student for row in seat.rows)):
        yield "name", name_key(who["name"])
        yield from (("id", id_key(key)) for key in (who["lms_id"], who["username"], who["sid"]))
        if who["lms_id"]:
            yield "id", id_key(f"Participant {who['lms_id']}")
        # zyBooks drops the @.
        yield "email", id_key(who["email"].replace("@", ""))
        for address in (who["email"], who["username"]):
            if "@" in address:
                yield "mailbox", id_key(address.partition("@")[0])
