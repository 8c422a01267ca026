"""Puts together what a program showed, what mended it, and what the mended program shows."""

import re
from collections.abc import Collection, Sequence

from rapidfuzz.distance import Prefix

from twentyone.diagnose.endings import STOPPERS
from twentyone.diagnose.findings import source_around
from twentyone.diagnose.mending import Attempt, Mending
from twentyone.diagnose.text import TEXT_RULES
from twentyone.mend.versions import Origin
from twentyone.model import Limits, Place, Program
from twentyone.play.cases import describe_ending, worst_verdict
from twentyone.play.games import Games
from twentyone.result import Mistake, SourceLine, SourcePlace
from twentyone.text import clip, inputs_text

NEARBY, NEXT_BRANCH = 2, 6  # lines
CERTAIN_SLIPS = ("wrong-case", "wrong-punctuation")  # No mistake of logic can bring these about.
COVERED = "Another mistake covers this one, so you will see it only once that is fixed."


def conclude(
    program: Program,
    shown: Sequence[Mistake],
    mending: Mending,
    remaining: Sequence[Mistake],
    held: Collection[str],
) -> list[Mistake]:
    """Each mistake once, at the line to edit.

    `shown` are the findings of the program as it is, and `remaining` those of the mended one.
    `held` are the rules that the program as it is was seen to keep.
    """
    unclaimed = list(shown)

    def claim(mistake: Mistake) -> Mistake | None:
        """The same mistake, as the student can see it for themselves."""
        alike = [each for each in unclaimed if _kind(each) == _kind(mistake)]
        found = min(alike, key=lambda each: each["line"] != mistake["line"], default=None)
        if found:
            unclaimed.remove(found)
        return found

    mends = _joined([attempt for attempt in mending.attempts if attempt.diff], shown, held)
    concluded = [
        placed(program, claim(mend.mistake) or covered(mend.mistake), mend) for mend in mends
    ]
    edited = [line for mend in mends for line in (mend.line, *mend.also)]
    # The blank lines around a message that an edit wrote are not the student's doing.
    answered = [mend.mistake["inputs"][-1:] for mend in mends if mend.prints and mend.only_adds]
    upsets = {mend.upsets for mend in mends if mend.upsets}
    for mistake in remaining:
        if upset := mending.mended.findings.upsets(mistake):
            if any(upset <= known for known in upsets):
                continue  # It is one more way in which the same input upsets the program.
            upsets.add(upset)
        origin = Origin(mistake["line"] or 0)
        if mistake["file"] == program.entry:
            origin = mending.origins[origin.line]
        mistake = {**mistake, "line": origin.line or None}
        own = claim(mistake)
        if own is None:
            # It may only be that an edit did not go far enough. Then nothing more is claimed.
            is_ours = origin.is_new or any(abs(origin.line - line) <= NEARBY for line in edited)
            is_ours |= mistake["rule"] == "spacing" and mistake["inputs"][-1:] in answered
            is_known = any(each["rule"] == mistake["rule"] for each in concluded)
            if mistake["rule"] in TEXT_RULES:
                if is_ours or is_known:
                    continue
            elif mistake["rule"] in held or is_known:
                continue
        suspects = (
            attempt
            for attempt in mending.attempts
            if not attempt.diff and _kind(attempt.mistake) == _kind(mistake)
        )
        suspect = next((s for s in suspects if s.mistake["line"] == mistake["line"]), None)
        proven: Mistake = {
            **(own or covered(mistake)),
            "proof": mistake["proof"],
            "mend": mistake["mend"],
        }
        concluded.append(placed(program, proven, suspect))
    # An edit may lead the program round a line that has a slip.
    lines = {(each["code"], each["line"]) for each in concluded}
    slips = (each for each in unclaimed if each["code"] in CERTAIN_SLIPS)
    return concluded + [each for each in slips if (each["code"], each["line"]) not in lines]


def with_ending_told(mistakes: Sequence[Mistake], games: Games, limits: Limits) -> list[Mistake]:
    """A crash that only follows from a mistake is still the verdict, so a finding tells of it."""
    verdict = worst_verdict(games.listed)
    stopped = [
        each.run for each in games.public if each.verdict == verdict and not each.case.hidden
    ]
    logic = [each for each in mistakes if each["rule"] not in TEXT_RULES and not each["hidden"]]
    is_told = verdict == "wrong-output" or any(each["code"] in STOPPERS for each in mistakes)
    if is_told or not (stopped and logic):
        return list(mistakes)
    run = min(stopped, key=lambda run: len(run.typed))
    cause = max(logic, key=lambda each: Prefix.similarity(each["inputs"], run.typed))
    at = f" at line {run.crash.stack[0].line}" if run.crash and run.crash.stack else ""
    result = "As a result" if len(logic) == 1 else "Also"
    sentence = (
        f"{result}, if you type {inputs_text(run.typed) or 'nothing'}, "
        f"the program {describe_ending(run, limits).rstrip('.')}{at}."
    )
    detail = "\n".join(filter(None, [cause["detail"], sentence]))
    return [{**each, "detail": detail} if each is cause else each for each in mistakes]


