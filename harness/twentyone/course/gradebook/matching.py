"""Finds each submission's rows in a gradebook. What is not certain is never guessed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from twentyone.course.gradebook.book import Enrolment, Gradebook
from twentyone.course.identifiers import id_key, name_key, words
from twentyone.course.roster import student
from twentyone.errors import InputError
from twentyone.result import Student
from twentyone.text import listing, quote

_Rows = list[Enrolment]


class Matches(NamedTuple):
    submission_by_line: dict[int, str]
    unmatched: tuple[str, ...]


def match_rows(book: Gradebook, submissions: Sequence[tuple[str, Sequence[Student]]]) -> Matches:
    """Takes each submission's id and submitters."""
    index = _Index(book, (who for _, students in submissions for who in students))
    owners: dict[int, str] = {}
    unmatched = []
    for submission, students in submissions:
        for who in students or [student()]:
            # A group's id says nothing of any one member.
            rows = index.rows_of(who, submission, id_names_student=len(students) < 2)
            if not rows:
                unmatched.append(f"{_submitter(who, submission)} has no row in the gradebook.")
            for row in rows:
                if (rival := owners.setdefault(row.line, submission)) != submission:
                    raise InputError.at(
                        book.path,
                        row.line,
                        f"{describe(row)} could have submitted {quote(rival)} or "
                        f"{quote(submission)}",
                        "Remove one from the download, or delete this row and grade it by hand",
                    )
    return Matches(owners, tuple(unmatched))


def describe(row: Enrolment) -> str:
    who = row.student
    key = who["username"] or who["lms_id"] or who["sid"]
    return f"{quote(who['name'])} ({quote(key)[1:-1]})" if who["name"] else quote(key)


def _submitter(who: Student, submission: str) -> str:
    name = who["name"] or who["email"]
    return f"{quote(name)} of submission {quote(submission)}" if name else quote(submission)


