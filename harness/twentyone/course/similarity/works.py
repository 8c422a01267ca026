"""Gathers the programs to compare: this class's, and those that --previous names."""

import functools
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from twentyone import output_names
from twentyone.assignment.plan import Plan
from twentyone.course.lms import open_class, read_handin
from twentyone.course.roster import HandIn
from twentyone.course.similarity.kept import FOLDER, Kept, kept_program, studied
from twentyone.errors import InputError, TwentyoneError
from twentyone.model import SUFFIXES, Program
from twentyone.options import Location
from twentyone.play.choice import program_in
from twentyone.result import Mistake, Student
from twentyone.run.sandbox import Sandbox
from twentyone.submission.uploads import read_upload


class Work(NamedTuple):
    id: str
    name: str  # of its students
    load: Callable[[], Kept | None]  # Few sources are wanted twice, so they wait on disk.
    mistakes: Mapping[str, str] | None = None  # each message by its gist; None if never graded
    term: str = ""  # empty for this class


class Term(NamedTuple):
    """What one --previous names."""

    label: str
    path: Path
    handins: Sequence[HandIn] = ()  # of a download
    graded: Sequence[Work] = ()  # of an output folder


def graded_work(
    out: Path, name: str, students: Iterable[Student], mistakes: Iterable[Mistake] | None
) -> Work:
    gists = None if mistakes is None else {_gist(each): each["message"] for each in mistakes}
    return Work(name, _names(students), functools.partial(kept_program, out, name), gists)


def _gist(mistake: Mistake) -> str:
    """A message's numbers and names may differ between copies. What it quotes was printed."""
    quoted = re.findall(r'"[^"]*"', mistake["message"])
    return " ".join([mistake["code"], mistake["rule"], *quoted])


def open_previous(
    locations: Sequence[Location], source: Path, out: Path, pattern: str | None
) -> list[Term]:
    """Refuses a bad one before any grading."""
    terms: list[Term] = []
    for path in {Path(each).resolve(): Path(each) for each in locations}.values():
        place = path.resolve()
        if not path.exists():
            remedy = "Give --previous an earlier term's download or output folder, or one program"
            raise InputError.at(path, None, "there is no such file or folder", remedy)
        if place == out.resolve() or source.resolve().is_relative_to(place):
            problem = "this holds the class that is being graded, so all would match themselves"
            raise InputError.at(path, None, problem, "Give --previous an earlier term alone")
        if place.is_relative_to(source.resolve()):
            remedy = "Move it out, or it would be graded as a student"
            raise InputError.at(path, None, f"this lies inside {source}", remedy)
        label = place.name
        if any(term.label == label for term in terms):
            label = f"{label}-{len(terms) + 1}"
        if (path / output_names.RESULTS).is_file() and (path / output_names.SEED).is_file():
            terms.append(Term(label, path, graded=_earlier_grading(path)))
        elif path.is_file() and path.suffix.lower() in SUFFIXES:
            terms.append(Term(label, path))
        else:
            terms.append(Term(label, path, handins=_earlier_download(path, pattern)))
    return terms


def earlier_works(term: Term, plan: Plan, sandbox: Sandbox) -> Iterator[Work]:
    def load(handin: HandIn | None) -> Kept | None:
        limits, provided = plan.assignment.limits, plan.provided_names()
        try:
            if handin:
                upload = read_handin(handin, limits, provided)
            else:
                upload = read_upload(term.path, limits, provided)
            program = program_in(upload, None, plan, sandbox)
        except TwentyoneError:  # It is counted as holding no program.
            return None
        return studied(program) if isinstance(program, Program) else None

    works = [Work(h.id, _names(h.students), functools.partial(load, h)) for h in term.handins]
    for work in (*works, *term.graded):
        yield work._replace(id=f"{term.label}/{work.id}", term=term.label)
    if term.path.is_file() and not works:
        yield Work(f"previous/{term.label}", "", functools.partial(load, None), term=term.label)


def _earlier_grading(out: Path) -> list[Work]:
    remedy = "Give --previous that term's download instead"
    if not (out / FOLDER).is_dir():
        problem = f"this output folder holds no programs, as it has no {FOLDER}"
        raise InputError.at(out, None, problem, remedy)
    try:
        results = json.loads((out / output_names.RESULTS).read_bytes())["submissions"]
        return [graded_work(out, r["id"], r["students"], r["findings"]) for r in results]
    except (ValueError, LookupError, TypeError) as error:
        problem = "this is not as twentyone left it"
        raise InputError.at(out / output_names.RESULTS, None, problem, remedy) from error


def _earlier_download(path: Path, pattern: str | None) -> Sequence[HandIn]:
    try:
        return open_class(path, pattern).handins
    except InputError:  # --pattern is for this term's names, which that term may not have had.
        return open_class(path).handins


def _names(students: Iterable[Student]) -> str:
    return ", ".join(student["name"] for student in students if student["name"])
