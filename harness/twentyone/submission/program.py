"""Finds the program in an upload: which file starts it, and which others it needs."""

import re
import sys
from collections.abc import Collection, Mapping
from pathlib import PurePosixPath

from twentyone.errors import InputError
from twentyone.model import SUFFIXES, Language, NoProgram, Program, Upload
from twentyone.result import Note
from twentyone.submission.source import (
    java_code,
    java_package,
    java_types,
    python_code,
    python_imports,
)
from twentyone.text import clip, decode, listing, quote

JAVA_MAIN = re.compile(r"\bvoid\s+main\s*\(")
PYTHON_ACTION = re.compile(r"^(?:(?:while|for|if|try|with)\b|[A-Za-z_][\w.]*\()", re.MULTILINE)
PYTHON_START = re.compile(r"^(?:while\b|if\s*\(?\s*__name__|(?:\w+\s*=\s*)?(\w+)\()", re.MULTILINE)
OLD_COPY = re.compile(r"(^|/)(out|bin|build|target|old|backups?|drafts?)/", re.IGNORECASE)
READS = re.compile(r"\binput\s*\(|stdin|System\s*\.\s*(?:in\b|console)|readln")


class _File:
    def __init__(self, path: str, text: str) -> None:
        self.path, self.text = path, text
        self.name, self.stem = PurePosixPath(path).name, PurePosixPath(path).stem
        self.language = SUFFIXES[PurePosixPath(path).suffix.lower()]
        if self.language == "java":
            self.code = java_code(text)
            self.offers = java_types(self.code)
            self.uses = set(re.findall(r"\w+", self.code)) - self.offers
            self.can_start = self.may_start = bool(JAVA_MAIN.search(self.code))
        else:
            self.code = python_code(text)
            self.offers = {
                PurePosixPath(path).parent.name if self.stem == "__init__" else self.stem
            }
            imports = [name.split(".") for name in python_imports(self.code)]
            self.uses = {
                part
                for parts in imports
                for part in (parts[:1] if parts[0] in sys.stdlib_module_names else parts)
            }
            self.may_start = bool(PYTHON_ACTION.search(self.code))
            functions = {"", *re.findall(r"^def\s+(\w+)", self.code, re.MULTILINE)}
            self.can_start = not functions.isdisjoint(PYTHON_START.findall(self.code))


def _needs(entry: _File, files: Collection[_File]) -> list[_File]:
    """The entry and what it refers to, so that a broken or duplicate stranger does no harm."""
    folders = set(PurePosixPath(entry.path).parents)

    def distance(file: _File) -> tuple[int, bool, str]:
        steps = len(folders ^ set(PurePosixPath(file.path).parents))
        return steps, file.stem not in file.offers, file.path

    offered: dict[str, _File] = {}
    for file in sorted((file for file in files if file.language == entry.language), key=distance):
        for name in file.offers:
            offered.setdefault(name, file)
    needed, have = [entry], set(entry.offers) if entry.language == "java" else set()
    for file in needed:
        for name in sorted(file.uses & offered.keys()):
            if name not in have and offered[name] not in needed:
                needed.append(offered[name])
                have |= offered[name].offers
    return needed


