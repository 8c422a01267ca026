"""Moodle: name_participant_assignsubmission_plugin, as a folder or before each file's name."""

import re
from collections.abc import Sequence

from twentyone.course.lms.claims import Claim
from twentyone.course.lms.download import Item
from twentyone.course.roster import student

_ITEM = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_(?P<plugin>[a-z]+)(?:_(?P<file>.*))?"
)


def moodle_claims(items: Sequence[Item]) -> list[Claim]:
    claims = []
    for item in items:
        if match := _ITEM.fullmatch(item.name):
            found = match.groupdict("")
            name, number = found["name"], found["id"]
            # The number is a group's when the name is; only the worksheet can tell.
            students = (student(name=name, lms_id=number),)
            file = found["file"] or ("" if found["plugin"] == "file" else found["plugin"])
            claims.append(Claim(item, (number, name), number or name or item.name, students, file))
    return claims
