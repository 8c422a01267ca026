"""Why a file is not read: the upload's fault is a `Refused`, the machine's an error."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from twentyone.errors import HarnessError
from twentyone.text import one_line, quote

MAX_FOLDER_DEPTH = 40

IS_LINK = "it is a link"
IS_SPECIAL = "it is not an ordinary file"
IS_TOO_DEEP = f"it lies more than {MAX_FOLDER_DEPTH} folders deep"
ESCAPES = "its path leads out of the folder"


class Refused(Exception):
    """Why a file will not be read, as a clause: "it is encrypted"."""


def refusal(path: str, reason: object) -> str:
    return f"{quote(path)} was not read: {reason}."


@contextmanager
def disk_faults(path: Path) -> Iterator[None]:
    """Keep a fault of this machine from passing for something that a student left out."""
    try:
        yield
    except OSError as error:
        raise HarnessError(
            f"{one_line(str(path))} could not be read ({error.strerror or error}). "
            "Check its permissions and the disk, then run the command again."
        ) from error
