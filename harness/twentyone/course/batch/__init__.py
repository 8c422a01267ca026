"""Grades a class: joins the loaders, the workers and the reports."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from twentyone.assignment.bundled import for_instructors
from twentyone.assignment.plan import load_plan
from twentyone.assignment.policy import load_private
from twentyone.course.batch import adjust, outputs, summary
from twentyone.course.batch.job import Job
from twentyone.course.batch.pool import run_all
from twentyone.course.batch.store import Spool, Store
from twentyone.course.gradebook.fill import check_matches
from twentyone.course.lms import open_class
from twentyone.errors import InputError, MachineError
from twentyone.model import Private
from twentyone.options import Location, Options
from twentyone.result import ClassResult, ClassSummary
from twentyone.run.sandbox import KINDS, REMEDIES, Sandbox, choose_sandbox, why_unusable


class Request(NamedTuple):
    source: Location
    out: Location
    private: Location | None = None
    gradebook: Location | None = None
    column: str | None = None
    replace_grades: bool = False
    pattern: str | None = None
    jobs: int | None = None


class Graded(NamedTuple):
    summary: ClassSummary
    synopses: list[summary.Synopsis]
    results: Callable[[], Iterator[ClassResult]]  # read back from results.json
    sandbox: str
    gradebook_note: str


def grade(
    request: Request, options: Options, progress: Callable[[int, int], None] | None = None
) -> Graded:
    for_instructors("Grading a class")
    source, out = Path(request.source), Path(request.out)
    if out.resolve().is_relative_to(source.resolve()):
        remedy = "Give --out a folder outside it, or it would be graded as a student"
        raise InputError.at(out, None, f"this lies inside {source}", remedy)
    if request.column and not request.gradebook:
        raise InputError("--column names a column of an export. Give that export with --gradebook.")
    private = load_private(Path(request.private)) if request.private else Private()
    store = Store(out)
    seed = options.seed or private.seed or store.seed()
    plan = load_plan(options._replace(seed=seed), secret_games=True)
    book = None
    if request.gradebook:
        from twentyone.course.gradebook.export import load_gradebook

        book = load_gradebook(Path(request.gradebook), request.column, plan.assignment.title)
    roll = open_class(source, request.pattern, book.usernames if book else ())
    if book:
        check_matches(book, roll.handins)
    strangers = adjust.check(roll.handins, plan.policy, private)
    given = [request.source, request.private, request.gradebook, options.policy]
    store.check_nothing_is_lost(seed, [Path(path) for path in given if path], book is not None)
    named = [request.source, request.out, request.private, request.gradebook]
    sandbox = _sandbox(options, [Path(path) for path in named if path] + plan.private_paths())

    with contextlib.ExitStack() as cleanup:
        cleanup.enter_context(store.opened(seed))
        spool = cleanup.enter_context(contextlib.closing(Spool(out)))
        job = Job(plan.options, sandbox, private, store)
        synopses: dict[int, summary.Synopsis] = {}
        for index, (synopsis, line) in run_all(job, roll.handins, request.jobs, progress):
            synopses[index] = synopsis
            spool.put(index, line)
        ordered = [synopses[index] for index in range(len(synopses))]
        whole = summary.summarise(ordered, store.previous(), plan, roll.layout)
        whole["unmatched"] = [*roll.unmatched, *strangers]
        note = ""
        if book:
            note = outputs.write_gradebook(store, book, spool, whole, request.replace_grades)
        else:
            store.set_gradebook_aside()
        outputs.write_reports(out, whole, spool)
        store.finish(ordered)
    return Graded(whole, ordered, functools.partial(outputs.read_results, out), sandbox.kind, note)


def _sandbox(options: Options, hidden: list[Path]) -> Sandbox:
    sandbox = choose_sandbox(options.sandbox, hidden)
    if sandbox.kind == "none" and options.sandbox != "none":
        reasons = [f"  {kind}: {why_unusable(kind)}. {REMEDIES[kind]}." for kind in KINDS]
        raise MachineError(
            "No sandbox works here, so students' programs could read and change your files.\n"
            + "\n".join(reasons)
            + "\nGrade on Linux (WSL 2 or a virtual machine will do), or, on a machine that you "
            "can throw away, add --sandbox none."
        )
    return sandbox
