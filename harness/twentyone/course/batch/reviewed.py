"""What the decisions made in `review` do to a grade. Each goes over the instructor's files."""

from collections.abc import Iterator, Sequence

from twentyone.course import decision_log as logged
from twentyone.course.batch.decided import Decided
from twentyone.course.decision_log import Decision
from twentyone.course.people import label
from twentyone.model import BuildError, Override, Policy, Relative
from twentyone.result import LineComment, Note, Settlement, SimilarPair
from twentyone.text import count

RESUBMITTED = "resubmitted"


def with_review(decided: Decided, own: Sequence[Decision], policy: Policy) -> Decided:
    """`own` are those in force for this submission, with those for the whole class."""
    decided = decided._replace(reviewed=own)
    for decision in own:
        match decision:
            case logged.ChooseFile(file=file):
                decided = decided._replace(entry=file)
            case logged.SetScore(score=score, reason=reason):
                decided = decided._replace(override=Override(score, reason))
            case logged.Adjust(points=points, reason=reason):
                added = [*decided.adjustments, Relative(points, reason)]
                decided = decided._replace(adjustments=added)
            case logged.Mark(marks=marks, comment=comment):
                fitting = {
                    item: mark
                    for item, mark in {**decided.marks, **marks}.items()
                    if mark is not None and mark <= policy.manual.get(item, -1)
                }
                comment = decided.comment if comment is None else comment
                decided = decided._replace(marks=fitting, comment=comment)
    if worst := _worst_pair(own):
        penalty = Relative(-worst.penalty, f"Copied. {worst.reason}")
        decided = decided._replace(adjustments=[*decided.adjustments, penalty])
    return decided


def _worst_pair(own: Sequence[Decision]) -> logged.SettlePair | None:
    """One of a group of copies is in several pairs, and pays once."""
    pairs = [each for each in own if isinstance(each, logged.SettlePair) and each.penalty]
    return max(pairs, key=lambda pair: pair.penalty, default=None)


def clashes(from_files: Decided, decided: Decided) -> Iterator[str]:
    """Where a file says one thing and `review` another, or a decision can no longer be applied."""
    who = label(decided.seat.handin.id, decided.seat.handin.students)
    differences: dict[str, tuple[object, object]] = {
        "the private file's entry": (from_files.entry, decided.entry),
        "the private file's override": (from_files.override, decided.override),
        "the sheet's comment": (from_files.comment or None, decided.comment),
    }
    for item, mark in from_files.marks.items():
        differences[f"the sheet's mark for {item}"] = mark, decided.marks.get(item)
    for what, (written, applied) in differences.items():
        if written is not None and written != applied:
            yield f"For {who}, a decision made in review replaces {what}. Undo it to use that."
    for decision in decided.reviewed:
        if isinstance(decision, logged.Mark):
            for item, given in decision.marks.items():
                if given is not None and decided.marks.get(item) != given:
                    yield f"For {who}, the mark of {given:g} for {item} no longer fits the policy."


def own_policy(decided: Decided, policy: Policy) -> Policy:
    for decision in decided.reviewed:
        match decision:
            case logged.Waive(code=code, rule=rule, reason=reason):
                waived = {**policy.waived_under, (code, rule): reason}
                policy = policy._replace(waived_under=waived)
            case logged.GrantMended(penalty=penalty):
                policy = policy._replace(build_error=BuildError(penalty))
    return policy


def line_comments(decided: Decided) -> list[LineComment]:
    comments = [
        LineComment(file=each.file, line=each.line, code=each.code, text=each.text)
        for each in decided.reviewed
        if isinstance(each, logged.CommentOnLine)
    ]
    return sorted(comments, key=lambda comment: (comment["file"], comment["line"]))


def predating(decided: Decided, upload: str) -> list[Decision]:
    """Those that were made about other work than is handed in now. They are still applied."""
    if not upload and not decided.seat.sent_nothing:
        return []  # It could not be read.
    return [
        each
        for each in decided.reviewed
        if each.about and upload not in each.about.values()
        if not isinstance(each, logged.LetStand)
    ]


def still_to_look_at(notes: Sequence[Note], decided: Decided, upload: str) -> list[Note]:
    """A reason to look stays settled only for the work that was looked at."""
    current = [each for each in decided.reviewed if upload in each.about.values()]
    settled = [note for each in current for note in each.settles]
    confirmed_up_to = max(
        (each.number for each in current if any(n["code"] == RESUBMITTED for n in each.settles)),
        default=0,
    )
    notes = [note for note in (*notes, *_unused_penalty(decided)) if note not in settled]
    if old := [each for each in predating(decided, upload) if each.number > confirmed_up_to]:
        message = (
            f"It was handed in again after {count(len(old), 'decision')}, not undone: "
            + " ".join(map(str, old))
        )
        notes.insert(0, Note(code=RESUBMITTED, message=message))
    return notes


def _unused_penalty(decided: Decided) -> Iterator[Note]:
    """A score that was set after the penalty has taken it into account."""
    pair, override = _worst_pair(decided.reviewed), decided.override
    set_at = [each.number for each in decided.reviewed if isinstance(each, logged.SetScore)]
    if pair and override and max(set_at, default=0) < pair.number:
        message = (
            f"The {pair.penalty:g} points for copying were not taken off, "
            f"since the score is set to {override.score:g}."
        )
        yield Note(code="adjustment-unused", message=message)


def with_settlements(pairs: Sequence[SimilarPair], log: Sequence[Decision]) -> list[SimilarPair]:
    settled = {
        each.topic: Settlement(verdict=each.verdict, reason=each.reason)
        for each in log
        if isinstance(each, logged.SettlePair)
    }
    return [
        {**pair, "settled": found} if (found := settled.get(frozenset(pair["ids"]))) else pair
        for pair in pairs
    ]
