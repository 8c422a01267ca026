"""Reads a CSV file however it was saved, keeping enough to write it back unchanged."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from twentyone.course.roster import Record, Sheet
from twentyone.errors import InputError
from twentyone.text import detect_encoding

MAX_SHEET_MB = 32
MAX_ROWS = 50_000
MAX_COLUMNS = 5_000
MAX_ROWS_ABOVE_HEADER = 20

_SEPARATORS = ",;\t|"
_LINE_END = re.compile(r"\r*\n|\r")
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_EXPORT_AGAIN = "Export the gradebook again as CSV"


def read_sheet(path: Path, is_header: Callable[[Sequence[str], Sequence[str]], bool]) -> Sheet:
    """`is_header` is shown a row and the next. With no header, the sheet has no records."""
    data = _read(path)
    mark, codec = detect_encoding(data)
    try:
        text = data[len(mark) :].decode(codec, "surrogateescape")
    except UnicodeError as error:
        raise InputError.at(path, None, "it is cut short or is not text", _EXPORT_AGAIN) from error
    newline = found.group()[-2:] if (found := _LINE_END.search(text)) else "\r\n"
    for separator in _SEPARATORS:
        top = list(islice(_split(text, separator), MAX_ROWS_ABOVE_HEADER + 1))
        for index, record in enumerate(top):
            following = top[index + 1].cells if index + 1 < len(top) else ()
            if is_header(record.cells, following):
                records = list(islice(_split(text, separator), index, index + MAX_ROWS + 2))
                return Sheet(_squared(path, records), separator, newline, mark, codec)
    return Sheet((), ",", newline, mark, codec)


def _read(path: Path) -> bytes:
    try:
        if not path.is_file():
            remedy = "Give the CSV file that your LMS exports"
            raise InputError.at(path, None, "there is no such file", remedy)
        with path.open("rb") as file:
            data = file.read((MAX_SHEET_MB << 20) + 1)
    except OSError as error:
        problem = f"it could not be read ({error.strerror})"
        raise InputError.at(path, None, problem, "Check its permissions") from error
    if data.startswith(_WORKBOOK_MARKS):
        raise InputError.at(path, None, "this is a workbook or a zip", "Save the gradebook as CSV")
    if len(data) > MAX_SHEET_MB << 20:
        raise InputError.at(path, None, f"it is over {MAX_SHEET_MB} MB", "Export fewer columns")
    return data


def _split(text: str, separator: str) -> Iterator[Record]:
    """The rows that are not blank. The csv module would lose how each cell was quoted."""
    plain = rf"[^{separator}\r\n]*"
    cell = re.compile(rf' *"([^"]*(?:""[^"]*)*)" *(?![^{separator}\r\n])|{plain}')
    blank_rows = re.compile(rf"[{separator} \r\n]*[\r\n]")
    position, line = 0, 1
    while position < len(text):
        start = position
        cells, raw = [], []
        while match := cell.match(text, position):
            raw.append(match[0])
            cells.append((match[0] if match[1] is None else match[1].replace('""', '"')).strip())
            position = match.end()
            if not text.startswith(separator, position) or len(raw) > MAX_COLUMNS:
                break
            position += 1
        if any(cells) or len(raw) > MAX_COLUMNS:
            yield Record(line, tuple(cells), tuple(raw))
        if len(raw) > MAX_COLUMNS:
            return
        if gap := blank_rows.match(text, position):
            position = gap.end()
        passed = text[start:position]
        line += passed.count("\n") or passed.count("\r")


def _squared(path: Path, records: Sequence[Record]) -> tuple[Record, ...]:
    """Every row as wide as the header, since spreadsheets add and drop empty cells at the edges."""
    header = records[0]
    if len(records) > MAX_ROWS + 1 or len(records[-1].cells) > MAX_COLUMNS:
        problem = f"it has over {MAX_ROWS:,} rows or {MAX_COLUMNS:,} columns"
        raise InputError.at(path, None, problem, "Export one section or assignment at a time")
    named = [index for index, cell in enumerate(header.cells) if cell]
    start, end = named[0], named[-1] + 1
    squared = []
    for line, cells, raw in records:
        if any(cell.startswith('"') and cell.count('"') % 2 for cell in raw):
            raise InputError.at(path, line, "a quotation mark is never closed", _EXPORT_AGAIN)
        if any(cells[len(header.cells) :]):
            problem = "this row has more cells than the header"
            raise InputError.at(path, line, problem, _EXPORT_AGAIN)
        padding = ("",) * (end - len(cells))
        squared.append(Record(line, (cells + padding)[start:end], (raw + padding)[start:end]))
    return tuple(squared)
