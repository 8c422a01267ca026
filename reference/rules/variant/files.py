"""Each file that follows from game.yaml, in the order in which it must be written."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from twentyone.assignment.answers import AnswerKey
from twentyone.assignment.coverage import fresh_sweep
from twentyone.model import Assignment, Case, Policy
from twentyone.report.text.case_text import as_typed, by_language, format_yaml

from ..diagnosis.parse.messages import EXACT, read_messages, vocabulary_for
from ..edition import Edition, cannot_tell_apart, usual_edition
from ..model import Model
from . import code
from .cases import find_cases, without_open_percentages
from .generators import starter_files
from .handout import handout_changes

CASES_ORIGIN = "from game.yaml. Put cases of your own in another file beside this one."
SWEEP_ORIGIN = "by `twentyone cases generate --sweep`"


def rewrite(
    assignment: Assignment, edition: Edition, is_variant: bool
) -> Iterator[tuple[Path, bytes]]:
    """The game is refused, if it must be, before the first file."""
    _check_messages_are_read(edition)
    keys = _keys(assignment)
    models = [Model(key.setting) for key in keys.values()]
    cases = find_cases(edition, models)
    sweep = fresh_sweep(keys) if assignment.sweep else []
    generators = code.new_generators(assignment, edition)

    yield assignment.reference, code.new_reference(assignment, edition, is_finished=False)
    yield from generators
    if assignment.sweep:
        yield assignment.sweep, format_yaml(sweep, SWEEP_ORIGIN).encode()
    if is_variant:
        keys = _keys(assignment)  # These play the reference as it now is.
        texts = {
            "cases/generated.yaml": format_yaml(cases, CASES_ORIGIN),
            "handout-changes.md": handout_changes(edition, usual_edition()),
            **_starter_files(assignment, cases[0], keys),
            **_zybooks_files(cases, models, keys),
        }
        yield from ((assignment.folder / name, text.encode()) for name, text in texts.items())
    yield assignment.reference, code.new_reference(assignment, edition, is_finished=True)


def _keys(assignment: Assignment) -> dict[str, AnswerKey]:
    return {name: AnswerKey(assignment, Policy(), name) for name in assignment.languages}


def _check_messages_are_read(edition: Edition) -> None:
    """A message with its value may read as another, as "Hand 1" does beside "Hand {}"."""
    vocabulary = vocabulary_for(edition, ())
    for kind in edition.texts:
        for value in edition.names.values() if kind == "card" else ["1"]:
            messages = read_messages(edition.line(kind, value), "hit", vocabulary)
            if [(each.kind, each.quality) for each in messages] != [(kind, EXACT)]:
                first = vocabulary.scanner.match(edition.line(kind, value).lower())
                other = vocabulary.kinds[(first.lastindex or 1) - 1] if first else kind
                raise cannot_tell_apart(edition, kind, other)


def _starter_files(
    assignment: Assignment, sample: Case, keys: Mapping[str, AnswerKey]
) -> dict[str, str]:
    samples = {name: as_typed(key.expected(sample.inputs, 0).run) for name, key in keys.items()}
    files = by_language("starter/sample-output", samples)
    return files | {f"starter/{name}": text for name, text in starter_files(assignment).items()}


def _zybooks_files(
    cases: Sequence[Case], models: Sequence[Model], keys: Mapping[str, AnswerKey]
) -> dict[str, str]:
    """zyBooks accepts one output only, so whatever the handout leaves open is left out."""
    files = {}
    for number, case in enumerate((case for case in cases if not case.advisory), 1):
        inputs = without_open_percentages(case.inputs, models)
        stem = f"zybooks/{number:02}-{case.name}"
        files[f"{stem}.input.txt"] = "".join(f"{typed}\n" for typed in inputs)
        outputs = {name: key.expected(inputs, 0).run.output for name, key in keys.items()}
        files |= by_language(f"{stem}.output", outputs)
    return files
