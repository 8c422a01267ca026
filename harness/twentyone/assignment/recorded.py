"""What a build for students has in place of a reference whose rules are the general ones."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from twentyone.errors import NoAnswer
from twentyone.model import Inputs, Run, Turn
from twentyone.text import clip, inputs_text

FILE = "twentyone-answers.json"  # The course's own data files lie beside it.


def record(runs: Iterable[Run], texts: Iterable[str]) -> bytes:
    """Of the reference's `texts`, only those that the runs print."""
    games = [[run.typed, [turn.output for turn in run.turns], run.ending] for run in runs]
    printed = "".join(output for _, outputs, _ in games for output in outputs)
    kept = sorted(text for text in texts if text in printed)
    return json.dumps({"games": games, "texts": kept}).encode()


class RecordedAnswers:
    """They cover the recorded games, and any beginning of one."""

    def __init__(self, folder: Path) -> None:
        recorded = json.loads((folder / FILE).read_bytes())
        self.texts = frozenset[str](recorded["texts"])
        self._runs = [
            Run(tuple(typed), tuple(map(Turn, outputs)), ending)
            for typed, outputs, ending in recorded["games"]
        ]

    def run(self, inputs: Inputs, draws: int, reading: Mapping[str, str] | None = None) -> Run:
        for run in () if draws else self._runs:
            if len(inputs) < len(run.typed) and run.typed[: len(inputs)] == inputs:
                return run.until(len(inputs))
            if run.typed == (inputs[: len(run.typed)] if run.ending == "exit" else inputs):
                return run._replace(inputs=inputs)
        shown = clip(inputs_text(inputs), 200)
        raise NoAnswer(
            f"This build does not know the right output for [{shown}], since "
            "it has no solution in it. Type that into your own program, or give the start of one "
            "of the cases that `twentyone cases show` prints."
        )
