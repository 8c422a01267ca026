"""Writes the class's files, a submission at a time."""

import codecs
import itertools
import json
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from twentyone import output_names
from twentyone.course.lms.returns import ROUTES, Returns, zip_name
from twentyone.files import write_atomically
from twentyone.report.copies import copies_page
from twentyone.report.html.class_report import class_report
from twentyone.result import ClassResult, ClassSummary


class Spool:
    """Finished results wait on disk, so that memory does not grow with the class."""

    def __init__(self, folder: Path) -> None:
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115  (see close)
        self.close = self._file.close

    def put(self, line: bytes) -> None:
        self._file.write(line + b"\n")

    def lines(self) -> Iterator[bytes]:
        self._file.seek(0)
        return (line.rstrip() for line in self._file)

    def results(self) -> Iterator[ClassResult]:
        return map(json.loads, self.lines())


def _encoded(pieces: Iterable[str]) -> Iterator[bytes]:
    return (piece.encode("utf-8", "replace") for piece in pieces)


def _results_json(summary: ClassSummary, spool: Spool) -> Iterator[bytes]:
    """One submission to a line."""
    yield json.dumps(summary)[:-1].encode() + b', "submissions": ['
    for number, line in enumerate(spool.lines()):
        yield (b",\n" if number else b"\n") + line
    yield b"\n]}\n"


def read_summary(out: Path) -> ClassSummary:
    with (out / output_names.RESULTS).open("rb") as file:
        summary: ClassSummary = json.loads(file.readline() + b"]}")
    return summary


def read_results(out: Path) -> Iterator[ClassResult]:
    with (out / output_names.RESULTS).open("rb") as file:
        for line in itertools.islice(file, 1, None):
            if line.startswith(b"{"):
                yield json.loads(line.rstrip(b",\n"))


def write_reports(out: Path, summary: ClassSummary, spool: Spool, grades: list[str]) -> None:
    write_atomically(out / output_names.RESULTS, _results_json(summary, spool))
    # Without the mark, Excel would not read it as UTF-8.
    write_atomically(out / output_names.GRADES, [codecs.BOM_UTF8, *_encoded(grades)])
    write_atomically(out / output_names.REPORT, _encoded(class_report(summary, spool.results())))
    write_atomically(out / output_names.COPIES, _encoded(copies_page(summary)))


def write_page(path: Path, page: bytes) -> None:
    """Most pages are as they were, and reading one is far quicker than replacing it."""
    if not path.is_file() or path.read_bytes() != page:
        write_atomically(path, [page])


def write_returns(out: Path, returns: Returns | None) -> None:
    """An outdated zip must not be uploaded, so it goes."""
    for lms in ROUTES:
        if returns and returns.lms == lms and returns.reached:
            returns.save()
        else:
            (out / zip_name(lms)).unlink(missing_ok=True)
