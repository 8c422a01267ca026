"""Reads a CSV file however it was saved, keeping enough to write it back unchanged."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from twentyone.errors import InputError
from twentyone.text import codec_of

MAX_SHEET_MB = 32
MAX_ROWS = 50_000
MAX_LINES = 2**21  # blank ones too, of which a spreadsheet may write a million
MAX_COLUMNS = 5_000
MAX_ROWS_ABOVE_HEADER = 20

_SEPARATORS = ",;\t|"
_LINE = re.compile(r"[^\r\n]*(?:\r?\r?\n|\r)|[^\r\n]+")
_QUOTED = re.compile(r'"[^"]*(?:""[^"]*)*"')
# These codecs write no mark of their own, so the file keeps its byte order.
_MARKS = {
    codec: "\ufeff".encode(codec)
    for codec in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")
}
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_EXPORT_LESS = "Export one section or assignment at a time"
_EXPORT_AGAIN = "Export or save it again as CSV"


class Record(NamedTuple):
    """A row of a CSV file."""

    line: int
    cells: tuple[str, ...]  # unquoted and trimmed
    raw: tuple[str, ...]  # as written, so that it can be written back untouched


class Sheet(NamedTuple):
    """A CSV file from its header on, and how it was saved."""

    records: tuple[Record, ...]
    separator: str
    newline: str
    byte_order_mark: bytes
    codec: str


def read_sheet(
    path: Path, is_header: Callable[[Sequence[str], Sequence[str]], bool], most_rows: int = MAX_ROWS
) -> Sheet:
    """`is_header` is shown a row and the next. With no header, the sheet has no records."""
    data = _read(path)
    marked = (pair for pair in _MARKS.items() if data.startswith(pair[1]))
    codec, mark = next(marked, (codec_of(data), b""))
    try:
        text = data[len(mark) :].decode(codec, "surrogateescape")
    except UnicodeError as error:
        raise InputError.at(path, None, "it is cut short or is not text", _EXPORT_AGAIN) from error
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise InputError.at(path, None, f"it has over {MAX_LINES:,} lines", _EXPORT_LESS)
    lines = _LINE.findall(text)
    newline = found.group() if (found := re.search(r"\r?\n|\r(?!\r\n)", text)) else "\r\n"
    for separator in _SEPARATORS:
        top = list(islice(_records(path, lines, separator), MAX_ROWS_ABOVE_HEADER + 1))
        for index, record in enumerate(top):
            following = top[index + 1].cells if index + 1 < len(top) else ()
            if is_header(record.cells, following):
                rows = islice(_records(path, lines, separator), index, index + most_rows + 2)
                return Sheet(
                    _squared(path, list(rows), separator, most_rows),
                    separator,
                    newline,
                    mark,
                    codec,
                )
    return Sheet((), ",", newline, mark, codec)


def _read(path: Path) -> bytes:
    try:
        if not path.is_file():
            remedy = "Give the path of a CSV file"
            raise InputError.at(path, None, "there is no such file", remedy)
        with path.open("rb") as file:
            data = file.read((MAX_SHEET_MB << 20) + 1)
    except OSError as error:
        problem = f"it could not be read ({error.strerror})"
        raise InputError.at(path, None, problem, "Check its permissions") from error
    if data.startswith(_WORKBOOK_MARKS):
        raise InputError.at(path, None, "this is a workbook or a zip", "Save it as CSV")
    if len(data) > MAX_SHEET_MB << 20:
        raise InputError.at(path, None, f"it is over {MAX_SHEET_MB} MB", "Export fewer columns")
    return data


def _records(path: Path, lines: list[str], separator: str) -> Iterator[Record]:
    """The rows that are not blank."""
    csv.field_size_limit(MAX_SHEET_MB << 20)  # A student may paste a whole program into a cell.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 0
    try:
        for cells in reader:
            if "".join(cells).strip():
                del cells[MAX_COLUMNS + 1 :]
                # csv forgets the quoting, so each cell takes back its own pieces of the row.
                written = "".join(lines[start : reader.line_num]).rstrip("\r\n")
                pieces = iter(written.split(separator))
                raw = [separator.join(islice(pieces, cell.count(separator) + 1)) for cell in cells]
                yield Record(start + 1, tuple(map(str.strip, cells)), tuple(raw))
            start = reader.line_num
    except csv.Error as error:
        raise InputError.at(path, start + 1, f"this is not CSV ({error})", _EXPORT_AGAIN) from error


def _squared(
    path: Path, records: Sequence[Record], separator: str, most_rows: int
) -> tuple[Record, ...]:
    """Every row as wide as the header, since spreadsheets add and drop empty cells at the edges."""
    header = records[0]
    if len(records) > most_rows + 1 or any(len(row.cells) > MAX_COLUMNS for row in records):
        problem = f"it has over {most_rows:,} rows or {MAX_COLUMNS:,} columns"
        raise InputError.at(path, None, problem, _EXPORT_LESS)
    named = [index for index, cell in enumerate(header.cells) if cell]
    start, end = named[0], named[-1] + 1
    squared = []
    for line, cells, raw in records:
        if any(_is_unclosed(cell, separator) for cell in raw):
            raise InputError.at(path, line, "a quotation mark is never closed", _EXPORT_AGAIN)
        if any(cells[len(header.cells) :]):
            problem = "this row has more cells than the header"
            remedy = f"Put quotation marks around any cell that holds {separator!r}"
            raise InputError.at(path, line, problem, remedy)
        padding = ("",) * (end - len(cells))
        squared.append(Record(line, (cells + padding)[start:end], (raw + padding)[start:end]))
    return tuple(squared)


def _is_unclosed(written: str, separator: str) -> bool:
    """csv reads on to the next quotation mark, and would silently swallow what lies between."""
    cell = written.strip(" ")
    if not cell.startswith('"') or _QUOTED.fullmatch(cell):
        return False
    return cell.count('"') % 2 == 1 or any(end in cell for end in (separator, "\r", "\n"))
