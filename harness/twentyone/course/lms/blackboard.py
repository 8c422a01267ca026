"""Blackboard: title_username_attempt_time_file, with a receipt for each attempt."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from twentyone.course.lms.claims import Claim
from twentyone.course.lms.download import Download, Item, read_file
from twentyone.course.lms.times import parse_time
from twentyone.course.roster import student
from twentyone.submission.refusals import Refused
from twentyone.text import decode

MAX_RECEIPT_KB = 256

# The word "attempt" is translated, and so are the receipt's labels.
_ITEM = re.compile(
    r"(?P<stem>.+?_.+?)_(?P<word>[^_\d]+)_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
_ATTEMPT = ("attempt", "poging", "versuch", "intento", "tentative", "tentativa", "tentativo")
_FIRST_LINE = re.compile(r"[^:]+: *(?P<name>.*?)(?: *\((?P<username>[^()]+)\))?")
_FILE_PAIR = re.compile(r"^\s?[^:\n]+: (.+)\n(?=\s?[^:\n]+: (.+)$)", re.MULTILINE)


class _Receipt(NamedTuple):
    name: str
    username: str
    original_names: dict[str, str]


def blackboard_claims(
    download: Download, items: Sequence[Item], usernames: Collection[str]
) -> list[Claim]:
    matches = {item: match for item in items if (match := _ITEM.fullmatch(item.name))}
    # Any other word must be vouched for by a receipt, or it may be part of someone's own naming.
    words = {*_ATTEMPT, *(match["word"].lower() for match in matches.values() if not match["file"])}
    matches = {item: match for item, match in matches.items() if match["word"].lower() in words}
    receipts = {
        (match["stem"], match["time"]): _read_receipt(download, item)
        for item, match in matches.items()
        if not match["file"]
    }
    signed = {
        stem: receipt
        for (stem, _), receipt in receipts.items()
        if stem.endswith(f"_{receipt.username or receipt.name}")
    }
    stated = {stem: receipt.username or receipt.name for stem, receipt in signed.items()}
    known = {name.casefold() for name in (*usernames, *stated.values())}
    title_length = _title_length({match["stem"] for match in matches.values()}, known)
    names = {stem: receipt.name for (stem, _), receipt in receipts.items() if receipt.name}
    claims = []
    for item, match in matches.items():
        stem, file = match["stem"], match["file"]
        username = stated.get(stem) or (title_length and stem[title_length:])
        username = username or stem.rpartition("_")[2] or stem
        if file and (receipt := receipts.get((stem, match["time"]))):
            file = receipt.original_names.get(item.name, file)
        students = (student(name=names.get(stem, ""), username=username),)
        time = match["time"]
        claims.append(Claim(item, (stem,), username, students, file, time, parse_time(time)))
    return claims


def _title_length(stems: Collection[str], known: Collection[str]) -> int:
    """Titles and usernames may both hold underscores, but all items share the title."""
    first, last = min(stems, default=""), max(stems, default="")
    ends = (found.end() for found in re.finditer("_", first))
    cuts = [end for end in ends if last.startswith(first[:end])]
    return max(
        cuts,
        key=lambda cut: (sum(stem[cut:].casefold() in known for stem in stems), cut),
        default=0,
    )


def _read_receipt(download: Download, item: Item) -> _Receipt:
    try:
        text = decode(read_file(download, item, MAX_RECEIPT_KB << 10))
    except Refused:
        text = ""  # the file names say enough
    match = _FIRST_LINE.fullmatch(text.strip().partition("\n")[0].strip()[:300])
    found = match.groupdict("") if match else {}
    originals = {
        saved.strip(): re.split(r"[/\\]", original.strip())[-1]
        for original, saved in _FILE_PAIR.findall(text)
        if original.isprintable()
    }
    return _Receipt(found.get("name", ""), found.get("username", ""), originals)
