"""Which program an upload holds, if it holds one for this assignment."""

import contextlib
import re
from collections.abc import Sequence

from twentyone.assignment.plan import Plan
from twentyone.errors import MachineError
from twentyone.model import NoProgram, Program, Upload
from twentyone.play import trial
from twentyone.result import Note
from twentyone.run.sandbox import Sandbox
from twentyone.submission.contents import Contents
from twentyone.submission.no_program import documents, hiding_places, why_nothing, work_elsewhere
from twentyone.submission.paths import is_archive, may_be_unnamed_source
from twentyone.submission.resemblance import Resemblance, words_in
from twentyone.submission.source_files import Source, unnamed_sources
from twentyone.submission.uploads import with_archives_opened
from twentyone.text import listing, quote

MOST_TRIED = 6
ABOUT_EQUAL = 0.9  # of the best
SLIGHT = 0.5  # Loose sources with fewer of the reference's lines may not be the work.
FEW_WORDS = 10  # Too few to tell what a program is about.
OLD_COPY = re.compile(r"(^|/)(out|bin|build|target|old|backups?|drafts?)/", re.IGNORECASE)


def program_in(
    upload: Upload, entry: str | None, plan: Plan, sandbox: Sandbox
) -> Program | NoProgram:
    """A file named by `entry` is graded whatever it holds."""
    tryout = trial.Trial(plan, sandbox)
    contents = _contents(upload, entry, plan, Resemblance(plan.assignment.title, tryout.sample))
    found = contents.likely() if entry is None else contents.chosen(entry)
    if not found:
        return why_nothing(contents, None)
    if entry is not None:
        return contents.program(found[0]) if len(found) == 1 else _ambiguous(found)
    may_be_elsewhere = hiding_places(contents) or any(file.disguise for file in contents.files)
    if may_be_elsewhere and (left := work_elsewhere(contents, max(map(contents.share, found)))):
        return left
    if documents(contents) and all(map(contents.is_stub, found)):
        return why_nothing(contents, found[0])
    found = list(dict.fromkeys(_or_its_starter(contents, file, tryout) for file in found))
    if len(found) == 1 and contents.is_attempt(found[0]):
        return _settled(contents, found[0], [])

    programs = {file: contents.program(file) for file in found[:MOST_TRIED]}
    played = {}
    for file, program in programs.items():
        if isinstance(program, NoProgram):
            return program if len(found) == 1 else _ambiguous(found)
        try:
            played[file] = tryout.play(program)
        except MachineError:  # Grading it will say what this machine lacks.
            return _settled(contents, file, [other for other in found if other is not file])
    attempts = [file for file in played if _is_attempt(contents, file, played[file])]
    if not attempts:
        return why_nothing(contents, found[0])
    return _best_player(contents, {file: trial.fluency(played[file]) for file in attempts}, found)


def _contents(upload: Upload, entry: str | None, plan: Plan, resemblance: Resemblance) -> Contents:
    """Archives and plain text files are searched too, unless the work is plainly in sight."""
    assignment = plan.assignment
    contents = Contents(upload, assignment, resemblance)
    paths = [other.path for other in upload.others if not other.skipped]
    has_archives = any(map(is_archive, paths))
    if contents.files and not has_archives and not any(map(may_be_unnamed_source, paths)):
        return contents
    if entry is None:
        if any(contents.share(file) >= SLIGHT for file in contents.likely()):
            return contents
    elif any(f"/{file.saved_as}".endswith(f"/{entry}") for file in contents.files):
        return contents
    sources_before = len(upload.sources)
    if has_archives:
        upload = with_archives_opened(upload, assignment.limits)
    is_last_hope = not contents.files and len(upload.sources) == sources_before
    unnamed = unnamed_sources(upload, assignment.languages, assignment.limits, is_last_hope)
    return Contents(upload, assignment, resemblance, unnamed)


def _or_its_starter(contents: Contents, file: Source, tryout: trial.Trial) -> Source:
    """A class with a self-test in its main looks like a program that has a test driver.

    Only playing tells them apart: it is the class if another file gets far more out of it.
    """

    def fluency(each: Source) -> float:
        program = contents.program(each)
        return trial.fluency(tryout.play(program)) if isinstance(program, Program) else 0

    with contextlib.suppress(MachineError):  # Grading it will say what this machine lacks.
        if starters := contents.starters_of(file)[:MOST_TRIED]:
            own = fluency(file)
            if own < ABOUT_EQUAL:
                return next((each for each in starters if SLIGHT * fluency(each) > own), file)
    return file


def _is_attempt(contents: Contents, file: Source, played: Sequence[trial.Pair]) -> bool:
    is_named = contents.name_rank(file) or file.place.stem == contents.assignment.reference.stem
    reads = any(each.outline.reads for each in contents.needs(file))
    has_own_dialogue = reads and len(words_in(contents.said_by(file))) >= FEW_WORDS
    return (
        contents.is_attempt(file)
        or (bool(is_named or not has_own_dialogue) and trial.never_gets_going(played))
        or contents.resemblance.is_on_topic(trial.said_in(played))
        or trial.has_the_numbers(played)
        or (trial.is_terse(played, FEW_WORDS) and not has_own_dialogue and trial.keeps_step(played))
        or bool(is_named and not has_own_dialogue and trial.keeps_step(played))
    )


def _best_player(
    contents: Contents, fluency: dict[Source, float], likely: Sequence[Source]
) -> Program | NoProgram:
    best = max(fluency, key=lambda file: fluency[file])
    rivals = [file for file in fluency if fluency[file] >= ABOUT_EQUAL * fluency[best]]
    # The handout's file stays in if it is as complete: playing badly is then its mistake.
    rivals += [
        file
        for file in fluency
        if file not in rivals
        and contents.name_rank(file)
        and contents.share(file) >= ABOUT_EQUAL * contents.share(best)
    ]
    untried = likely[MOST_TRIED:]
    rivals += [f for f in untried if contents.share(f) >= max(contents.share(best), SLIGHT)]
    current = [file for file in rivals if not OLD_COPY.search(file.path)] or rivals
    top_rank = max(map(contents.name_rank, current))
    named = [file for file in current if contents.name_rank(file) == top_rank]
    if len(named) > 1:
        return _ambiguous(named)
    return _settled(contents, named[0], [file for file in rivals if file is not named[0]])


def _settled(contents: Contents, file: Source, rivals: Sequence[Source]) -> Program | NoProgram:
    """`rivals` are the files that might just as well have been meant."""
    program = contents.program(file)
    passed_over = [
        other
        for other in contents.files
        if contents.name_rank(other)
        and not contents.name_rank(file)
        and other not in contents.needs(file)
        and contents.is_attempt(other)
    ]
    if rivals:
        others = listing([quote(other.saved_as) for other in rivals[:5]], "or")
        message = f"{quote(file.saved_as)} was chosen by its name alone; it could also be {others}."
    elif passed_over:
        other = quote(passed_over[0].saved_as)
        message = f"{quote(file.saved_as)} was chosen, since it does more of the work than {other}."
    if isinstance(program, NoProgram) or not (rivals or passed_over):
        return program
    return program._replace(notes=(*program.notes, Note(code="entry-guessed", message=message)))


def _ambiguous(files: Sequence[Source]) -> NoProgram:
    paths = listing(sorted(quote(file.saved_as) for file in files[:10]), "or")
    return NoProgram(
        "ambiguous-entry",
        f"The program could be {paths}. Keep only one, or choose it with --entry FILE.",
    )
