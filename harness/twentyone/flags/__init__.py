"""Why an instructor should look at one submission, whether it is graded alone or in its class."""

from collections.abc import Iterable, Mapping

from twentyone.flags.likeness import closest, fingerprint
from twentyone.model import Program
from twentyone.result import Note

NEEDS_A_LOOK = ("left-out", "entry-guessed", "earlier-files", "no-submitter")


def needing_a_look(notes: Iterable[Note]) -> list[Note]:
    return [note for note in notes if note["code"] in NEEDS_A_LOOK]


def near_copy(program: Program, name: str, known: Mapping[str, frozenset[int]]) -> list[Note]:
    twin = closest(fingerprint(program.sources, program.language), known)
    if not twin or twin == f"submissions/{name}":  # The demo class is not a copy of itself.
        return []
    message = f"The source is nearly the same as the grader's own {twin}."
    return [Note(code="near-copy", message=message)]
