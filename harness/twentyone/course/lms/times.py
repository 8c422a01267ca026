"""Reads the times that stand in file names and sheets."""

import re
from datetime import datetime, timedelta, timezone

_YEAR_FIRST = re.compile(
    r"(?P<year>\d{4})\D?(?P<month>\d\d)\D?(?P<day>\d\d)"
    r"(?:\D{0,3}(?P<hour>\d\d?)\D?(?P<minute>\d\d)(?:[-_:.]?(?P<second>\d\d)(?:\.\d+)?)?)?"
    r" ?(?P<half>[ap]m)? ?(?P<zone>z|utc|gmt|[+-]\d\d:?\d\d)?"
)
_CLOCK = (
    r",?[ -](?P<year>\d{4}),? (?:at )?(?P<hour>\d\d?)[h_:.]?(?P<minute>\d\d)(?::(?P<second>\d\d))?"
    r" ?(?P<half>[ap]\.? ?m\.?)? ?(?P<zone>z|utc|gmt|[+-]\d\d:?\d\d)?"
)
_WEEKDAY = r"(?:[^\W\d]+\.?,? )?"
_MONTH_FIRST = re.compile(_WEEKDAY + r"(?P<month>[^\W\d]+)\.? (?P<day>\d\d?)" + _CLOCK)
_DAY_FIRST = re.compile(
    _WEEKDAY + r"(?P<day>\d\d?)\.?[ -](?:de )?(?P<month>[^\W\d]+)\.?(?: de)?" + _CLOCK
)

# How each month begins in English, French, Spanish, Portuguese, German and Dutch.
_MONTHS = (
    ("jan", "ene"),
    ("feb", "fév", "fev"),
    ("mar", "mär", "maa", "mrt", "mrz"),
    ("apr", "avr", "abr"),
    ("may", "mai", "mei"),
    ("jun", "juin"),
    ("jul", "juil"),
    ("aug", "aoû", "ago"),
    ("sep", "set"),
    ("oct", "okt", "out"),
    ("nov",),
    ("dec", "déc", "dic", "dez"),
)


def parse_time(text: str) -> datetime | None:
    """None for anything unclear, such as 01-02-2026."""
    text = " ".join(text.lower().split())
    text = re.sub(r"^(\d{4})[/.-](\d\d?)[/.-](\d\d?)(?= )", _padded, text)
    match = _YEAR_FIRST.fullmatch(text) or _MONTH_FIRST.fullmatch(text)
    match = match or _DAY_FIRST.fullmatch(text)
    if not match:
        return None
    found = match.groupdict("")
    hour = int(found["hour"] or 0)
    if found["half"]:
        hour = hour % 12 + (12 if found["half"].startswith("p") else 0)
    try:
        return datetime(
            int(found["year"]),
            _month(found["month"]),
            int(found["day"]),
            hour,
            int(found["minute"] or 0),
            int(found["second"] or 0),
            tzinfo=_zone(found["zone"]),
        )
    except ValueError:
        return None


def _padded(date: re.Match[str]) -> str:
    return f"{date[1]}-{date[2]:0>2}-{date[3]:0>2}"


def _month(text: str) -> int:
    if text.isdecimal():
        return int(text)
    return next((n for n, starts in enumerate(_MONTHS, 1) if text.startswith(starts)), 0)


def _zone(text: str) -> timezone | None:
    if not text:
        return None
    if text.isalpha():
        return timezone.utc
    offset = timedelta(hours=int(text[1:3]), minutes=int(text[-2:]))
    return timezone(-offset if text.startswith("-") else offset)
