"""The zip of feedback that an LMS takes in one upload."""

import io
import re
import tempfile
import zipfile
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from twentyone import output_names
from twentyone.course.gradebook.book import Gradebook
from twentyone.course.lms.brightspace import folder_of
from twentyone.course.people import Seat
from twentyone.course.roster import Part
from twentyone.files import write_atomically
from twentyone.report.annotated_source import annotated, as_comments
from twentyone.result import ClassResult
from twentyone.submission.paths import name_of, source_name, suffix_of, without_suffix

ROUTES = {
    "canvas": 'in Canvas, on the assignment\'s page, "Re-Upload Submissions" (upload it once: '
    "each upload adds a comment)",
    "moodle": 'in Moodle, "Upload multiple feedback files in a zip" (after the worksheet)',
    "brightspace": 'in Brightspace, on the assignment\'s submissions, "Add Feedback Files"',
}


def zip_name(lms: str) -> str:
    return f"{output_names.FEEDBACK_ZIP}{lms}.zip"


def lms_to_return_to(layout: str, book: Gradebook | None) -> str | None:
    """Canvas and Brightspace need their own download's names; Moodle's are in its worksheet."""
    if layout in ROUTES:
        return layout
    return "moodle" if book and book.lms == "moodle" else None


class Returns:
    """Grows on disk, a student at a time."""

    def __init__(self, out: Path, lms: str, book: Gradebook | None, title: str) -> None:
        self.lms, self.path, self._title = lms, out / zip_name(lms), title
        self.reached = 0
        self.missed: list[Seat] = []
        self._has_worksheet = bool(book and book.lms == "moodle")
        self._file = tempfile.TemporaryFile(dir=out)  # noqa: SIM115  (see close)
        self._zip = zipfile.ZipFile(self._file, "w")

    def entries(
        self, seat: Seat, result: ClassResult, page: bytes, sources: Callable[[], Mapping[str, str]]
    ) -> dict[str, bytes]:
        """One submission's files, by their names in the zip."""
        if self.lms == "canvas":
            return dict(self._for_canvas(seat, result, page, sources()))
        if self.lms == "moodle":
            return {f"{folder}/feedback.html": page for folder in self._moodle_folders(seat)}
        folders = (folder_of(name_of(part.location)) for part in seat.handin.parts)
        return {f"{folder}/feedback.html": page for folder in folders}

    def add(self, seat: Seat, entries: Mapping[str, bytes]) -> None:
        _put(self._zip, entries)
        if entries:
            self.reached += 1
        else:
            self.missed.append(seat)

    def _moodle_folders(self, seat: Seat) -> Iterator[str]:
        # A group's download has the group's id, and only the worksheet has its members'.
        enrolled = [row.student for row in seat.rows]
        for who in enrolled if self._has_worksheet else seat.aliases or seat.handin.students:
            if who["lms_id"]:
                name = " ".join(re.sub(r'[_/\\:*?"<>|\x00-\x1f]', " ", who["name"]).split())
                yield f"{name or 'Participant'}_{who['lms_id']}_assignsubmission_file"

    def _for_canvas(
        self, seat: Seat, result: ClassResult, page: bytes, sources: Mapping[str, str]
    ) -> Iterator[tuple[str, bytes]]:
        """Canvas shows the file under the name of the student's own, so it must be of that kind."""
        parts, user = seat.handin.parts, seat.handin.id.partition("~")[0]
        texts = annotated(result, self._title, sources)
        files = {path: text.encode("utf-8", "replace") for path, text in texts.items()}
        loose = {path: part for path in files if (part := _part_holding(path, parts))}
        if result["entry"] in loose:
            yield from ((_canvas_name(part, user), files[path]) for path, part in loose.items())
        elif archive := next((part for part in parts if suffix_of(part.name) == ".zip"), None):
            buffer = io.BytesIO()
            with zipfile.ZipFile(buffer, "w") as inner:
                _put(inner, files | {"feedback.html": page})
            yield _canvas_name(archive, user), buffer.getvalue()
        elif source := next((part for part in parts if source_name(part.name)), None):
            comments = as_comments(result, self._title, source.name)
            yield _canvas_name(source, user), comments.encode("utf-8", "replace")

    def save(self) -> None:
        self._zip.close()
        self._file.seek(0)
        write_atomically(self.path, iter(lambda: self._file.read(1 << 20), b""))

    def close(self) -> None:
        with self._file:
            self._zip.close()


def _put(archive: zipfile.ZipFile, entries: Mapping[str, bytes]) -> None:
    for name, data in entries.items():
        entry = zipfile.ZipInfo(name.encode("utf-8", "replace").decode())
        entry.external_attr = 0o644 << 16
        archive.writestr(entry, data, zipfile.ZIP_DEFLATED, compresslevel=1)


def _part_holding(path: str, parts: tuple[Part, ...]) -> Part | None:
    """A program saved as game.txt or game.py.txt goes by game.py."""
    exact = [part for part in parts if path in (part.name, source_name(part.name))]
    plain = [part for part in parts if part.name.removesuffix(".txt") == without_suffix(path)]
    return next(iter(exact + plain), None)


def _canvas_name(part: Part, user: str) -> str:
    """Canvas takes the first two numbers for the ids, so a group's name may not have one."""
    name, ids, file = name_of(part.location).partition(f"_{user}_")
    name = re.sub(r"(^|_)(\d+)(?=_|$)", r"-\2", name) if ids else name
    return name + ids + file
