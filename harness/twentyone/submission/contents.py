"""The programs that an upload could hold: which file starts each, and which others it needs."""

from collections.abc import Iterable, Mapping
from functools import cache

from twentyone.errors import InputError
from twentyone.model import Assignment, NoProgram, Program, Upload
from twentyone.result import Note
from twentyone.submission.data_files import data_for
from twentyone.submission.documents import REMEDIES
from twentyone.submission.imports import Finder
from twentyone.submission.notes import file_notes
from twentyone.submission.refusals import refusal
from twentyone.submission.resemblance import Resemblance
from twentyone.submission.source_files import Source, named_sources
from twentyone.submission.uploads import loaded_files
from twentyone.text import listing, quote

MOST_PARSED = 60
MOST_PARSED_KB = 1024
LONGEST_STUB = 2000  # bytes
LIKELY = 0.6  # of the best file's resemblance
READING_COUNTS = 0.35  # as much as this share of the reference's lines


class Contents:
    """The sources of one upload."""

    def __init__(
        self,
        upload: Upload,
        assignment: Assignment,
        resemblance: Resemblance,
        unnamed: Iterable[Source] = (),
    ) -> None:
        self.upload, self.assignment, self.resemblance = upload, assignment, resemblance
        languages, limits = assignment.languages, assignment.limits
        provided = [path for language in languages.values() for path in language.provided]
        self._provided = {path.name for path in provided}
        self._provided_stems = {path.stem for path in provided}
        loaded = [*named_sources(loaded_files(upload), limits), *unnamed]
        self.copies = [file for file in loaded if file.is_copy_of(self._provided)]
        self.files = [f for f in loaded if f.language in languages and f not in self.copies]
        self.unread = named_sources([e for e in upload.others if not e.skipped], limits)
        spare = [*self.unread, *named_sources(upload.neighbours, limits)]
        self.copies += [f for f in spare[len(self.unread) :] if f.place.name in self._provided]
        spare = [file for file in spare if file.place.name not in self._provided]
        finder = Finder([*spare, *self.files], self._provided_stems, limits.source_files)
        self.needs = cache(finder.needs)
        self.share = cache(lambda file: resemblance.share(f.text for f in self.needs(file)))

    def name_rank(self, file: Source) -> int:
        """2 for the very name that the handout asks for, 1 for the assignment's title."""
        if file.place.name == self.assignment.languages[file.language].entry:
            return 2
        return int(file.place.stem.lower() == self.assignment.title.lower())

    def is_attempt(self, file: Source) -> bool:
        """Whether the source alone shows that it was written for this assignment."""
        return any(
            not self._provided_stems.isdisjoint(each.outline.identifiers)
            for each in self.needs(file)
        ) or self.resemblance.is_on_topic(self.said_by(file))

    def is_stub(self, file: Source) -> bool:
        """Whether it neither reads nor prints anything of the assignment, as a starter file."""
        needed = self.needs(file)
        return not (
            any(each.outline.reads or each.outline.is_broken for each in needed)
            or sum(each.size for each in needed) > LONGEST_STUB
            or self.share(file)
        )

    def said_by(self, file: Source) -> str:
        return "\n".join(text for each in self.needs(file) for text in each.outline.strings)

    def chosen(self, entry: str) -> list[Source]:
        wanted = entry.replace("\\", "/").removeprefix("./")
        files = [*self.files, *self.unread]
        found = [file for file in files if wanted in (file.path, file.saved_as)]
        found = found or [file for file in files if file.saved_as.endswith(f"/{wanted}")]
        if files and not found:
            choices = listing([quote(file.saved_as) for file in files[:10]], "or")
            problem = f"{self.upload.id} has no source file {quote(entry)}"
            raise InputError(f"{problem}. Choose {choices}.")
        return found

    def likely(self) -> list[Source]:
        """The files that could, by their content, start this assignment's program."""
        files = self._worth_parsing([file for file in self.files if file.text.strip()])
        if len(files) < 2:
            return files
        files = [file for file in files if self.is_attempt(file)] or files
        scores = {
            file: self.share(file) + READING_COUNTS * any(f.outline.reads for f in self.needs(file))
            for file in files
        }
        alike = [file for file in files if scores[file] >= LIKELY * max(scores.values())]
        # The handout's file counts even if it never starts, since that may be its very mistake.
        found = [f for f in alike if f.outline.may_start or self.name_rank(f)] or alike
        found = self._without_helpers_and_drivers(found, scores) or found
        found.sort(key=lambda f: (-self.name_rank(f), -scores[f], f.path.count("/"), len(f.path)))
        distinct: dict[tuple[str, ...], Source] = {}
        for file in found:
            distinct.setdefault(tuple(each.text for each in self.needs(file)), file)
        return list(distinct.values())

    def _without_helpers_and_drivers(
        self, files: list[Source], scores: Mapping[Source, float]
    ) -> list[Source]:
        """Where one file uses another, it is a test driver if the other is a whole program."""
        losers = set()
        for user in files:
            for used in self.needs(user)[1:]:
                if used in files and user not in self.needs(used):
                    is_driver = used.outline.can_start and scores[used] >= scores[user]
                    losers.add(user if is_driver else used)
        return [file for file in files if file not in losers]

    def starters_of(self, used: Source) -> list[Source]:
        """The files that use this one, and do something when they are run."""

        def uses(file: Source) -> bool:
            is_named = any(text.endswith(used.place.name) for text in file.outline.strings)
            return is_named or used in self.needs(file)  # It may run the file by its name.

        naming = [f for f in self.files if f is not used and used.place.stem in f.text]
        return [
            file
            for file in self._worth_parsing(naming)
            if file.outline.may_start and uses(file) and file not in self.needs(used)
        ]

    def _worth_parsing(self, files: list[Source]) -> list[Source]:
        if len(files) <= MOST_PARSED and sum(file.size for file in files) <= MOST_PARSED_KB << 10:
            return files
        shares = {file: self.resemblance.share([file.text]) for file in files}
        best = max(files, key=lambda file: shares[file])

        def promise(file: Source) -> tuple[int, bool, float]:
            is_involved = any(s in file.text for s in (best.place.stem, *self._provided_stems))
            return self.name_rank(file), is_involved or file is best, shares[file]

        kept: list[Source] = []
        room = MOST_PARSED_KB << 10
        for file in sorted(files, key=promise, reverse=True):
            if not kept or (file.size <= room and len(kept) < MOST_PARSED):
                kept.append(file)
                room -= file.size
        return kept

    def program(self, entry: Source) -> Program | NoProgram:
        needed, limits = self.needs(entry), self.assignment.limits
        for file in needed:
            if file.disguise:
                return disguised(file)
            if file.refusal:
                return NoProgram("no-program", refusal(file.saved_as, file.refusal))
        kilobytes = -(-sum(file.size for file in needed) // 1024)
        if len(needed) > limits.source_files:
            return too_large(entry, f"over {limits.source_files:,} source files")
        if kilobytes > limits.source_kb:
            return too_large(entry, f"{kilobytes:,} KB, and the limit is {limits.source_kb:,} KB")
        copies = {file.saved_as for file in self.copies}
        data, problems = data_for(needed, self.upload, copies, self._provided)
        problems += [disguised(f).message for f in self.files if self.name_rank(f) and f.disguise]
        language = self.assignment.languages[entry.language]
        notes = file_notes(needed, self.files, self.copies, language)
        notes += [Note(code="left-out", message=m) for m in (*self.upload.problems, *problems)]
        sources = {file.path: file.text for file in needed}
        return Program(entry.language, entry.path, sources, tuple(notes), data)


def disguised(file: Source) -> NoProgram:
    problem = f"{quote(file.saved_as)} is {file.disguise}, whatever its name says"
    return NoProgram("not-source", f"{problem}. {REMEDIES[file.disguise or '']}.")


def too_large(entry: Source, size: str) -> NoProgram:
    problem = f"{quote(entry.saved_as)} was not run: with the files that it uses it comes to {size}"
    return NoProgram("no-program", f"{problem}. Send only your own code.")
