"""The verdict on one run: its whole output equals the reference's, accepted variants aside."""

from collections.abc import Sequence
from typing import NamedTuple

from twentyone.model import Run, Turn, Wording
from twentyone.result import Verdict
from twentyone.text import squash
from twentyone.wordings import accepted_forms


class Expected(NamedTuple):
    run: Run
    lines: Sequence[tuple[str, ...]]  # each line's accepted forms, the reference's own first


def expect(run: Run, readings: Sequence[Run], wordings: tuple[Wording, ...]) -> Expected:
    """`readings` are runs of the reference under other readings of the handout."""
    lines = run.output.split("\n")
    forms = [accepted_forms(line, wordings) for line in lines]
    for reading in readings:
        if reading.turns != run.turns and len(others := reading.output.split("\n")) == len(lines):
            for index, other in enumerate(others):
                if other != lines[index]:
                    forms[index] += accepted_forms(other, wordings)
    return Expected(run, forms)


def verdict(expected: Expected, run: Run, exact: bool) -> Verdict:
    if run.ending not in ("exit", "waiting"):
        return run.ending  # type: ignore[return-value]
    ends_alike = (run.ending, len(run.turns)) == (expected.run.ending, len(expected.run.turns))
    return "pass" if ends_alike and same_text(expected, run.output, exact) else "wrong-output"


def same_text(expected: Expected, output: str, exact: bool) -> bool:
    if output == expected.run.output:
        return True
    # White space at the very end is never compared.
    text = output.rstrip() if exact else squash(output)
    last = len(expected.lines) - 1
    while last and not expected.lines[last][0].strip():
        last -= 1
    required = last + 1
    if expected.run.ending == "waiting" and last == len(expected.lines) - 1:
        required = last  # A prompt may show only after its read.
        while required and not expected.lines[required - 1][0].strip():
            required -= 1
    positions = {0}
    if not required and not text:
        return True
    for index, forms in enumerate(expected.lines[: last + 1], 1):
        if index in (required, last + 1):
            endings = [form.rstrip() if exact else squash(form) for form in forms]
            if any(text[at:] in endings for at in positions):
                return True
        pieces = [form + "\n" if exact else squash(form) for form in forms]
        positions = {at + len(p) for at in positions for p in pieces if text.startswith(p, at)}
        if not positions:
            break
    return False


def as_accepted(expected: Expected, run: Run) -> Run:
    """The reference's run, in whichever accepted forms the program uses."""
    output = f"\n{run.output}\n"
    turns = expected.run.turns
    for forms in {forms for forms in expected.lines if len(forms) > 1}:
        used = next((form for form in forms if f"\n{form}\n" in output), forms[0])
        if used != forms[0]:
            turns = tuple(Turn(t.output.replace(f"{forms[0]}\n", f"{used}\n")) for t in turns)
    return expected.run._replace(turns=turns)
