"""Canvas: name_[LATE_]user_attachment_file, all in one folder."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from statistics import median_low
from typing import NamedTuple

from twentyone.course.lms.claims import Claim
from twentyone.course.lms.download import Item
from twentyone.course.roster import student
from twentyone.result import Note
from twentyone.submission.entries import suffix_of
from twentyone.text import quote

_TAIL = re.compile(
    r"(?:(?P<late>LATE|late)_)?(?P<user>anon_[A-Za-z0-9]+|[0-9]{1,20})_"
    r"(?:(?P<attachment>[0-9]{1,20})_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
)
_NAME = re.compile(r"[\w-]*")
_ADDED = r"-(?:[1-9][0-9]?|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"
_RENAMED = re.compile(rf"(.+){_ADDED}(\.[^.]+)")
# No class has a hyphen in its name, so every such ending can go, whoever added it.
_RENAMED_JAVA = re.compile(rf"(.+?)(?:{_ADDED})+(\.[^.]+)")


class _Reading(NamedTuple):
    item: Item
    name: str
    late: bool
    user: str
    attachment: int
    file: str


def canvas_claims(items: Sequence[Item], usernames: Collection[str]) -> list[Claim]:
    options = [readings for item in items if (readings := _readings(item))]
    certain = [readings[0] for readings in options if len(readings) == 1]
    known = {reading.user for reading in certain}.union(usernames)
    attachments = [reading.attachment for reading in certain if reading.attachment]
    usual = median_low(attachments) if attachments else 0

    def doubt(reading: _Reading) -> tuple[bool, int, bool]:
        # The uploads to one assignment have attachment ids of much the same size.
        distance = math.log2(reading.attachment / usual) if reading.attachment and usual else 0
        return reading.user not in known, round(abs(distance)), len(reading.user) < 3

    chosen = [min(readings, key=doubt) for readings in options]
    by_owner = defaultdict(list)
    for reading in chosen:
        by_owner[reading.user, reading.name].append(reading)
    if not _numbers_are_ids(chosen):
        return []
    return [claim for own in by_owner.values() for claim in _claims_of_one(own)]


def _readings(item: Item) -> list[_Reading]:
    """More than one when a group's name ends with a number, or a file's begins with one."""
    readings: list[_Reading] = []
    for start in (0, *(found.end() for found in re.finditer("_", item.name))):
        name = item.name[:start].removesuffix("_")
        match = _TAIL.fullmatch(item.name, start)
        if not match or not _NAME.fullmatch(name) or name != name.lower():
            continue
        if not start and not match["user"].startswith("anon"):
            continue
        reading = _Reading(
            item,
            name,
            bool(match["late"]),
            match["user"],
            int(match["attachment"] or 0),
            match["file"] or match["typed"],
        )
        # "late" and "anon" are markers before they are the end of a name.
        if not any(earlier.file == reading.file for earlier in readings):
            readings.append(reading)
    return readings


def _numbers_are_ids(readings: Sequence[_Reading]) -> bool:
    """False for names such as lab_1_2_someone.py, which merely have the same shape."""
    users = {reading.user for reading in readings}
    owners = {(reading.user, reading.name) for reading in readings}
    files = [one for one in readings if one.attachment and not one.item.is_folder]
    attachments = {reading.attachment for reading in files}
    return len(users) * 2 > len(owners) and (not files or len(attachments) * 2 > len(files))


def _claims_of_one(readings: Sequence[_Reading]) -> list[Claim]:
    versions = defaultdict(list)
    for reading in sorted(readings, key=lambda reading: reading.attachment):
        versions[_original_name(reading.file)].append(reading)
    last = max(readings, key=lambda reading: reading.attachment)
    students = (student(name=last.name, lms_id=last.user),)
    common = Claim(None, (last.user, last.name), last.user, students, None, late=last.late)
    claims = []
    for name, (*earlier, latest) in versions.items():
        notes = []
        if earlier:
            message = f"Of {len(earlier) + 1} uploads of {quote(name)} the latest was graded."
            notes.append(Note(code="latest-attempt", message=message))
        if name != latest.file and suffix_of(name) in (".py", ".java"):
            message = (
                f"{quote(latest.file)} was read as {quote(name)}, "
                "since Canvas numbers a file that is uploaded again."
            )
            notes.append(Note(code="lms-rename", message=message))
        claims += [common._replace(item=reading.item) for reading in earlier]
        claims.append(
            common._replace(
                item=latest.item, name=name, attempts=len(earlier) + 1, notes=tuple(notes)
            )
        )
    return claims


def _original_name(file: str) -> str:
    match = (_RENAMED_JAVA if suffix_of(file) == ".java" else _RENAMED).fullmatch(file)
    return match[1] + match[2] if match else file
