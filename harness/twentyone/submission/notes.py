"""What a student is told about how their files were taken."""

from collections.abc import Sequence

from twentyone.model import Language
from twentyone.result import Note
from twentyone.submission.source_files import Source
from twentyone.text import listing, quote


def file_notes(
    needed: Sequence[Source], files: Sequence[Source], copies: Sequence[Source], language: Language
) -> list[Note]:
    entry, outline = needed[0], needed[0].outline
    notes = {}
    if renamed := [file for file in needed if file.saved_as != file.path]:
        was, now = quote(renamed[0].saved_as), quote(renamed[0].path)
        notes["file-suffix"] = f"{was} was read as {now}. Save it under that name."
    if language.entry and entry.path != language.entry:
        notes["file-name"] = f"The handout asks for {language.entry}; {quote(entry.path)} was run."
    if others := [quote(file.saved_as) for file in files if file not in needed][:5]:
        notes["entry-chosen"] = f"{quote(entry.path)} was run, and not {listing(others, 'or')}."
    if len(needed) > 1:
        helpers = listing([quote(file.path) for file in needed[1:6]])
        notes["several-files"] = f"{quote(entry.path)} was run together with {helpers}."
    if copies:
        copy = quote(copies[0].saved_as)
        notes["provided-file"] = f"The course's file was used in place of {copy}."
    classes = {name.replace("_", "").lower() for file in needed for name in file.outline.types}
    for path in language.provided:
        if path.stem.replace("_", "").lower() in classes:
            notes["pasted-file"] = f"The program's own pasted copy of {path.name} was used."
        elif any(
            path.stem in parts[1:] and parts[0] != path.stem
            for parts in (name.split(".") for name in outline.imports)
        ):
            notes["qualified-import"] = f"The import of {path.stem} was taken to mean the course's."
    if (public := outline.public_type) and public != entry.place.stem:
        notes["class-name"] = f"The class {public} was compiled as if its file were {public}.java."
    if outline.package:
        notes["package"] = f"The program was run from its package, {outline.package}."
    return [Note(code=code, message=message) for code, message in notes.items()]
