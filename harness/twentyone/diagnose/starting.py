"""The findings of a program that cannot play its first turn, all at the student's own lines."""

import re
from collections.abc import Sequence

from twentyone.assignment.plan import Plan
from twentyone.diagnose.endings import STOPPERS
from twentyone.diagnose.findings import new_mistake, source_around
from twentyone.diagnose.outcome import BUILD_RULE, Diagnosis
from twentyone.explain.accounts import explanation_of, is_unreadable
from twentyone.explain.guess import Guess, code
from twentyone.mend.starting.draft import Draft
from twentyone.mend.starting.obstacle import Obstacle
from twentyone.mend.starting.search import Outcome, Step, guesses_at
from twentyone.model import Place
from twentyone.result import Mistake, Note, RuleStatus, SourceLine, SourcePlace
from twentyone.text import clip, one_line

CODES = {"build": "build-error", "crash": "crash", "limit": "hang", "idle": "ends-early"}
MOST_ALIKE = 3  # More mistakes of one kind are a habit, and get one finding.


def conclude_start(outcome: Outcome, rest: Diagnosis | None, plan: Plan) -> tuple[Diagnosis, bool]:
    """`rest` is of the outcome's draft, if that compiles. Also says whether it was got to start."""
    draft, obstacle = outcome.draft, outcome.obstacle
    mended = _mended(outcome.steps)
    unseen: dict[str, RuleStatus] = {rule.name: "not-seen" for rule in plan.assignment.rubric}
    if rest is None:
        assert obstacle is not None
        return Diagnosis(_once([*mended, *_unmended(obstacle, draft, plan)]), unseen), False

    later = [as_own(mistake, draft) for mistake in rest.mistakes]
    statuses, has_started = dict(rest.statuses), True
    if obstacle and obstacle.kind != "idle":
        # The mending of logic may have got it going, as with a loop that never ends.
        stopper = next((m for m in later if m["code"] in STOPPERS and not m["inputs"]), None)
        later = [mistake for mistake in later if mistake is not stopper]
        has_started = stopper is not None and stopper["proof"] == "mended"
        if stopper and (has_started or obstacle.kind == "limit"):
            mended.append({**stopper, "rule": BUILD_RULE})
        else:
            mended += _unmended(obstacle, draft, plan)
        if not has_started:
            return Diagnosis(_once(mended), unseen), False
        if stopper and statuses and all(m["rule"] != stopper["rule"] for m in later):
            statuses[stopper["rule"]] = "held"
    review = [*rest.review, *_invented(outcome.steps)]
    notes = [Note(code=n["code"], message=renumbered(n["message"], draft)) for n in rest.notes]
    complete = rest.complete or (not later and "not-seen" not in statuses.values())
    return Diagnosis([*_once(mended), *later], statuses, review, notes, complete), True


def _finding(obstacle: Obstacle, guess: Guess | None, draft: Draft) -> Mistake:
    """At the draft's lines."""
    program, words = draft.program, one_line(clip(obstacle.words, 200))
    what = "does not compile" if obstacle.kind == "build" else "crashes as it starts"
    message = f"The program {what}: {words.rstrip('.')}." if words else "The program cannot start."
    finding = new_mistake(CODES[obstacle.kind], BUILD_RULE, message, program, obstacle.place)
    finding["error"] = words
    for (file, line), column, said in obstacle.complaints[:1]:
        first, _, more = clip(said, 600).partition("\n")
        finding["mark"], finding["detail"] = [column, column + 1], more
        if guess:
            finding["error"], finding["detail"] = first, f"{file}:{line}: {first}\n{more}".rstrip()
    if guess is None:
        return finding
    sentence, advice, place, mark = explanation_of(guess)
    if obstacle.place and obstacle.place != place:
        finding["shown_at"] = SourcePlace(file=obstacle.place.file, line=obstacle.place.line)
    return {
        **finding,
        "message": sentence,
        "advice": advice,
        "file": place.file,
        "line": place.line,
        "mark": mark,
        "also": [SourcePlace(file=place.file, line=n) for n in guess.also if n != place.line],
        "source": source_around(program, place),
    }


def _mended(steps: Sequence[Step]) -> list[Mistake]:
    findings: list[Mistake] = []
    kinds = [step.guess.kind for step in steps]
    habits: dict[str, Mistake] = {}
    draft = steps[0].before if steps else None
    for step in steps:
        assert draft is not None
        before, draft = draft, draft.rewritten(step.rewrites)
        finding = as_own(_finding(step.obstacle, step.guess, step.before), step.before)
        finding["proof"], finding["mend"] = "mended", before.diff(draft, step.guess.file)
        kind = step.guess.kind
        if kind in habits:
            _join(habits[kind], finding)
            continue
        if kind in ("semicolon", "colon", "single-equals") and kinds.count(kind) > MOST_ALIKE:
            habits[kind] = finding
        findings.append(finding)
    return findings


