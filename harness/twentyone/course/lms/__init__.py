"""Finds the submissions in a class's folder or an LMS's download."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from twentyone.course.lms.blackboard import blackboard_claims
from twentyone.course.lms.brightspace import brightspace_claims
from twentyone.course.lms.canvas import canvas_claims
from twentyone.course.lms.claims import Claim, hand_ins
from twentyone.course.lms.download import Download, Item, open_download
from twentyone.course.lms.folders import (
    MAX_WRAPPERS,
    folder_claims,
    is_expected_paperwork,
    is_paperwork,
    is_wrapper,
)
from twentyone.course.lms.gradescope import METADATA, gradescope_claims
from twentyone.course.lms.moodle import moodle_claims
from twentyone.course.lms.pattern import compile_pattern, pattern_claims
from twentyone.course.lms.zybooks import zybooks_claims
from twentyone.course.roster import ClassList, HandIn
from twentyone.errors import InputError
from twentyone.model import Limits, ListedFile, Upload
from twentyone.submission.refusals import Refused, disk_faults, refusal
from twentyone.submission.uploads import gather
from twentyone.text import quote

MAX_NAME_LENGTH = 500  # a longer name is no LMS's, and would be slow to match

_Found = tuple[str, Sequence[Item], list[Claim]]  # the layout, the items, what it makes of them


def open_class(
    source: Path, pattern: str | None = None, usernames: Collection[str] = ()
) -> ClassList:
    """`usernames`, from a gradebook, settle file names that could be split in two ways."""
    regex = None if pattern is None else compile_pattern(pattern)
    with disk_faults(source):
        if not source.is_dir() and not source.is_file():
            remedy = "Give the LMS's zip or a folder of submissions"
            raise InputError.at(source, None, "there is no such zip or folder", remedy)
    download = open_download(source.absolute())
    levels, wrappers = _levels(download, usernames)
    if regex:
        layout, items, claims = _by_pattern(download, [levels[wrappers], *levels], regex)
    else:
        plain = ("folder", levels[wrappers], folder_claims(levels[wrappers]))
        layout, items, claims = _by_lms(download, levels, usernames) or plain
    if not claims:
        remedy = "Give the LMS's zip, or a folder with a folder, file or zip for each student"
        raise InputError.at(source, None, "it holds no submissions", remedy)
    unmatched = (*download.refused, *_unclaimed(download, items, claims, layout))
    return ClassList(layout, hand_ins(download.path, claims), unmatched)


def read_handin(handin: HandIn, limits: Limits, provided: Collection[str] = ()) -> Upload:
    download = open_download(handin.source)
    files: list[ListedFile] = []
    for part in handin.parts:
        try:
            files += download.files(part.location, part.name)
        except Refused as reason:
            return Upload(handin.id, (), problems=(refusal(part.location, reason),))
    upload = gather(handin.id, files, limits, provided)
    return upload._replace(problems=handin.problems + upload.problems)


def _levels(download: Download, usernames: Collection[str]) -> tuple[list[list[Item]], int]:
    """The top's items, then those of each lone folder; and how many look like mere wrapping."""
    levels = [download.items("")]
    wrappers = 0
    for depth in range(MAX_WRAPPERS):
        work = [item for item in levels[-1] if not is_paperwork(item)]
        if len(work) != 1 or not work[0].is_folder:
            break
        levels.append(download.items(work[0].location))
        if wrappers == depth and is_wrapper(download, work[0], usernames):
            wrappers += 1
    return levels, wrappers


def _by_lms(
    download: Download, levels: Sequence[Sequence[Item]], usernames: Collection[str]
) -> _Found | None:
    for items in levels:
        named = [item for item in items if len(item.name) <= MAX_NAME_LENGTH]
        found = {
            "gradescope": gradescope_claims(download, named),
            "moodle": moodle_claims(named),
            "blackboard": blackboard_claims(download, named, usernames),
            "brightspace": brightspace_claims(named),
            "zybooks": zybooks_claims(named, usernames),
            "canvas": canvas_claims(named, usernames),
        }
        layout, claims = max(found.items(), key=lambda pair: len(pair[1]))
        if claims and len(claims) * 2 >= sum(not is_paperwork(item) for item in items):
            return layout, items, claims
    return None


def _by_pattern(
    download: Download, levels: Sequence[Sequence[Item]], regex: re.Pattern[str]
) -> _Found:
    for items in levels:
        work = [item for item in items if not is_expected_paperwork(item)]
        if claims := pattern_claims(download, work, regex):
            return "pattern", items, claims
    if not levels[0]:
        return "pattern", [], []
    remedy = f"Write it for names such as {quote(levels[0][0].name)}"
    raise InputError.at(download.path, None, "--pattern matches nothing here", remedy)


def _unclaimed(
    download: Download, items: Sequence[Item], claims: Sequence[Claim], layout: str
) -> list[str]:
    claimed = {claim.item.location for claim in claims if claim.item}
    entered = {place[: slash.start()] for place in claimed for slash in re.finditer("/", place)}
    reason = {
        "folder": "it does not look like a submission",
        "pattern": "--pattern does not match it",
        "zybooks": "it is not named the way zyBooks names submissions",
    }.get(layout, f"it is not named the way {layout.title()} names submissions")
    sentences = []
    pending = list(items)
    while pending:
        item = pending.pop()
        if item.location in entered:
            pending += download.items(item.location)
        elif not (item.location in claimed or item.name == METADATA or is_expected_paperwork(item)):
            sentences.append(f"{quote(item.location)} was not graded: {reason}.")
    return sorted(sentences)