class _Index:
    def __init__(self, book: Gradebook, submitters: Iterable[Student]) -> None:
        self.book = book
        self.rows: defaultdict[tuple[str, str], _Rows] = defaultdict(list)
        for row in book.enrolments:
            keys = {*_identifiers(row.student), ("name", name_key(row.student["name"]))}
            keys.update(("group", _group_key(group)) for group in row.groups)
            keys.add(("words", _any_order(row.student["name"])))
            for address in (row.student["email"], row.student["username"]):
                if "@" in address:  # zyBooks drops the @.
                    keys.add(("address", id_key(address.replace("@", ""))))
            for key in keys:
                self.rows[key].append(row)
        emails = [who["email"] for who in submitters if who["email"]]
        domains = Counter(domain for email in emails for _, domain in self._as_username(email))
        # Where most addresses are a username at one domain, that is the school's.
        self.domains = {name for name, uses in domains.items() if uses > max(len(emails) / 2, 1)}

    def rows_of(self, who: Student, submission: str, id_names_student: bool) -> _Rows:
        group = self._group(who["name"] or who["username"] or submission)
        if who["lms_id"] and self.book.lms in ("canvas", "moodle"):
            rows = self._find("lms_id", id_key(who["lms_id"]))
            rows = [row for row in rows if self._may_own_id(who, row)]
            # A group's download carries the group's own id, or that of just one member.
            if group and not any(_same_name(who, row) for row in rows):
                return group
        else:
            rows = self._by_identifiers(who, submission if id_names_student else "")
            if not rows and group:
                return group
            rows = rows or self._by_name(who, submission)
        rows = sorted({row.line: row for row in rows}.values(), key=lambda row: row.line)
        if len(rows) > 1:
            choices = listing((f"{describe(row)} on line {row.line}" for row in rows), "or")
            raise InputError.at(
                self.book.path,
                rows[0].line,
                f"{_submitter(who, submission)} could be {choices}",
                "Delete the rows that are not theirs, or all of them and grade these by hand",
            )
        return rows

    def _find(self, kind: str, key: str) -> _Rows:
        return self.rows.get((kind, key), []) if key else []

    def _group(self, name: str) -> _Rows:
        rows = self._find("group", _group_key(name))
        rows = [row for row in rows if name in row.groups] or rows
        spellings = {
            group for row in rows for group in row.groups if _group_key(group) == _group_key(name)
        }
        if len({" ".join(words(spelling)) for spelling in spellings}) > 1:
            problem = f"{quote(name)} could be {listing(map(quote, sorted(spellings)), 'or')}"
            raise InputError.at(self.book.path, rows[0].line, problem, "Rename one of the groups")
        return rows

    def _may_own_id(self, who: Student, row: Enrolment) -> bool:
        """Guards against a number from another series: a group's, or another LMS's."""
        name = who["name"]
        if self.book.lms == "canvas" and name == name.lower() and " " not in name:
            return True  # Canvas's own run-together name, which may be a group's
        is_anonymous = not name or name.casefold() == "participant"
        return is_anonymous or not row.student["name"] or _share_a_word(who, row)

    def _by_identifiers(self, who: Student, submission: str) -> _Rows:
        known = _identifiers(who)
        if not known:
            kinds = ("lms_id", "username", "sid", "email")
            rows = [row for kind in kinds for row in self._find(kind, id_key(submission))]
            return rows or self._find("mailbox", id_key(submission))
        rows = [
            row
            for kind, key in known
            if kind in ("username", "sid", "email")
            for row in self._find(kind, key)
        ]
        rows += self._find("username", id_key(who["email"]))
        rows += self._find("email", id_key(who["username"]))
        rows += self._find("address", id_key(who["email"].replace("@", "")))
        if not rows and self.book.lms == "brightspace":  # Its file names may have either number.
            rows = [r for r in self._find("username", id_key(who["sid"])) if _share_a_word(who, r)]
        guesses = list(self._as_username(who["email"]))
        return (
            rows
            or [row for row, domain in guesses if domain in self.domains]
            or [row for row, _ in guesses if _same_name(who, row) or _same_words(who, row)]
        )

    def _as_username(self, email: str) -> Iterator[tuple[Enrolment, str]]:
        """Each row whose username could be the start of this address, and the domain after it."""
        mailbox, at, domain = email.casefold().partition("@")
        cuts = [(mailbox[:cut], mailbox[cut:]) for cut in range(1, mailbox.rfind("."))]
        for username, rest in [(mailbox, domain)] if at else cuts:
            yield from ((row, rest) for row in self._find("username", id_key(username)))

    def _by_name(self, who: Student, submission: str) -> _Rows:
        """A namesake whose username, number or address differs is someone else."""
        kinds = {kind for kind, _ in _identifiers(who)}
        rows = self._find("name", name_key(who["name"] or submission))
        if who["email"] and "@" not in who["email"]:  # The order of zyBooks' names is not known.
            rows = self._find("words", _any_order(who["name"]))
        return [
            row for row in rows if kinds.isdisjoint(kind for kind, _ in _identifiers(row.student))
        ]


def _identifiers(who: Student) -> list[tuple[str, str]]:
    values = {
        "lms_id": who["lms_id"],
        "username": who["username"],
        "sid": who["sid"],
        "email": who["email"],
        "mailbox": who["email"].partition("@")[0],
    }
    return [(kind, id_key(value)) for kind, value in values.items() if value]


def _group_key(name: str) -> str:
    return "".join(words(name))


def _any_order(name: str) -> str:
    return " ".join(sorted(words(name)))


def _same_words(who: Student, row: Enrolment) -> bool:
    return bool(who["name"]) and _any_order(who["name"]) == _any_order(row.student["name"])


def _same_name(who: Student, row: Enrolment) -> bool:
    return bool(who["name"]) and name_key(who["name"]) == name_key(row.student["name"])


def _share_a_word(who: Student, row: Enrolment) -> bool:
    shared = set(words(who["name"])) & set(words(row.student["name"]))
    return bool(shared) or _same_name(who, row)
