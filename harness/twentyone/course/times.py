"""When each student submitted: the instructor's own sheet, or zyBooks' log of runs."""

import re
from collections.abc import Sequence
from datetime import datetime, timezone
from pathlib import Path
from typing import NamedTuple

from twentyone.course.gradebook.formats import plain
from twentyone.course.gradebook.sheets import Record
from twentyone.course.keyed_sheet import read_keyed_sheet
from twentyone.course.lms.times import parse_time
from twentyone.errors import InputError
from twentyone.text import listing, quote

MAX_LOG_ROWS = 200_000  # A log has a row for every trial run.

_TIME_HEADERS = ("submittedat", "datesubmitted", "lastmodifiedsubmission", "submitted")
_YEAR_LAST = re.compile(r"(\d\d?)([/.-])(\d\d?)\2(\d{4}|\d\d),?\s+(.*)")
_CLOCK = re.compile(r"\d:\d\d|T\d{4}|[_-]\d\d-\d\d-\d\d|\d ?[ap]m", re.IGNORECASE)
_REMEDY = "Write it like 2030-02-05 23:59, or 2030-02-05 23:59-05:00 with a time zone"


class TimesRow(NamedTuple):
    line: int
    who: str
    time: datetime


class TimesSheet(NamedTuple):
    path: Path
    rows: Sequence[TimesRow]


def load_times(path: Path, title: str) -> TimesSheet:
    """`title` picks the lab from a log that has several."""
    header, rows = read_keyed_sheet(path, ["id", "submitted_at"], MAX_LOG_ROWS)
    names = list(map(plain, header.cells))
    stems = [name.removesuffix("utc") for name in names]
    at = next((stems.index(name) for name in _TIME_HEADERS if name in stems), None)
    if at is None:
        remedy = "Give that name to the column of times"
        raise InputError.at(path, header.line, "there is no column submitted_at", remedy)
    is_log = "zybookcode" in names or "ziplocation" in names
    if is_log:
        rows = _submissions_in_log(path, names, rows, title)
    rows = [(who, row) for who, row in rows if row.cells[at] not in ("", "-")]
    is_day_first = _is_day_first(path, [(row.line, row.cells[at]) for _, row in rows])
    found: list[TimesRow] = []
    for who, row in rows:
        time = _time(row.cells[at], is_day_first)
        if time is None:
            problem = f"{quote(row.cells[at])} is not a date with a time of day"
            raise InputError.at(path, row.line, problem, _REMEDY)
        if not time.tzinfo and (is_log or names[at].endswith("utc")):
            time = time.replace(tzinfo=timezone.utc)
        if found and bool(time.tzinfo) != bool(found[0].time.tzinfo):
            problem = f"only one of this time and that on line {found[0].line} has a time zone"
            raise InputError.at(path, row.line, problem, "Give all of them one, or none")
        if not who:
            raise InputError.at(path, row.line, "this time has no id", "Say whose it is")
        found.append(TimesRow(row.line, who, time))
    return TimesSheet(path, found)


def _submissions_in_log(
    path: Path, names: Sequence[str], rows: Sequence[tuple[str, Record]], title: str
) -> list[tuple[str, Record]]:
    labs: dict[tuple[str, str], list[tuple[str, Record]]] = {}
    for who, row in rows:
        cell = dict(zip(names, row.cells, strict=True))
        is_trial = cell.get("issubmission", cell.get("submission", "")).lower() in ("0", "false")
        if who and not is_trial and cell.get("userid") != "-1":  # -1 is the model solution.
            lab = cell.get("contentsection", ""), cell.get("caption", "")
            labs.setdefault(lab, []).append((who, row))
    fitting = [lab for lab in labs if plain(title) in plain(lab[1])] or list(labs)
    if len(fitting) > 1:
        problem = f"it logs several labs: {listing(quote(' '.join(lab)) for lab in fitting[:5])}"
        raise InputError.at(path, None, problem, "Download the log of this lab alone")
    return labs[fitting[0]] if fitting else []


def _is_day_first(path: Path, cells: Sequence[tuple[int, str]]) -> bool:
    """Whether 3/1/2030 is in January. Some date of the column has to settle that."""
    dates = [(line, match) for line, cell in cells if (match := _YEAR_LAST.fullmatch(cell))]
    if any(int(match[1]) > 12 or match[2] == "." for _, match in dates):
        return True
    if all(int(match[3]) <= 12 for _, match in dates):
        for line, match in dates:
            if int(match[1]) != int(match[3]):
                problem = f"{quote(match[0])} could have the day or the month first"
                remedy = "Format the column as yyyy-mm-dd hh:mm, and save it again"
                raise InputError.at(path, line, problem, remedy)
    return False


def _time(cell: str, is_day_first: bool) -> datetime | None:
    if match := _YEAR_LAST.fullmatch(cell):
        day, month = (match[1], match[3]) if is_day_first else (match[3], match[1])
        year = match[4] if len(match[4]) == 4 else f"20{match[4]}"
        cell = f"{year}-{month:0>2}-{day:0>2} {match[5]}"
    return parse_time(cell.lstrip("'")) if _CLOCK.search(cell) else None


def time_of(downloaded: datetime | None, times: Sequence[datetime]) -> datetime:
    """Of a student's times the latest, unless the download's own shows which upload it holds."""
    if downloaded and len(times) > 1:
        for time in sorted(times, reverse=True):
            # The download's clock may be in any zone, and zones differ by half hours.
            apart = abs(time.replace(tzinfo=None) - downloaded.replace(tzinfo=None))
            if apart.total_seconds() <= 14 * 3600 and not apart.seconds % 1800:
                return time
    return max(times)
