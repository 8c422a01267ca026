"""decisions.json: all that the instructor decided in `review`, oldest first.

It only grows. An undo is an entry too, so the file is its own history.
"""

import itertools
import json
from collections.abc import Callable, Hashable, Sequence
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from twentyone import output_names
from twentyone.errors import InputError
from twentyone.files import write_atomically
from twentyone.result import Note
from twentyone.text import decode, listing, quote

WAS_WRITTEN = Path(output_names.SAVED, "has-decisions")
MOST_POINTS = 1_000_000
Points = Annotated[float, msgspec.Meta(ge=0, le=MOST_POINTS)]
SignedPoints = Annotated[float, msgspec.Meta(ge=-MOST_POINTS, le=MOST_POINTS)]


class _Entry(
    msgspec.Struct,
    kw_only=True,
    omit_defaults=True,
    forbid_unknown_fields=True,
    tag_field="kind",
):
    number: int = 0
    at: str = ""
    who: str = ""  # for a reader of the file
    # A digest of what each had handed in by then, by submission. Empty for the whole class.
    about: dict[str, str] = {}
    settles: list[Note] = []  # the reasons to look that it answers

    @property
    def topic(self) -> Hashable:
        """A later entry on the same topic takes this one's place."""
        return self.number


class ChooseFile(_Entry, tag="entry"):
    file: str

    @property
    def topic(self) -> Hashable:
        return ChooseFile, *self.about

    def __str__(self) -> str:
        return f"Grade the file {quote(self.file)}."


class GrantMended(_Entry, tag="mended"):
    penalty: Points

    @property
    def topic(self) -> Hashable:
        return GrantMended, *self.about

    def __str__(self) -> str:
        return f"Grant the mended score, less {self.penalty:g}."


class Waive(_Entry, tag="waive"):
    code: str
    rule: str
    reason: str

    @property
    def topic(self) -> Hashable:
        return Waive, self.code, self.rule, *self.about

    def __str__(self) -> str:
        return f"Waive {self.code} under {self.rule}. {self.reason}"


class Mark(_Entry, tag="marks"):
    marks: dict[str, Points | None]  # None takes back the sheet's
    comment: str | None = None  # None leaves the sheet's

    @property
    def topic(self) -> Hashable:
        return Mark, *self.about

    def __str__(self) -> str:
        sentences = [
            f"No mark for {item}." if points is None else f"Mark {item} {points:g}."
            for item, points in self.marks.items()
        ]
        if self.comment is not None:
            sentences.append(f"Comment: {quote(self.comment)}" if self.comment else "No comment.")
        return " ".join(sentences) or "No marks or comment but those of the sheet, if any."


class CommentOnLine(_Entry, tag="comment"):
    file: str
    line: int
    code: str  # the line as it stood
    text: str

    def __str__(self) -> str:
        return f"Comment on {self.file}:{self.line}: {quote(self.text)}"


class Adjust(_Entry, tag="adjust"):
    points: SignedPoints
    reason: str

    def __str__(self) -> str:
        verb = "Add" if self.points > 0 else "Take off"
        return f"{verb} {_points(abs(self.points))}. {self.reason}"


class SetScore(_Entry, tag="override"):
    score: Points
    reason: str

    @property
    def topic(self) -> Hashable:
        return SetScore, *self.about

    def __str__(self) -> str:
        return f"Set the score to {self.score:g}. {self.reason}"


class LetStand(_Entry, tag="stands"):
    def __str__(self) -> str:
        codes = [note["code"] for note in self.settles]
        return f"Leave it as it is, having looked at {listing(codes or ['it'])}."


class SettlePair(_Entry, tag="pair"):
    ids: tuple[str, str]
    verdict: Literal["copied", "not-copied"]
    penalty: Points
    reason: str

    @property
    def topic(self) -> Hashable:
        return frozenset(self.ids)

    def __str__(self) -> str:
        cost = f", {_points(self.penalty)} off each" if self.penalty else ""
        verdict = "Copied" if self.verdict == "copied" else "Not copied"
        return f"{verdict}{cost}. {self.reason}".strip()


class Undo(_Entry, tag="undo"):
    undoes: int  # an earlier entry's number; to undo an undo is to redo

    def __str__(self) -> str:
        return f"Undo number {self.undoes}."


Decision = (
    ChooseFile
    | GrantMended
    | Waive
    | Mark
    | CommentOnLine
    | Adjust
    | SetScore
    | LetStand
    | SettlePair
    | Undo
)


class _File(msgspec.Struct, forbid_unknown_fields=True):
    format: Literal[1]
    decisions: list[Decision]


def _points(points: float) -> str:
    return "1 point" if points == 1 else f"{points:g} points"


def read_log(out: Path) -> list[Decision]:
    path = out / output_names.DECISIONS
    if not path.exists():
        if (out / WAS_WRITTEN).exists():
            remedy = f"Put it back, or delete {out / WAS_WRITTEN} to go on without them"
            raise InputError.at(path, None, "decisions were saved in this, and it is gone", remedy)
        return []
    remedy = "Mend that or bring back a copy; no decision is applied or saved until then"
    try:
        log = msgspec.convert(json.loads(decode(path.read_bytes())), _File).decisions
    except json.JSONDecodeError as error:
        raise InputError.at(path, error.lineno, f"this is not JSON ({error.msg})", remedy) from None
    except (msgspec.ValidationError, ValueError, RecursionError) as error:
        raise InputError.at(path, None, str(error), remedy) from None
    for earlier, later in itertools.pairwise(log):
        if later.number <= earlier.number:
            problem = f"the decision numbered {later.number} follows number {earlier.number}"
            raise InputError.at(path, None, problem, "Number them in rising order")
    return log


def append(out: Path, decide: Callable[[Sequence[Decision]], Decision]) -> Decision:
    """`decide` sees the log as it is, and nobody else writes it before its decision is on disk."""
    import filelock

    with filelock.FileLock(out / output_names.SAVED / "decisions.lock"):
        log = read_log(out)
        decision = msgspec.structs.replace(
            decide(log),
            number=log[-1].number + 1 if log else 1,
            at=datetime.now().astimezone().isoformat(timespec="seconds"),
        )
        lines = ",\n".join(map(_line, [*log, decision]))
        text = f'{{"format": 1, "decisions": [\n{lines}\n]}}\n'
        # A file name that is not Unicode comes out as JSON's own escape.
        write_atomically(
            out / output_names.DECISIONS, [text.encode("utf-8", "backslashreplace")], durable=True
        )
        (out / WAS_WRITTEN).touch()
    return decision


def _line(decision: Decision) -> str:
    fields = msgspec.to_builtins(decision)
    in_reading_order = dict.fromkeys(("number", "at", "who")) | fields
    return json.dumps(
        {k: v for k, v in in_reading_order.items() if k in fields}, ensure_ascii=False
    )


def undone(log: Sequence[Decision]) -> dict[int, Undo]:
    """By number, each entry that is undone, with the undo that does it."""
    found: dict[int, Undo] = {}
    for entry in reversed(log):
        if isinstance(entry, Undo) and entry.number not in found:
            found[entry.undoes] = entry
    return found


def in_force(log: Sequence[Decision]) -> list[Decision]:
    """Those that are neither undone nor replaced, oldest first."""
    gone = undone(log)
    latest = {e.topic: e for e in log if e.number not in gone and not isinstance(e, Undo)}
    return sorted(latest.values(), key=lambda entry: entry.number)
