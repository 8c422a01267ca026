"""What the headers of each LMS's export mean."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from twentyone.course.gradebook.book import Lms
from twentyone.course.gradebook.sheets import Record

# Moodle translates its worksheet, so some headers are listed in several languages.
HEADERS = {
    "name": (
        *("student", "studentname", "fullname", "name", "vollständigername"),
        *("nombrecompleto", "nomcomplet", "nomecompleto", "volledigenaam"),
    ),
    "first": ("firstname", "voornaam", "vorname", "prénom"),
    "last": ("lastname", "achternaam", "nachname", "apellidos"),
    "username": (
        *("username", "sisloginid", "gebruikersnaam", "benutzername"),
        *("nombredeusuario", "nomdutilisateur"),
    ),
    "sid": ("sisuserid", "studentid", "orgdefinedid", "idnumber"),
    "email": ("email", "emailaddress", "emailadresse", "direccióndecorreo", "adressedecourriel"),
    "grade": ("grade", "bewertung", "calificación", "note", "nota", "cijfer", "valutazione"),
    "maximum": ("maximumgrade", "bestwertung", "calificaciónmáxima", "notemaximale"),
    "changeable": ("gradecanbechanged", "bewertungkanngeändertwerden"),
    "section": ("section", "sections", "childcourseid"),
    "comment": (
        *("feedbackcomments", "feedbackalskommentar", "comentariosderetroalimentación"),
        *("feedbackparcommentaires", "feedbackopmerkingen"),
    ),
    "typed": ("onlinetext",),
}
GROUP_HEADER = re.compile(r"(\w+ )?(groups?|teams?|gruppe|grupo|groupe|groep|gruppo)( name)?", re.I)
PARTICIPANT = re.compile(r"(\D{2,40}?)\s*([0-9]{1,20})")

_CANVAS_ID = re.compile(r"(.*)\(\d+\)")
_CANVAS_TOTAL = re.compile(r"\b(current|final) (score|points|grade)\b", re.I)
_BLACKBOARD = re.compile(r"(.*)\[[^\[\]:]*:\s*([\d.,]+)\s*([^\[\]]*)\]\s*\|\s*\d+")
_BLACKBOARD_NOT_POINTS = ("percentage", "letter", "text", "complete/incomplete")
_BRIGHTSPACE = re.compile(r"(.*) Points Grade(?:\s*<.*?(?:MaxPoints:\s*([\d.,]+).*)?>)?", re.I)
_DECIMAL = re.compile(r"\d+[.,]\d+")
_MAX_HEADER_LENGTH = 500


class Column(NamedTuple):
    """A column that takes grades."""

    position: int
    title: str
    maximum: str  # as written; empty when the export does not say
    line: int  # where the maximum is, or should be
    takes_points: bool = True


def plain(header: str) -> str:
    return "".join(filter(str.isalnum, header.casefold()))


def find(header: Sequence[str], meaning: str) -> int | None:
    return next((at for at, cell in enumerate(header) if plain(cell) in HEADERS[meaning]), None)


def which_lms(header: Sequence[str], following: Sequence[str]) -> Lms | None:
    if any(len(cell) > _MAX_HEADER_LENGTH for cell in header):
        return None
    names = set(map(plain, header))
    if "id" in names and names & {"student", "studentname", "lastname"}:
        return "canvas"
    if names & {"username", "orgdefinedid"} and (
        "endoflineindicator" in names or any(map(_BRIGHTSPACE.fullmatch, header))
    ):
        return "brightspace"
    has_usernames = not names.isdisjoint(HEADERS["username"])
    if has_usernames and any(re.search(r"\|\s*\d+$|\[Total Pts", cell) for cell in header):
        return "blackboard"
    if {"identifier", "grade"} <= names:
        return "moodle"
    # In any language, a worksheet has "Last modified (...)" twice and numbers its participants.
    dated = [cell.partition("(")[0] for cell in header if cell.endswith(")")]
    if len(set(dated)) < len(dated) and any(map(PARTICIPANT.fullmatch, following)):
        return "moodle"
    return None


def id_column(lms: Lms, records: Sequence[Record]) -> int | None:
    """Where the id that the LMS also puts in its downloads is."""
    header, *rows = records
    names = list(map(plain, header.cells))
    if lms == "canvas":
        return names.index("id")
    if lms != "moodle":
        return None
    if "identifier" in names:
        return names.index("identifier")
    numbered = (
        at for at in range(len(names)) if all(PARTICIPANT.fullmatch(row.cells[at]) for row in rows)
    )
    return next(numbered, 0)


def grade_columns(lms: Lms, records: Sequence[Record]) -> list[Column]:
    header = records[0]
    if lms == "canvas":
        return _canvas_columns(records)
    if lms == "moodle":
        return _moodle_columns(records)
    columns = []
    for at, cell in enumerate(header.cells):
        if lms == "blackboard" and (match := _BLACKBOARD.fullmatch(cell)):
            takes_points = match[3].strip().lower() not in _BLACKBOARD_NOT_POINTS
            columns.append(Column(at, match[1].strip(), match[2], header.line, takes_points))
        elif lms == "brightspace" and (match := _BRIGHTSPACE.fullmatch(cell)):
            columns.append(Column(at, match[1].strip(), match[2] or "", header.line))
    return columns


def comment_columns(lms: Lms, header: Sequence[str], grades: int) -> tuple[int | None, int | None]:
    """Where the comment on a grade goes, and the name of its format."""
    if lms == "moodle":
        return find(header, "comment"), None
    # Blackboard repeats four headers after each column of grades that has them.
    following = takewhile(lambda cell: "|" not in cell, header[grades + 1 : grades + 5])
    places = {plain(cell): at for at, cell in enumerate(following, grades + 1)}
    if lms == "blackboard":
        comments = places.get("feedbacktolearner", places.get("feedbacktouser"))
        return comments, places.get("feedbackformat")
    return None, None


def _canvas_columns(records: Sequence[Record]) -> list[Column]:
    header = records[0]
    at_id = list(map(plain, header.cells)).index("id")
    unnumbered = (row for row in records if not row.cells[at_id].isdecimal())
    points = next((row for row in unnumbered if "pointspossible" in map(plain, row.cells)), None)
    columns = []
    for at, cell in enumerate(header.cells):
        maximum = points.cells[at] if points else ""
        line = points.line if points else header.line + 1
        if match := _CANVAS_ID.fullmatch(cell):
            columns.append(Column(at, match[1].strip(), maximum, line))
        elif maximum[:1].isdecimal() and not _CANVAS_TOTAL.search(cell):
            columns.append(Column(at, cell, maximum, line))
    return columns


def moodle_maximum_column(records: Sequence[Record]) -> int | None:
    header, *rows = records
    if (named := find(header.cells, "maximum")) is not None:
        return named
    if "identifier" in map(plain, header.cells):
        return None  # in English, so it is not there under another name
    constant = [
        at
        for at in range(1, len(header.cells))
        if len({row.cells[at] for row in rows}) == 1 and _DECIMAL.fullmatch(rows[0].cells[at])
    ]
    return constant[-1] if constant else None


def _moodle_columns(records: Sequence[Record]) -> list[Column]:
    header, first, *_ = records
    maximum = moodle_maximum_column(records)
    grades = [at for at, cell in enumerate(header.cells) if plain(cell) in HEADERS["grade"]]
    if not grades and maximum:
        grades = [maximum - 1]
    written = "" if maximum is None else first.cells[maximum]
    return [Column(at, header.cells[at], written, first.line) for at in grades]
