"""Brightspace: user-assignment - name - time, as a folder or before each file's name."""

import re
from collections.abc import Sequence

from twentyone.course.lms.claims import Claim
from twentyone.course.lms.download import Item
from twentyone.course.lms.times import parse_time
from twentyone.course.roster import student

_ITEM = re.compile(
    r"(?P<user>\d+)-(?P<assignment>\d+) - (?:(?P<number>\S*\d\S*) - )?(?P<name>.+?) ?- "
    r"(?P<time>(?:(?! - ).)*\d{4}(?:(?! - ).)*)(?: - (?P<file>.+))?"
)


def folder_of(name: str) -> str:
    """The student's folder, also where the download has only files that begin with its name."""
    match = _ITEM.fullmatch(name)
    return name[: match.end("time")] if match else name


def brightspace_claims(items: Sequence[Item]) -> list[Claim]:
    return [
        Claim(
            item,
            owner=(match["user"], match["assignment"]),
            id=match["user"],
            students=(
                student(name=match["name"], lms_id=match["user"], sid=match["number"] or ""),
            ),
            name=match["file"] or "",
            attempt=match["time"],
            time=parse_time(match["time"]),
        )
        for item in items
        if (match := _ITEM.fullmatch(item.name))
    ]
