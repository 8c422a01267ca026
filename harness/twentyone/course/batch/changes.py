"""Whose grade differs from the last grading's, and why."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from twentyone.course.batch.store import KeptGrade
from twentyone.result import Change

MOST_KEPT = 20_000
# What makes one program come out differently, by its key in a grade's basis.
SETTINGS = {
    "assignment": "The assignment or the grader changed.",
    "cases": "The cases or the seed changed.",
    "whitespace": "The policy on white space changed.",
    "wordings": "The accepted wordings changed.",
}


def history(
    grades: Sequence[KeptGrade], previous: Mapping[str, KeptGrade], kept: list[list[Change]]
) -> list[list[Change]]:
    """The changes of each grading that made any, newest first. `kept` is the earlier ones'."""
    at = datetime.now().astimezone().isoformat(timespec="seconds")
    changes = []
    for now in grades:
        if (was := previous.get(now["id"])) and _differs(was, now):
            before, after = _texts(was, now)
            reasons = list(_reasons(was, now))
            changes.append(
                Change(
                    id=now["id"],
                    before=_grade(was),
                    after=_grade(now),
                    was=before,
                    now=after,
                    at=at,
                    reasons=reasons,
                )
            )
    gradings = [changes, *kept] if changes else kept
    while len(gradings) > 1 and sum(map(len, gradings)) > MOST_KEPT:
        gradings = gradings[:-1]
    return gradings


def _grade(each: KeptGrade) -> float | None:
    return each["score"] if each["graded"] else None


def _differs(was: KeptGrade, now: KeptGrade) -> bool:
    before, after = _grade(was), _grade(now)
    if before is None or after is None or "the maximum" not in was["basis"]:
        return before != after
    old, new = was["basis"], now["basis"]
    if old.get("gradebook") and new["gradebook"]:
        return bool(old["gradebook"][0] != new["gradebook"][0])
    return bool(round(before / old["the maximum"], 4) != round(after / new["the maximum"], 4))


def _texts(*both: KeptGrade) -> list[str]:
    bases = [each["basis"] for each in both]
    is_scaled = all(each["basis"].get("gradebook") for each in both if _grade(each) is not None)
    is_same_maximum = len({basis.get("the maximum") for basis in bases} - {None}) < 2
    texts = []
    for grade, basis in zip(map(_grade, both), bases, strict=True):
        if grade is None:
            texts.append("no score")
        elif is_scaled:
            texts.append("{:g}/{:g}".format(*basis["gradebook"]))
        else:
            texts.append(f"{grade:g}" + ("" if is_same_maximum else f"/{basis['the maximum']:g}"))
    return texts


def _reasons(was: KeptGrade, now: KeptGrade) -> Iterator[str]:
    old, new = was["basis"], now["basis"]
    # An earlier version's basis has fewer keys, and what it lacks is not known to have changed.
    changed = [key for key in new if key in old and old[key] != new[key]]
    causes = list(_other_program(was, now, changed))
    points = [key for key in changed if key.startswith("rule ") or key == "cases passed"]
    mending = [key for key in changed if key in ("the mended score", "the charge for not starting")]
    if mending and not causes:
        causes = [_went(key, old, new) for key in mending]
    if not causes and (points or "the verdict" in changed):
        if any(key in changed for key in ("the verdict", "cases passed", "findings")):
            causes = [sentence for key, sentence in SETTINGS.items() if key in changed]
        causes += [_went(key, old, new) for key in ("scoring", "the verdict") if key in changed]
        # A waiver is named below, and a rule's new worth explains what it now earns.
        causes += [
            _went(key, old, new)
            for key in points
            if f"the worth of {key}" not in changed
            and "waived" not in (old.get(f"status of {key}"), new.get(f"status of {key}"))
        ]
    elif "scoring" in changed:
        causes.append(_went("scoring", old, new))
    yield from causes
    yield from (_went(key, old, new) for key in changed if key.startswith("the worth of "))
    for key in dict.fromkeys([*new, *old]):
        if not key.startswith("the mark for "):
            continue
        if key not in old and new[key] is None and now["score"] is None:
            yield f"It now waits for {key}."
        elif old.get(key) != new.get(key):
            yield _went(key, old, new)
    if "the maximum" in changed:
        yield _went("the maximum", old, new)
    if old.get("gradebook") and new["gradebook"] and old["gradebook"][1] != new["gradebook"][1]:
        yield f"The gradebook's column is now out of {new['gradebook'][1]:g}."
    yield from (f"Now: {key}" for key in new if new[key] is True and key not in old)
    yield from (f"No longer: {key}" for key in old if old[key] is True and key not in new)


def _other_program(was: KeptGrade, now: KeptGrade, changed: Sequence[str]) -> Iterator[str]:
    if "error" in (was["verdict"], now["verdict"]) and was["verdict"] != now["verdict"]:
        yield f"The grader failed on it {'now' if now['verdict'] == 'error' else 'before'}."
    elif "program" not in changed:
        return
    elif "chosen file" in changed and "upload" not in changed:
        chosen = now["basis"]["chosen file"]
        yield f"You chose the file {chosen}." if chosen else "You no longer choose its file."
    elif now["verdict"] == "no-program":
        yield "No program to grade is found in it now."
    elif was["verdict"] == "no-program":
        yield "A program to grade is found in it now."
    elif "upload" in was["basis"] and "upload" not in changed:
        yield "Another of its files is graded now."
    else:
        yield "The submission changed."


def _went(key: str, old: Mapping[str, Any], new: Mapping[str, Any]) -> str:
    before, after = ("none" if basis.get(key) is None else basis[key] for basis in (old, new))
    return f"{key[0].upper()}{key[1:]} went from {before} to {after}."
