"""The verdict on one run: its whole output equals the reference's, accepted variants aside."""

import functools
from collections.abc import Iterable

from twentyone.compare.leniency import respelt
from twentyone.model import Comparison, Run, Turn, Wording
from twentyone.result import Verdict
from twentyone.text import squash
from twentyone.wordings import accepted_forms


class Expected:
    def __init__(
        self,
        run: Run,
        readings: Iterable[Run],
        wordings: tuple[Wording, ...],
        comparison: Comparison | None = None,
    ) -> None:
        """`readings` are the reference's runs under other readings, made only if needed.

        With a `comparison`, each turn must match by itself.
        """
        self.run, self.output, self.comparison = run, run.output, comparison
        self._readings, self._wordings = readings, wordings

    @functools.cached_property
    def lines(self) -> list[tuple[str, ...]]:
        """Each line's accepted forms, the reference's own first."""
        own = self.output.split("\n")
        forms = {line: accepted_forms(line, self._wordings) for line in set(own)}
        lines = [forms[line] for line in own]
        for reading in self._readings:
            others = reading.output.split("\n") if reading.turns != self.run.turns else []
            for index, other in enumerate(others if len(others) == len(own) else ()):
                if other != own[index]:
                    lines[index] += accepted_forms(other, self._wordings)
        return lines

    def is_reworded_throughout(self, output: str) -> bool:
        """Whether it differs by one accepted wording, used everywhere. Most right programs do."""
        return any(
            usual and "\n" not in usual and output == self.output.replace(usual, also)
            for usual, also in self._wordings
        )

    def due(self, turn: int, shown: str) -> str:
        """One turn, in whichever accepted spellings `shown` has."""
        assert self.comparison is not None
        return respelt(self.run.turns[turn].output, shown, self.comparison, self._wordings)

    @functools.cached_property
    def varied(self) -> set[tuple[str, ...]]:
        return {forms for forms in self.lines if len(forms) > 1}


def verdict(expected: Expected, run: Run, exact: bool) -> Verdict:
    if run.ending not in ("exit", "waiting"):
        return run.ending
    ends_alike = (run.ending, len(run.turns)) == (expected.run.ending, len(expected.run.turns))
    if ends_alike and expected.comparison:
        return "pass" if _same_turns(expected, run, exact) else "wrong-output"
    return "pass" if ends_alike and same_text(expected, run.output, exact) else "wrong-output"


def _same_turns(expected: Expected, run: Run, exact: bool) -> bool:
    for number, turn in enumerate(run.turns):
        due, shown = expected.due(number, turn.output), turn.output
        if run.ending == "exit" and number == len(run.typed):
            due, shown = due.rstrip(), shown.rstrip()
        if due != shown and (exact or squash(due) != squash(shown)):
            return False
    return True


@functools.lru_cache(4096)
def _pieces(forms: tuple[str, ...], exact: bool) -> list[str]:
    return [form + "\n" if exact else squash(form) for form in forms]


@functools.lru_cache(1024)  # Most of a class prints most cases alike.
def same_text(expected: Expected, output: str, exact: bool) -> bool:
    if output == expected.output or expected.is_reworded_throughout(output):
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
    if not required and not text:
        return True
    positions = {0}
    for index, forms in enumerate(expected.lines[: last + 1], 1):
        if index in (required, last + 1):
            endings = [form.rstrip() if exact else squash(form) for form in forms]
            if any(text[at:] in endings for at in positions):
                return True
        pieces = _pieces(forms, exact)
        positions = {at + len(p) for at in positions for p in pieces if text.startswith(p, at)}
        if not positions:
            break
    return False


def as_accepted(expected: Expected, run: Run) -> Run:
    """The reference's run, in whichever accepted forms the program uses."""
    turns = expected.run.turns
    if expected.comparison:
        own = [Turn(expected.due(n, turn.output)) for n, turn in enumerate(run.turns[: len(turns)])]
        return expected.run._replace(turns=(*own, *turns[len(own) :]))
    output = f"\n{run.output}\n"
    for forms in expected.varied:
        used = next((form for form in forms if f"\n{form}\n" in output), forms[0])
        if used != forms[0]:
            turns = tuple(Turn(t.output.replace(f"{forms[0]}\n", f"{used}\n")) for t in turns)
    return expected.run._replace(turns=turns)