def _resemblance(files: Collection[_File], phrases: Collection[str]) -> int:
    letters = re.sub("[^a-z]", "", "".join(file.text for file in files).lower())
    reads = any(READS.search(file.code) for file in files)
    return sum(phrase in letters for phrase in phrases) + (len(phrases) // 3 + 1) * reads


def _plausible(files: list[_File], phrases: Collection[str]) -> list[_File]:
    """The files that could, by their content, start this assignment's program."""
    if len(files) == 1:
        return files
    needs = {file: _needs(file, files) for file in files}
    scores = {file: _resemblance(needs[file], phrases) for file in files}
    best = max(scores.values())
    alike = [file for file in files if scores[file] >= best * 0.6]
    found = [file for file in alike if file.may_start or file.can_start] or alike
    # Of two where one uses the other: the one used if it is a whole program, since the user is
    # then a test driver; otherwise the user.
    losers = {
        file if other.can_start and scores[other] >= scores[file] else other
        for file in found
        for other in needs[file][1:]
        if other in found and file not in needs[other]
    }
    found = [file for file in found if file not in losers] or found
    found.sort(key=lambda file: (file.path.count("/"), len(file.path), file.path))
    return found[:1] if len({file.text for file in found}) == 1 else found


def _by_name(found: list[_File], names: Collection[str]) -> list[_File]:
    found = [file for file in found if not OLD_COPY.search(file.path)] or found
    exact = [file for file in found if file.name in names]
    found = exact or [file for file in found if file.stem.lower() in names] or found
    return found[:1] if len({file.text for file in found}) == 1 else found


def choose_program(
    upload: Upload,
    languages: Mapping[str, Language],
    title: str,
    sample_output: str,
    entry: str | None = None,
) -> Program | NoProgram:
    """`sample_output` is some of the reference's, to tell the program from other files."""
    files = [_File(source.path, decode(source.data)) for source in upload.sources]
    provided = {path.name for language in languages.values() for path in language.provided}
    copies = [file for file in files if _is_copy(file, provided)]
    files = [file for file in files if file not in copies and file.language in languages]
    if not files:
        return NoProgram("no-program", _why_nothing(upload, languages, bool(copies)))
    if entry is None:
        names = {
            title.lower(),
            *(language.entry for language in languages.values() if language.entry),
        }
        lines = {re.sub("[^a-z]", "", line) for line in sample_output.lower().split("\n")}
        plausible = _plausible(files, [line for line in lines if len(line) > 5])
        found = _by_name(plausible, names)
    else:
        wanted = entry.replace("\\", "/").removeprefix("./")
        found = [file for file in files if file.path == wanted]
        plausible = found = found or [f for f in files if f.path.endswith(f"/{wanted}")]
        if not found:
            choices = listing([quote(file.path) for file in files[:10]], "or")
            raise InputError(f"{upload.id} has no source file {quote(entry)}. Choose {choices}.")
    if len(found) > 1:
        paths = listing([quote(file.path) for file in found[:10]], "or")
        return NoProgram(
            "ambiguous-entry",
            f"The program could be {paths}. Keep only one, or choose it with --entry FILE.",
        )
    needed = _needs(found[0], files)
    notes = _notes(needed, files, copies, languages[found[0].language])
    if len(plausible) > 1:
        message = (
            f"Of several likely programs, {quote(found[0].path)} was chosen by its name alone."
        )
        notes.append(Note(code="entry-guessed", message=message))
    notes += [Note(code="left-out", message=problem) for problem in upload.problems]
    sources = {file.path: file.text for file in needed}
    return Program(found[0].language, found[0].path, sources, tuple(notes))


def _is_copy(file: _File, provided: Collection[str]) -> bool:
    """The student's copy of a provided file. In Java that goes by the class, whatever its file."""
    only_class = file.language == "java" and len(file.offers) == 1
    name = f"{next(iter(file.offers))}.java" if only_class else file.name
    return name in provided and not READS.search(file.code)


def _why_nothing(upload: Upload, languages: Collection[str], has_copies: bool) -> str:
    if upload.problems:
        return " ".join(["No program could be read.", *upload.problems[:3]])
    kinds = listing([suffix for suffix, name in SUFFIXES.items() if name in languages], "or")
    names = [*upload.other_files, *(source.path for source in upload.sources)]
    if has_copies and len(names) == 1:
        return f"There is only {quote(names[0])}, which the course provides. Add your own program."
    holds = f"only {clip(', '.join(map(quote, names[:5])), 200)}" if names else "it is empty"
    return f"There is no {kinds} program here: {holds}. Is this the right folder or file?"


def _notes(
    needed: list[_File], files: list[_File], copies: list[_File], language: Language
) -> list[Note]:
    entry = needed[0]
    notes = {}
    if language.entry and entry.path != language.entry:
        notes["file-name"] = f"The handout asks for {language.entry}; {quote(entry.path)} was run."
    if others := [quote(file.path) for file in files if file not in needed][:5]:
        notes["entry-chosen"] = f"{quote(entry.path)} was run, and not {listing(others, 'or')}."
    if len(needed) > 1:
        helpers = listing([quote(file.path) for file in needed[1:6]])
        notes["several-files"] = f"{quote(entry.path)} was run together with {helpers}."
    if copies:
        notes["provided-file"] = f"The course's file was used in place of {quote(copies[0].path)}."
    for path in language.provided:
        if any(
            re.search(rf"\bclass\s+{path.stem.replace('_', '_?')}\b", f.code, re.I) for f in needed
        ):
            notes["pasted-file"] = f"The program's own pasted copy of {path.name} was used."
        elif re.search(
            rf"\bimport\s+[\w.]+\.{path.stem}\b|\bfrom\s+[\w.]*\.{path.stem}\b", entry.code
        ):
            notes["qualified-import"] = f"The import of {path.stem} was taken to mean the course's."
    if entry.language == "java":
        public = re.search(r"\bpublic\s+(?:final\s+)?class\s+(\w+)", entry.code)
        if public and public[1] != entry.stem:
            notes["class-name"] = (
                f"The class {public[1]} was compiled as if its file were {public[1]}.java."
            )
        if package := java_package(entry.code):
            notes["package"] = f"The program was run from its package, {package}."
    return [Note(code=code, message=message) for code, message in notes.items()]
