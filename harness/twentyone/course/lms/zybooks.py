"""zyBooks: a zip for each student, called names_email_date_time. The email may lack its @."""

import re
from collections.abc import Collection, Sequence

from twentyone.course.identifiers import id_key
from twentyone.course.lms.claims import Claim
from twentyone.course.lms.download import Item
from twentyone.course.lms.times import parse_time
from twentyone.course.roster import student

_ITEM = re.compile(
    r"(?P<who>.+_[^_ ]+\.[^\W\d_]{2,})_(?P<time>\d{4}-\d\d-\d\d[_ T]\d\d?[-_:.]\d\d[-_:.]\d\d)"
    r"(?:\.zip)?",
    re.IGNORECASE,
)


def zybooks_claims(items: Sequence[Item], usernames: Collection[str]) -> list[Claim]:
    known = {id_key(name.replace("@", "")) for name in usernames}
    claims = []
    for item in items:
        if match := _ITEM.fullmatch(item.name):
            name, email = _split(match["who"], known)
            students = (student(name=name, email=email),)
            file, time = "" if item.is_folder else item.name, match["time"]
            claims.append(
                Claim(item, (id_key(email),), email, students, file, time, parse_time(time))
            )
    return claims


def _split(who: str, known: Collection[str]) -> tuple[str, str]:
    """An email may hold underscores too, which only a gradebook can tell."""
    pieces = who.split("_")

    def is_known(email: str) -> bool:
        key = id_key(email.replace("@", ""))
        # A username must reach past the last underscore, or it could be one of the names.
        return any(key[:end] in known for end in range(key.rfind("_") + 2, len(key) + 1))

    cuts = range(1, len(pieces) - 1)
    cut = next((cut for cut in cuts if is_known("_".join(pieces[cut:]))), len(pieces) - 1)
    return " ".join(pieces[:cut]), "_".join(pieces[cut:])
