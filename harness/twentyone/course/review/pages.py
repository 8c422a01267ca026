"""Gathers what each page shows. Their templates are in report/html/templates/review."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from twentyone.course import decision_log as logged
from twentyone.course.batch.reviewed import predating, with_settlements
from twentyone.course.decision_log import Decision
from twentyone.course.review import forms, margin, queue, trial
from twentyone.course.review.desk import Desk, Snapshot, Standing
from twentyone.course.review.handed_in import Files, shown_sources
from twentyone.errors import TwentyoneError
from twentyone.report import copies, recorded
from twentyone.report.html import transcript
from twentyone.report.html.pages import template
from twentyone.result import Finding, SimilarPair

MOST_REUSED = 100
NEWEST_SHOWN = 200


def render(name: str, **values: object) -> str:
    return template(f"review/{name}.html").render(
        recorded=recorded, transcript=transcript, **values
    )


def _page(name: str, now: Snapshot, **values: object) -> str:
    return render(name, title=now.course.plan.assignment.title, seen=now.latest, **values)


def student(desk: Desk, now: Snapshot, standing: Standing, position_in_queue: str | None) -> str:
    result, not_entered = desk.in_full(now, standing)
    decided = standing.decided
    try:
        files, unreadable = desk.files(now, standing), ""
    except (TwentyoneError, OSError) as error:
        files, unreadable = Files([], []), str(error)
    graded = desk.store.sources(standing.assessed.program)
    sources = shown_sources(graded, files)
    comments = [each for each in decided.reviewed if isinstance(each, logged.CommentOnLine)]
    listings, unplaced = margin.listings(sources, result["findings"], comments)
    waivable = {(f["code"], f["rule"]) for f in result["findings"]}
    reused = Counter(e.text for e in now.decisions.reviewed if isinstance(e, logged.CommentOnLine))
    everybody = list(now.standings.values())
    position = everybody.index(standing)
    return _page(
        "student",
        now,
        standing=standing,
        result=result,
        basis=standing.basis,
        not_entered=not_entered,
        stakes=[queue.at_stake(note, standing, now) for note in result["review"]],
        mend_lines=margin.mend_lines,
        box_text=trial.box_text,
        can_waive=forms.can_waive,
        files=files,
        unreadable=unreadable,
        graded=list(graded),
        listings=listings,
        unplaced=unplaced,
        decisions=[
            each
            for each in decided.reviewed
            if each.about or (isinstance(each, logged.Waive) and (each.code, each.rule) in waivable)
        ],
        outdated=predating(decided, standing.assessed.upload),
        reused=[text for text, _ in reused.most_common(MOST_REUSED)],
        pairs=[
            (queue.pair_key(pair), copies.percent(pair["score"]), _other(pair, standing, now))
            for pair in now.saved.comparison["similar"]
            if standing.id in pair["ids"]
        ],
        previous=everybody[position - 1] if position else None,
        next=everybody[position + 1] if everybody[position + 1 :] else None,
        unmarked=len(queue.to_mark(now)),
        **_in_queue(now, position_in_queue),
    )


def _other(pair: SimilarPair, standing: Standing, now: Snapshot) -> str:
    other = next(id for id in pair["ids"] if id != standing.id)
    return now.standings[other].name if other in now.standings else other


def _in_queue(now: Snapshot, position: str | None) -> dict[str, object]:
    return {"position": position, "left": len(queue.entries(now)) if position else 0}


def pair(now: Snapshot, shown: SimilarPair, position_in_queue: str | None) -> str:
    standings, topic = queue.members(shown, now), frozenset(shown["ids"])
    return _page(
        "pair",
        now,
        pair=with_settlements([shown], now.decisions.reviewed)[0],
        key=queue.pair_key(shown),
        standings=standings,
        basis=forms.basis_of(standings),
        decisions=[each for each in now.decisions.reviewed if each.topic == topic],
        **copies.for_pairs(now.saved.comparison["copies"]),
        **_in_queue(now, position_in_queue),
    )


class Move(NamedTuple):
    standing: Standing
    before: str
    after: str


def waiver(desk: Desk, now: Snapshot, standing: Standing, finding: Finding) -> str:
    """Whose grades would move, before any does."""
    waive = logged.Waive(code=finding["code"], rule=finding["rule"], reason="")
    having = [
        Move(each, each.score_text, desk.tried(now, each, waive).score_text)
        for each in now.standings.values()
        if any((f["code"], f["rule"]) == (waive.code, waive.rule) for f in each.result["findings"])
    ]
    return _page(
        "waive",
        now,
        standing=standing,
        basis=standing.basis,
        finding=finding,
        number=standing.result["findings"].index(finding),
        own=next(move for move in having if move.standing is standing),
        moving=[move for move in having if move.before != move.after],
        staying=[move for move in having if move.before == move.after],
    )


def queue_page(now: Snapshot) -> str:
    absent = [now.standings[each.seat.handin.id] for each in now.decisions.absent]
    return _page(
        "queue", now, entries=queue.entries(now), to_mark=queue.to_mark(now), absent=absent
    )


class Step(NamedTuple):
    decision: Decision
    state: str  # empty while it is in force
    to_undo: int  # the entry to undo, so as to undo or redo this one
    standings: list[Standing]


def history(now: Snapshot, in_full: bool) -> str:
    steps = list(_steps(now))[::-1]
    return _page("history", now, steps=steps if in_full else steps[:NEWEST_SHOWN], total=len(steps))


def _steps(now: Snapshot) -> Iterator[Step]:
    undone, in_force = logged.undone(now.log), {each.number for each in now.decisions.reviewed}
    for entry in now.log:
        standings = [now.standings[id] for id in entry.about if id in now.standings]
        if isinstance(entry, logged.Undo):
            yield Step(entry, "", 0, standings)
        elif entry.number in undone:
            yield Step(entry, "undone", undone[entry.number].number, standings)
        else:
            state = "" if entry.number in in_force else "replaced"
            yield Step(entry, state, entry.number, standings)
