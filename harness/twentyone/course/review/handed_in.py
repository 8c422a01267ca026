"""A student's files, read again from the download."""

from collections.abc import Mapping
from typing import NamedTuple

from twentyone.assignment.plan import Plan
from twentyone.course.batch.job import upload_digest
from twentyone.course.lms import read_handin
from twentyone.course.roster import HandIn
from twentyone.errors import InputError
from twentyone.model import ListedFile, Upload
from twentyone.submission.source_files import Source, named_sources, unnamed_sources
from twentyone.submission.uploads import loaded_files, with_archives_opened

MOST_LISTED = 100
MOST_OTHERS_SHOWN = 6


class Files(NamedTuple):
    programs: list[Source]  # those that could be chosen as the entry
    everything: list[ListedFile]


def as_graded(handin: HandIn, graded: str, plan: Plan) -> Upload:
    """`graded` is the digest of what was."""
    upload = read_handin(handin, plan.assignment.limits, plan.provided_names())
    if upload_digest(upload) != graded:
        problem = "this student's files are not those that were graded"
        raise InputError.at(handin.source, None, problem, "Run `twentyone regrade` first")
    return upload


def files_of(upload: Upload, plan: Plan) -> Files:
    limits, languages = plan.assignment.limits, plan.assignment.languages
    upload = with_archives_opened(upload, limits)
    everything = [*loaded_files(upload), *(file for file in upload.others if not file.skipped)]
    sources = named_sources(everything, limits)
    sources += unnamed_sources(upload, languages, limits, is_last_hope=not sources)
    programs = [
        file
        for file in sources[:MOST_LISTED]
        if file.language in languages and file.text.strip()
        if not file.is_copy_of(plan.provided_names())
    ]
    return Files(programs, everything[:MOST_LISTED])


def shown_sources(graded: Mapping[str, str], files: Files) -> dict[str, str]:
    """Those that were run, and then the other source files."""
    others = [file for file in files.programs if file.path not in graded]
    return {**graded, **{file.saved_as: file.text for file in others[:MOST_OTHERS_SHOWN]}}
