"""A sheet of the instructor's in which each row is about one student."""

from collections.abc import Sequence
from pathlib import Path

from twentyone.course.gradebook.formats import HEADERS, plain
from twentyone.course.gradebook.sheets import MAX_ROWS, Record, read_sheet
from twentyone.course.identifiers import is_rounded
from twentyone.errors import InputError
from twentyone.text import listing

# The first of these that a sheet has says whose a row is.
_ID_HEADERS = ("id", "identifier", *HEADERS["email"], *HEADERS["username"], *HEADERS["sid"])


def read_keyed_sheet(
    path: Path, columns: Sequence[str], most_rows: int = MAX_ROWS
) -> tuple[Record, list[tuple[str, Record]]]:
    """The header, and each row with its id. `columns` are named if there is no header."""

    def is_header(row: Sequence[str], _: Sequence[str]) -> bool:
        return len(row) > 1 and any(plain(cell) in _ID_HEADERS for cell in row)

    records = read_sheet(path, is_header, most_rows).records
    if not records:
        remedy = f"Begin with a row that names the columns {listing(columns)}"
        raise InputError.at(path, 1, "there is no header with a column id", remedy)
    header, *rows = records
    names = list(map(plain, header.cells))
    at = next(names.index(name) for name in _ID_HEADERS if name in names)
    for row in rows:
        if is_rounded(row.cells[at]):
            problem = f"a spreadsheet has rounded the id to {row.cells[at]}"
            raise InputError.at(
                path, row.line, problem, "Format that column as text, and retype it"
            )
    return header, [(row.cells[at], row) for row in rows if row.cells != header.cells]
