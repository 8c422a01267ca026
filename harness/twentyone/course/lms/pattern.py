"""Any other naming, described by the instructor's regular expression."""

import re
from collections.abc import Sequence

from twentyone.course.lms.claims import Claim
from twentyone.course.lms.download import Download, Item
from twentyone.course.lms.folders import stem
from twentyone.course.lms.times import parse_time
from twentyone.course.roster import student
from twentyone.errors import InputError
from twentyone.submission.paths import join
from twentyone.submission.refusals import MAX_FOLDER_DEPTH
from twentyone.text import listing, quote

_GROUPS = ("id", "name", "file", "time")
_EXAMPLE = r"For 123_game.py, write --pattern '(?P<id>\d+)_(?P<file>.+)'"


def compile_pattern(pattern: str) -> re.Pattern[str]:
    try:
        regex = re.compile(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        problem = f"this is not a regular expression ({error})"
        raise InputError.at("--pattern", None, problem, _EXAMPLE) from error
    if "id" not in regex.groupindex:
        raise InputError.at("--pattern", None, "it has no group named id", _EXAMPLE)
    for group in regex.groupindex:
        if group not in _GROUPS:
            remedy = f"Name groups only {listing(_GROUPS, 'or')}"
            raise InputError.at("--pattern", None, f"the group {quote(group)} is unknown", remedy)
    return regex


def pattern_claims(
    download: Download, items: Sequence[Item], regex: re.Pattern[str], folder: str = ""
) -> list[Claim]:
    claims = []
    for item in items:
        path = join(folder, item.name)
        match = regex.search(path)
        if match and match["id"]:
            claims.append(_claim(item, path, match))
        elif item.is_folder and "/" in regex.pattern and path.count("/") < MAX_FOLDER_DEPTH:
            claims += pattern_claims(download, download.items(item.location), regex, path)
    return claims


def _claim(item: Item, path: str, match: re.Match[str]) -> Claim:
    found = dict.fromkeys(_GROUPS, "") | match.groupdict("")
    suffix = item.name[len(stem(item)) :]
    for group in ("id", "name", "time"):
        if found[group] and match.end(group) == len(path):
            found[group] = found[group].removesuffix(suffix) or found[group]
    time = parse_time(found["time"])
    if found["time"] and not time and not found["time"].isdecimal():
        raise InputError.at(
            "--pattern",
            None,
            f"{quote(found['time'])} in {quote(path)} is not a time",
            "Let the group time match a year-first time (2030-01-31_23-59) or an attempt's number",
        )
    file = found["file"] or ("" if item.is_folder and path == item.name else item.name)
    if not file.endswith(suffix):
        file += suffix
    students = (student(name=found["name"]),) if found["name"] else ()
    owner = (found["id"], found["name"])
    return Claim(item, owner, found["id"], students, file, found["time"], time)