def _unmended(obstacle: Obstacle, draft: Draft, plan: Plan) -> list[Mistake]:
    """javac's further complaints are mistakes of their own, unless it could not read the source."""
    obstacles = [obstacle]
    if not any(is_unreadable(each, draft.own) for each in obstacle.complaints[:1]):
        obstacles += [
            obstacle._replace(place=each.place, words=each.summary, complaints=[each])
            for each in obstacle.complaints[1:]
        ]
    findings = []
    for each in obstacles:
        guess = next((g for g in guesses_at(each, draft.program, plan) if g.is_sure), None)
        findings.append(as_own(_finding(each, guess, draft), draft))
    return findings


def _once(findings: Sequence[Mistake]) -> list[Mistake]:
    """In the order of the file, and no message twice."""
    kept: dict[str, Mistake] = {}
    for finding in findings:
        if kept.setdefault(finding["message"], finding) is not finding:
            _join(kept[finding["message"]], finding)
    # What the compiler says must be fixed before anything can crash.
    return sorted(
        kept.values(),
        key=lambda each: (each["code"] != "build-error", each["file"] or "", each["line"] or 0),
    )


def _join(first: Mistake, other: Mistake) -> None:
    places = [(each["file"], each["line"]) for each in (*first["also"], other, *other["also"])]
    first["also"] = [
        SourcePlace(file=file, line=line)
        for file, line in dict.fromkeys(places)
        if file and line and (file, line) != (first["file"], first["line"])
    ]
    if first["mend"] and other["mend"]:
        first["mend"] += f"\n{other['mend']}"


def _invented(steps: Sequence[Step]) -> list[Note]:
    places = [
        s.before.origin(Place(s.guess.file, s.guess.at.line)) for s in steps if s.guess.invents
    ]
    if not places:
        return []
    where = ", ".join(f"{place.file}:{place.line}" for place in places)
    message = f"To start the program, a value was made up at {where}. The mended score rests on it."
    return [Note(code="mend-invented", message=message)]


def renumbered(text: str, draft: Draft, file: str | None = None) -> str:
    """With the student's line numbers for the draft's, except inside what is quoted."""
    files = "|".join(map(re.escape, draft.own.sources))

    def own(found: re.Match[str]) -> str:
        if not found["line"]:
            return found[0]
        place = Place(found["file"] or file or draft.own.entry, int(found["line"]))
        return f"{found[0].removesuffix(found['line'])}{draft.origin(place).line}"

    pattern = rf'"[^"\n]*"|`[^`\n]*`|(?:(?P<file>{files}):|\b[Ll]ine )(?P<line>\d+)'
    return re.sub(pattern, own, text)


def as_own(mistake: Mistake, draft: Draft) -> Mistake:
    """A finding of the draft. Nothing of the edits may show in it, except in its `mend`."""
    if not draft.rewrites:
        return mistake
    file = mistake["file"] or draft.own.entry

    def own(place: SourcePlace) -> SourcePlace:
        return SourcePlace(file=place["file"], line=draft.origin(Place(**place)).line)

    def reworded(text: str) -> str:
        for place, lines in draft.rewrites.items():
            written = draft.own.sources[place.file].split("\n")[place.line - 1].strip()
            for line in (each.strip() for each in lines if len(each.strip()) > 8):
                # As a traceback quotes a line, and as a sentence does.
                text = text.replace(f"  {line}", f"  {written}").replace(code(line), code(written))
        return renumbered(text, draft, file)

    at = Place(file, mistake["line"] or 0)
    line = draft.origin(at).line
    texts = draft.own.sources[file].split("\n")
    shown = sorted({draft.origin(Place(file, each["line"])).line for each in mistake["source"]})
    also = {(each["file"], each["line"]): each for each in map(own, mistake["also"])}
    return {
        **mistake,
        "message": reworded(mistake["message"]),
        "advice": renumbered(mistake["advice"], draft, file),
        "error": renumbered(mistake["error"], draft, file),
        "detail": reworded(mistake["detail"]),
        "line": line or None,
        "mark": draft.own_mark(at, mistake["mark"]) if mistake["mark"] and line else None,
        "source": [SourceLine(line=number, text=clip(texts[number - 1], 200)) for number in shown],
        "shown_at": own(mistake["shown_at"]) if mistake["shown_at"] else None,
        "also": [each for place, each in also.items() if place != (file, line)],
        "replay": "",  # The student's own program stops before it gets there.
    }
