"""Why an upload is left for a person, and what the student should send."""

import contextlib
import json

from twentyone.model import SUFFIXES, ListedFile, NoProgram
from twentyone.submission.contents import Contents, disguised, too_large
from twentyone.submission.documents import NOTEBOOK, REMEDIES, RICH_TEXT, kind_by_name
from twentyone.submission.paths import source_name, suffix_of
from twentyone.submission.refusals import Refused
from twentyone.submission.source_files import Source
from twentyone.text import clip, decode, listing, quote

MOST_SEARCHED = 200
MOST_SEARCHED_MB = 16
SUBSTANTIAL = 0.3  # of the reference's lines


def work_elsewhere(contents: Contents, share_in_sight: float) -> NoProgram | None:
    """Work in a notebook, rich text or a skipped folder that far outdoes what could be run."""
    resemblance = contents.resemblance
    found: list[tuple[float, NoProgram]] = []
    for file in contents.files:
        if file.disguise in (NOTEBOOK, RICH_TEXT):
            found.append((resemblance.share([_code_in(file.data)]), disguised(file)))
    room = MOST_SEARCHED_MB << 20
    for listed in hiding_places(contents)[:MOST_SEARCHED]:
        if listed.size > room:
            continue
        room -= listed.size
        with contextlib.suppress(Refused):
            found.append((resemblance.share([_code_in(listed.read())]), _hidden(listed)))
    share, reason = max(found, default=(0, None))
    return reason if share >= max(SUBSTANTIAL, 2 * share_in_sight) else None


def hiding_places(contents: Contents) -> list[ListedFile]:
    return [
        listed
        for listed in contents.upload.others
        if kind_by_name(listed.path) == NOTEBOOK or (listed.skipped and source_name(listed.path))
    ]


def documents(contents: Contents) -> list[tuple[str, str]]:
    """Each file that only a person could read, with its kind, likeliest to be the work first."""
    paths = [listed.path for listed in contents.upload.others if not listed.skipped]
    found = [(path, kind) for path in paths if (kind := kind_by_name(path))]
    return sorted(found, key=lambda pair: list(REMEDIES).index(pair[1]))


def _code_in(data: bytes) -> str:
    """Of a notebook, only the code: its prose may well be the handout."""
    text = decode(data)
    try:
        cells = json.loads(text)["cells"]
        return "".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    except (ValueError, LookupError, TypeError, RecursionError):
        return text


def _hidden(listed: ListedFile) -> NoProgram:
    if source_name(listed.path):
        return NoProgram(
            "skipped-work",
            f"The work seems to be in {quote(listed.path)}, among hidden files or a tool's own, "
            "which are not graded. Move it to the top of the submission.",
        )
    problem = f"The work seems to be in {quote(listed.path)}, which is {NOTEBOOK}"
    return NoProgram("not-source", f"{problem}. {REMEDIES[NOTEBOOK]}.")


def why_nothing(contents: Contents, stranger: Source | None) -> NoProgram:
    """`stranger` is the likeliest source, which has proved not to be this assignment."""
    upload, assignment = contents.upload, contents.assignment
    if elsewhere := work_elsewhere(contents, 0):
        return elsewhere
    if fakes := [file for file in contents.files if file.disguise]:
        return disguised(max(fakes, key=contents.name_rank))
    if large := [file for file in contents.unread if file.is_too_large]:
        size = f"over {assignment.limits.source_kb:,} KB, which is the limit"
        return too_large(large[0], size)
    in_sight = [listed.path for listed in upload.others if not listed.skipped]
    hint = "Is this the right folder or file?"
    if unreadable := documents(contents):
        path, kind = unreadable[0]
        hint = f"If the work is in {quote(path)}, that is {kind}. {REMEDIES[kind]}."
    if upload.problems:
        hint = " ".join([*upload.problems[:3], "Send the source files themselves, or a new zip."])
    if stranger := stranger or next(iter(contents.files), None):
        problem = "has nothing of it" if stranger.text.strip() else "is empty"
        return NoProgram(
            "not-this-assignment",
            f"No attempt at {assignment.title} was found: {quote(stranger.saved_as)} {problem}. "
            f"{hint} To have it graded anyway, name it with --entry FILE.",
        )
    if upload.problems:
        return NoProgram("no-program", f"No program could be read. {hint}")
    names = [*in_sight, *(source.path for source in upload.sources)]
    if contents.copies and len(names) == 1:
        problem = f"There is only {quote(names[0])}, which the course provides"
        return NoProgram("no-program", f"{problem}. Add your own program.")
    skipped = [
        e.path for e in hiding_places(contents) if e.skipped and suffix_of(e.path) in SUFFIXES
    ]
    if skipped and not unreadable:
        hint = f"If the work is {quote(skipped[0])}, move it out of the hidden or tool's folder."
    suffixes = [suffix for suffix, name in SUFFIXES.items() if name in assignment.languages]
    holds = f"only {clip(', '.join(map(quote, names[:5])), 200)}" if names else "it is empty"
    message = f"There is no {listing(suffixes, 'or')} program here: {holds}. {hint}"
    return NoProgram("no-program", message)
