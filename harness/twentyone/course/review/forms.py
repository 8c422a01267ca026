"""Turns what the instructor filled in into a decision, or says what is wrong with it."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeVar
from urllib.parse import unquote

from msgspec.structs import replace

from twentyone.course import decision_log as logged
from twentyone.course.batch.reviewed import RESUBMITTED
from twentyone.course.decision_log import Decision
from twentyone.course.marks import MAX_COMMENT_LENGTH, MarksRow, mark_in
from twentyone.course.review import queue
from twentyone.course.review.desk import Desk, Outdated, Snapshot, Standing
from twentyone.course.review.handed_in import shown_sources
from twentyone.errors import InputError
from twentyone.report.recorded import is_left
from twentyone.result import ClassResult, Finding, Note
from twentyone.score import tidy
from twentyone.text import quote

Form = Mapping[str, str]
Item = TypeVar("Item")


def record(desk: Desk, form: Form) -> Decision:
    def decide(log: Sequence[Decision]) -> Decision:
        decision = _read(form, desk, desk.now())
        seen = _whole_number(form, "seen")
        for other in (each for each in log if each.number > seen):
            is_alike = type(other) is type(decision) and other.about.keys() == decision.about.keys()
            if is_alike and not isinstance(decision, logged.CommentOnLine | logged.Undo):
                raise Outdated(
                    f"Not saved, since another tab has just decided this: {other} "
                    "Look again, and save once more if you still want yours."
                )
        return decision

    return logged.append(desk.out, decide)


def _read(form: Form, desk: Desk, now: Snapshot) -> Decision:
    if form["kind"] == "undo":
        return _undo(_whole_number(form, "number"), now.log)
    if form["kind"] == "pair":
        return _pair(form, now)
    standing = standing_at(form["page"], now)
    _check_basis(form, [standing])
    decision = _about_one(form, standing, desk, now)
    if isinstance(decision, logged.Waive) and form["whom"] == "class":
        return replace(decision, who="the whole class")
    return replace(
        decision,
        who=standing.name,
        about={standing.id: standing.assessed.upload},
        settles=_answered(decision, standing.result["review"], "settles" in form),
    )


def _answered(decision: Decision, notes: list[Note], is_from_their_panel: bool) -> list[Note]:
    """The reasons to look that it settles. One that it may not be about stays in the queue."""
    match decision:
        case logged.SetScore() | logged.LetStand():
            return notes
        case logged.GrantMended():
            return [note for note in notes if note["code"] == "mend-invented"]
        case logged.Adjust() if is_from_their_panel and len(notes) == 1:
            return [note for note in notes if note["code"] != RESUBMITTED]
    return []


def _about_one(form: Form, standing: Standing, desk: Desk, now: Snapshot) -> Decision:
    result, plan = standing.result, now.course.plan
    match form["kind"]:
        case "entry":
            chosen = chosen_from(desk.files(now, standing).programs, form, "file")
            return logged.ChooseFile(file=chosen.saved_as)
        case "mended" if result["mended_score"] is not None:
            return logged.GrantMended(penalty=_points(form, "penalty", 0, result["max_score"]))
        case "waive":
            finding = finding_to_waive(standing, form)
            return logged.Waive(code=finding["code"], rule=finding["rule"], reason=_reason(form))
        case "marks":
            return _marks(form, plan.policy.manual, standing.decided.on_sheet)
        case "comment":
            sources = desk.store.sources(standing.assessed.program)
            if _whole_number(form, "file") >= len(sources):
                sources = shown_sources(sources, desk.files(now, standing))
            return _comment(form, sources)
        case "adjust" if not is_left(result):
            points = _points(form, "points", -result["max_score"], result["max_score"])
            if not points:
                raise InputError("0 points change nothing. Write one such as +5 or -2.5.")
            return logged.Adjust(points=points, reason=_reason(form))
        case "override":
            if form["score"].strip().startswith("+"):
                raise InputError("A score has no sign. To add points, use Adjust.")
            score = _points(form, "score", 0, 2 * result["max_score"])
            return logged.SetScore(score=score, reason=_reason(form))
        case "stands" if result["review"]:
            return logged.LetStand()
    raise Outdated("That no longer applies to this submission. Look at it again.")


def can_waive(finding: Finding, result: ClassResult) -> bool:
    """What is charged to no rule of the rubric has other remedies."""
    rules = [rule["rule"] for rule in result["rubric"] if rule["points"]]
    return finding["rule"] in rules and not finding["waived"]


def finding_to_waive(standing: Standing, form: Form) -> Finding:
    for finding in standing.result["findings"]:
        is_meant = (finding["code"], finding["rule"]) == (form["code"], form["rule"])
        if is_meant and can_waive(finding, standing.result):
            return finding
    raise Outdated("That finding is waived already, or is no longer there. Look again.")


def standing_at(page: str, now: Snapshot) -> Standing:
    for standing in now.standings.values():
        if standing.page == page:
            return standing
    raise Outdated("That submission is no longer in the class. Go back to the report.")


def basis_of(standings: Sequence[Standing]) -> str:
    return "".join(each.basis for each in standings)


def _check_basis(form: Form, standings: Sequence[Standing]) -> None:
    if form["basis"] != basis_of(standings):
        raise Outdated("Not saved, since this was graded anew after the page opened. Look again.")


def _undo(number: int, log: Sequence[Decision]) -> Decision:
    target = next((each for each in log if each.number == number), None)
    if target is None or number in logged.undone(log):
        raise Outdated("That is undone already.")
    return logged.Undo(undoes=number, who=target.who)


def _pair(form: Form, now: Snapshot) -> Decision:
    pair = queue.pair_at(form["key"], now)
    standings = queue.members(pair, now)
    _check_basis(form, standings)
    is_copied = form["verdict"] == "copied"
    return logged.SettlePair(
        who=" and ".join(each.name for each in standings),
        about={each.id: each.assessed.upload for each in standings},
        ids=(pair["ids"][0], pair["ids"][1]),
        verdict="copied" if is_copied else "not-copied",
        penalty=_points(form, "penalty", 0, standings[0].result["max_score"]) if is_copied else 0,
        reason=_reason(form) if is_copied else _text(form, "reason"),
    )


def _marks(form: Form, manual: Mapping[str, float], sheet: MarksRow) -> Decision:
    """Only what differs from the sheet, so that the rest goes on following it."""
    marks: dict[str, float | None] = {}
    for field in (field for field in form if field.startswith("mark:")):
        item, cell = unquote(field.removeprefix("mark:")), form[field].strip()
        if item not in manual:
            raise Outdated(f"Not saved, since the policy no longer has {quote(item)}. Look again.")
        points = mark_in(cell, manual[item])
        if cell and points is None:
            problem = f"The mark for {item} is {quote(cell)}"
            raise InputError(f"{problem}. Write a number from 0 to {manual[item]:g}.")
        if points != sheet.points.get(item):
            marks[item] = points
    comment = _text(form, "comment")
    return logged.Mark(marks=marks, comment=None if comment == sheet.comment else comment)


def _comment(form: Form, sources: Mapping[str, str]) -> Decision:
    file = chosen_from(list(sources), form, "file")
    lines, line = sources[file].rstrip("\n").split("\n"), form["line"].strip()
    if not re.fullmatch("[0-9]{1,9}", line) or not 1 <= int(line) <= len(lines):
        raise InputError(f"The line is {quote(line)}. Write a number from 1 to {len(lines)}.")
    if not (text := _text(form, "text")):
        raise InputError("The comment is empty. Write one, or choose one to use again.")
    return logged.CommentOnLine(file=file, line=int(line), code=lines[int(line) - 1], text=text)


def chosen_from(items: Sequence[Item], form: Form, field: str) -> Item:
    """Pages name things by position, since a student's names may not survive a form."""
    if (index := _whole_number(form, field)) >= len(items):
        raise Outdated(f"That {field} is no longer there. Look again.")
    return items[index]


def _whole_number(form: Form, field: str) -> int:
    if not re.fullmatch("[0-9]{1,10}", form.get(field, "")):
        raise InputError(f"No {field} was chosen. Choose one.")
    return int(form[field])


def _points(form: Form, field: str, least: float, most: float) -> float:
    text = "".join(form[field].split()).replace(",", ".").replace("\N{MINUS SIGN}", "-")
    if re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)", text) and least <= float(text) <= most:
        return tidy(float(text))
    raise InputError(
        f"{quote(form[field])} will not do as the {field}. "
        f"Write a number from {least:g} to {most:g}."
    )


def _text(form: Form, field: str) -> str:
    text = "\n".join(line.rstrip() for line in form[field].expandtabs(4).splitlines()).strip()
    if len(text) > MAX_COMMENT_LENGTH:
        raise InputError(f"The {field} is over {MAX_COMMENT_LENGTH:,} characters long. Shorten it.")
    return text


def _reason(form: Form) -> str:
    if not (reason := _text(form, "reason")):
        raise InputError("The reason is empty. Say why, so that the grade can be defended.")
    return reason
