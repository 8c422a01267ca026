"""Canvas: name_[LATE_]user_attachment_file, all in one folder."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Sequence
from statistics import median_low
from typing import NamedTuple

from twentyone.course.lms.claims import Claim
from twentyone.course.lms.download import Item
from twentyone.course.roster import student
from twentyone.result import Note
from twentyone.submission.paths import source_name, suffix_of
from twentyone.text import quote

_TAIL = re.compile(
    r"(?:(?P<late>LATE|late)_)?(?P<user>anon_[A-Za-z0-9]+|[0-9]{1,20})_"
    r"(?:(?P<attachment>[0-9]{1,20})_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
)
_ADDED = r"-(?:[1-9][0-9]?|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"
# It goes before the first period, though older releases put it before the last.
_RENAMED = re.compile(rf"([^.]+){_ADDED}(\..+)|(.+){_ADDED}(\.[^.]+)")
# No class has a hyphen in its name, so every such ending can go, whoever added it.
_RENAMED_JAVA = re.compile(rf"(.+?)(?:{_ADDED})+(\..+)")


class _Split(NamedTuple):
    item: Item
    name: str
    late: bool
    user: str
    attachment: int
    file: str


def canvas_claims(items: Sequence[Item], usernames: Collection[str]) -> list[Claim]:
    options = [splits for item in items if (splits := _splits(item))]
    certain = [splits[0] for splits in options if len(splits) == 1]
    known = {split.user for split in certain}.union(usernames)
    attachments = [split.attachment for split in certain if split.attachment]
    usual = median_low(attachments) if attachments else 0

    def doubt(split: _Split) -> tuple[bool, int, bool]:
        # The uploads to one assignment have attachment ids of much the same size.
        distance = math.log2(split.attachment / usual) if split.attachment and usual else 0
        return split.user not in known, round(abs(distance)), len(split.user) < 3

    chosen = [min(splits, key=doubt) for splits in options]
    by_owner = defaultdict(list)
    for split in chosen:
        by_owner[split.user, split.name].append(split)
    if not _numbers_are_ids(chosen):
        return []
    return [claim for own in by_owner.values() for claim in _claims_of_one(own)]


def _splits(item: Item) -> list[_Split]:
    """More than one when a group's name ends with a number, or a file's begins with one."""
    splits: list[_Split] = []
    for start in (0, *(found.end() for found in re.finditer("_", item.name))):
        name = item.name[:start].removesuffix("_")
        match = _TAIL.fullmatch(item.name, start)
        if not match or not _is_name(name):
            continue
        if not start and not match["user"].startswith("anon"):
            continue
        split = _Split(
            item,
            name,
            bool(match["late"]),
            match["user"],
            int(match["attachment"] or 0),
            match["file"] or match["typed"],
        )
        # "late" and "anon" are markers before they are the end of a name.
        if not any(earlier.file == split.file for earlier in splits):
            splits.append(split)
    return splits


def _is_name(name: str) -> bool:
    """Canvas lowercases it, and keeps accents and vowel signs, which are no letters to Python."""
    kinds = {unicodedata.category(each) for each in name if each != "-"}
    return name == name.lower() and all(kind[0] in "LMN" or kind in ("Pc", "Cf") for kind in kinds)


def _numbers_are_ids(splits: Sequence[_Split]) -> bool:
    """False for names such as lab_1_2_someone.py, which merely have the same shape."""
    users = {split.user for split in splits}
    owners = {(split.user, split.name) for split in splits}
    files = [one for one in splits if one.attachment and not one.item.is_folder]
    attachments = {split.attachment for split in files}
    return len(users) * 2 > len(owners) and (not files or len(attachments) * 2 > len(files))


def _claims_of_one(splits: Sequence[_Split]) -> list[Claim]:
    versions = defaultdict(list)
    for split in sorted(splits, key=lambda split: split.attachment):
        versions[_original_name(split.file)].append(split)
    last = max(splits, key=lambda split: split.attachment)
    students = (student(name=last.name, lms_id=last.user),)
    common = Claim(None, (last.user, last.name), last.user, students, None, late=last.late)
    claims = []
    for name, (*earlier, latest) in versions.items():
        notes = []
        if earlier:
            message = f"Of {len(earlier) + 1} uploads of {quote(name)} the latest was graded."
            notes.append(Note(code="latest-attempt", message=message))
        if name != latest.file and source_name(name):
            message = (
                f"{quote(latest.file)} was read as {quote(name)}, "
                "since Canvas numbers a file that is uploaded again."
            )
            notes.append(Note(code="lms-rename", message=message))
        claims += [common._replace(item=split.item) for split in earlier]
        claims.append(
            common._replace(
                item=latest.item, name=name, attempts=len(earlier) + 1, notes=tuple(notes)
            )
        )
    return claims


def _original_name(file: str) -> str:
    is_java = suffix_of(source_name(file) or "") == ".java"
    match = (_RENAMED_JAVA if is_java else _RENAMED).fullmatch(file)
    return "".join(match.groups("")) if match else file
