"""A plain folder: each folder, file or zip in it is one submission."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from twentyone.course.lms.claims import Claim
from twentyone.course.lms.download import Download, Item, ZipDownload
from twentyone.model import SUFFIXES
from twentyone.submission.paths import is_archive, source_name, suffix_of, without_suffix

MAX_WRAPPERS = 4

_EXPECTED_PAPERWORK = {"index.html", "license", "readme", "readme.md", "readme.txt"}
_PAPERWORK_SUFFIXES = {".csv", ".json", ".md", ".toml", ".tsv", ".xls", ".xlsx", ".yaml", ".yml"}
_PROJECT_PARTS = {"bin", "build", "main.java", "main.py", "out", "src", "target", "tests", "venv"}


def stem(item: Item) -> str:
    return item.name if item.is_folder else without_suffix(item.name)


def is_paperwork(item: Item) -> bool:
    """Whether a file beside the submissions is the instructor's or the LMS's."""
    return is_expected_paperwork(item) or (
        not item.is_folder and suffix_of(item.name) in _PAPERWORK_SUFFIXES
    )


def is_expected_paperwork(item: Item) -> bool:
    return not item.is_folder and item.name.lower() in _EXPECTED_PAPERWORK


def is_wrapper(download: Download, folder: Item, usernames: Collection[str]) -> bool:
    """Whether a download's only folder holds the class, rather than one student's work."""
    inside = download.items(folder.location)
    if folder.name in usernames or any(item.name.lower() in _PROJECT_PARTS for item in inside):
        return False
    if folder.name == download.path.stem or "submissions" in folder.name.lower():
        return True
    programs = list(filter(_may_be_program, inside))
    if len(programs) == 1 and programs[0].is_folder and folder.location.count("/") < MAX_WRAPPERS:
        return is_wrapper(download, programs[0], usernames)
    if not isinstance(download, ZipDownload):
        # Zipping a class adds a folder around it. On disk, loose sources are likelier one project.
        programs = [item for item in programs if suffix_of(item.name) not in SUFFIXES]
    return len(programs) > 1


def folder_claims(items: Sequence[Item]) -> list[Claim]:
    by_stem = defaultdict(list)
    for item in items:
        if not is_paperwork(item):
            by_stem[stem(item)].append(item)
    claims = []
    for shared, namesakes in by_stem.items():
        # A report belongs with the program of its name; two programs stay two submissions.
        are_rivals = sum(map(_may_be_program, namesakes)) > 1
        for item in namesakes:
            name = item.name if are_rivals else shared
            claims.append(Claim(item, (name,), name, (), "" if item.is_folder else item.name))
    return claims


def _may_be_program(item: Item) -> bool:
    return item.is_folder or bool(source_name(item.name)) or is_archive(item.name)
