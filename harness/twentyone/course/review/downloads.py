"""The folder's files, as the browser gets them."""

import tempfile
import zipfile
from pathlib import Path
from typing import IO

from twentyone import output_names
from twentyone.course.batch.inputs import Course
from twentyone.course.lms.returns import ROUTES, zip_name

PAGES = "feedback.zip"


def offered(course: Course, out: Path) -> dict[str, str]:
    """What each is, by its name."""
    files = dict.fromkeys(course.gradebook_names, "Your gradebook, filled in and ready to import.")
    files |= {zip_name(lms): f"Everybody's feedback: {how}." for lms, how in ROUTES.items()}
    files |= {
        output_names.GRADES: "A row for each submission.",
        output_names.REPORT: "The class report as one offline file, for you only.",
        output_names.RESULTS: "Everything, hidden cases included.",
        output_names.DECISIONS: "Every decision, with its history.",
    }
    present = {name: what for name, what in files.items() if (out / name).is_file()}
    return present | {PAGES: "A feedback page for each student."}


def opened(name: str, out: Path) -> IO[bytes]:
    if name != PAGES:
        return (out / name).open("rb")
    file = tempfile.TemporaryFile(dir=out)  # noqa: SIM115  (the response closes it)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for page in sorted((out / output_names.FEEDBACK).glob("*.html")):
            archive.write(page, f"{output_names.FEEDBACK}/{page.name}")
    file.seek(0)
    return file