def _kind(mistake: Mistake) -> tuple[str, str]:
    return mistake["code"], mistake["rule"]


def _joined(
    mends: Sequence[Attempt], shown: Sequence[Mistake], held: Collection[str]
) -> list[Attempt]:
    joined: list[Attempt] = []
    visible = set(map(_kind, shown))
    for mend in mends:
        for index, earlier in enumerate(joined):
            if (
                _finishes(mend, earlier, _kind(mend.mistake) in visible)
                or _repeats(mend, earlier)
                or (mend.mistake["rule"] in held and _follows_from(mend, earlier))
            ):
                is_near = abs(mend.line - earlier.line) <= NEARBY
                also = [*earlier.also, *([] if is_near else [mend.line, *mend.also])]
                joined[index] = earlier._replace(diff=f"{earlier.diff}\n{mend.diff}", also=also)
                break
        else:
            if mend.is_ours and joined:
                joined[-1] = joined[-1]._replace(diff=f"{joined[-1].diff}\n{mend.diff}")
            else:
                joined.append(mend)
    return joined


def _finishes(mend: Attempt, earlier: Attempt, was_visible: bool) -> bool:
    """Whether the earlier edit only did half of the job."""
    is_near = abs(mend.line - earlier.line) <= NEARBY
    same_turn = mend.mistake["inputs"] == earlier.mistake["inputs"]
    same_rule = mend.mistake["rule"] == earlier.mistake["rule"]
    if was_visible:
        return is_near and same_turn and mend.only_adds and earlier.only_adds
    if mend.continues and mend.line in earlier.wrote:
        return True
    if is_near and (mend.continues or mend.only_removes or mend.shape == earlier.shape):
        return True
    is_of_a_piece = (
        mend.only_adds or mend.only_removes or _kind(mend.mistake) == _kind(earlier.mistake)
    )
    return (is_near or same_turn) and same_rule and is_of_a_piece


def _follows_from(mend: Attempt, earlier: Attempt) -> bool:
    """An edit that changes what a turn says, and not what it does, leaves the two at odds."""
    inputs = earlier.mistake["inputs"]
    is_next_turn = mend.mistake["inputs"][:-1] == inputs
    return is_next_turn and earlier.prints and earlier.mistake["code"] not in STOPPERS


def _repeats(mend: Attempt, earlier: Attempt) -> bool:
    """Whether it is the same mistake in a copied place, or in a branch beside it."""
    if mend.causes[0] in earlier.causes[1:]:
        return True
    shapes = mend.shape, earlier.shape
    if abs(mend.line - earlier.line) <= NEXT_BRANCH:
        shapes = re.sub(r"\w+", "x", mend.shape), re.sub(r"\w+", "x", earlier.shape)
    is_alike = mend.causes[0] == earlier.causes[0] or shapes[0] == shapes[1]
    return is_alike and _kind(mend.mistake) == _kind(earlier.mistake)


def covered(mistake: Mistake) -> Mistake:
    """One that only the mended program shows. Nothing of that program's source may go with it."""
    return {
        **mistake,
        "detail": COVERED,
        "replay": "",
        "transcript": [],
        "source": [],
        "mark": None,
        "also": [],
    }


def placed(program: Program, mistake: Mistake, attempt: Attempt | None) -> Mistake:
    file, line = mistake["file"] or program.entry, mistake["line"]
    shown_at = SourcePlace(file=file, line=line) if line else None
    if attempt is None:
        source = source_around(program, Place(file, line) if line else None)
        return {**mistake, "source": source, "shown_at": shown_at}
    if mistake["code"] in ("hang", "memory-limit"):
        # Where a runaway was caught is chance: any line of its loop.
        shown_at = SourcePlace(file=program.entry, line=attempt.line)
    source = source_around(program, Place(program.entry, attempt.line))
    if conditions := attempt.evidence.lines:
        texts = program.sources[program.entry].split("\n")
        numbers = sorted({*conditions, attempt.line})
        source = [SourceLine(line=number, text=clip(texts[number - 1], 200)) for number in numbers]
    also = sorted(set(attempt.also) - {attempt.line})
    detail = mistake["detail"]
    if attempt.diff:  # The lines that only print its other symptoms are innocent.
        detail = re.sub(rf"(?m)^{re.escape(program.entry)}:\d+  ", "", detail)
    return {
        **mistake,
        "file": program.entry,
        "line": attempt.line,
        "source": source,
        "mark": mistake["mark"] if attempt.line == line else None,
        "shown_at": shown_at,
        "also": [SourcePlace(file=program.entry, line=each) for each in also],
        "detail": "\n".join(filter(None, [attempt.evidence.sentence, detail])),
        "advice": attempt.advice or mistake["advice"],
        "proof": "mended" if attempt.diff else "traced",
        "mend": attempt.diff or None,
    }
