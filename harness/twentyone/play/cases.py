"""Plays the cases, and gives each its verdict."""

from collections.abc import Sequence
from typing import NamedTuple

from twentyone.assignment.answers import AnswerKey
from twentyone.compare.match import as_accepted, verdict
from twentyone.compare.rows import FirstDifference, as_on_screen, first_difference
from twentyone.explore.generate import LONGEST
from twentyone.model import Case, Limits, Run
from twentyone.result import CaseResult, Difference, Note, Verdict
from twentyone.run.history import Runs
from twentyone.text import clip, one_line, quote

WORST_FIRST: tuple[Verdict, ...] = (
    *("memory-limit", "output-limit", "timeout", "crash", "wrong-output", "pass"),
)


class Played(NamedTuple):
    case: Case
    run: Run  # without any inputs whose answer is advisory, if those went wrong
    verdict: Verdict
    advice: tuple[str, ...] = ()

    @property
    def fails(self) -> bool:
        return self.verdict != "pass" and not self.case.advisory


def judge(run: Run, key: AnswerKey) -> Verdict:
    return verdict(key.expected(run.inputs, run.draws), run, key.setting.exact_spacing)


def play_case(case: Case, draws: int, key: AnswerKey, runs: Runs, probe: bool = False) -> Played:
    run = runs.get(case.inputs, draws, probe=probe)
    found = judge(run, key)
    if case.long and found != "pass" and _is_excused_by_length(run):
        runs.pardon()
        run = runs.get((), draws, probe=probe)
        return Played(case, run, judge(run, key))
    if case.advisory and found != "pass":
        runs.pardon()
    if found == "pass" or not (open_points := key.advisories(case.inputs, draws)):
        return Played(case, run, found)
    fair = tuple(text for position, text in enumerate(case.inputs) if position not in open_points)
    last_point = open_points.get(len(run.typed) - 1)
    if last_point:
        runs.pardon()
    advice = {last_point.note} if last_point and run.ending not in ("exit", "waiting") else set()
    run = runs.get(fair, draws, probe=probe)
    found = judge(run, key)
    if found == "pass":
        advice = {point.note for point in open_points.values()}
    return Played(case, run, found, tuple(sorted(advice)))


def _is_excused_by_length(run: Run) -> bool:
    """Whether a long game may have gone wrong for its length alone.

    A stack or an array may fill up, and a pasted generator may in the end part from the course's.
    """
    gives_out = run.ending not in ("exit", "waiting") and len(run.typed) > LONGEST
    return gives_out or not any(turn.draws for turn in run.turns)


def worst_verdict(played: Sequence[Played]) -> Verdict:
    return min((p.verdict for p in played if p.fails), key=WORST_FIRST.index, default="pass")


def parting(run: Run, key: AnswerKey) -> FirstDifference:
    expected = as_accepted(key.expected(run.inputs, run.draws), run)
    if key.assignment.general:
        expected, run = as_on_screen(expected, expected), as_on_screen(run, expected)
    return first_difference(expected, run, key.setting.exact_spacing, key.assignment.heading)


def describe_ending(run: Run, limits: Limits) -> str:
    """What went wrong with how a run ended, as the end of "The program ..."."""
    if run.ending == "crash" and run.crash:
        if run.crash.kind == "signal":
            return f"is killed by signal {one_line(run.crash.message)}"
        detail = f": {clip(run.crash.message, 160)}" if run.crash.message else ""
        return one_line(f"crashes with {clip(run.crash.kind, 60)}{detail}")
    return {
        "timeout": "neither asks for input nor ends, so it was stopped",
        "output-limit": f"writes without end (over {limits.output_kb} KB), so it was stopped",
        "memory-limit": f"uses more than {limits.memory_mb} MB of memory, so it was stopped",
        "crash": "crashes",
        "exit": "ends",
        "waiting": "waits for more input",
    }[run.ending]


def wrong_ending(run: Run, key: AnswerKey) -> str:
    expected = key.expected(run.inputs, run.draws).run
    if (run.ending, len(run.turns)) == (expected.ending, len(expected.turns)):
        return ""
    when = f"After input {len(run.typed)} ({quote(run.typed[-1])})" if run.typed else "At the start"
    sentence = f"{when}, the program {describe_ending(run, key.assignment.limits).rstrip('.')}"
    due = {"exit": ", but it should wait for input", "waiting": ", but it should have ended"}
    return f"{sentence}{due.get(run.ending, '')}."


def stderr_of(run: Run) -> str:
    return "".join(text for turn in run.turns for _, text, _ in turn.stderr)


def case_result(case: Case, found: Verdict, difference: Difference | None = None) -> CaseResult:
    return CaseResult(
        name=case.name,
        description=case.description,
        verdict=found,
        inputs=list(case.inputs),
        points=case.points,
        hidden=case.hidden,
        advisory=case.advisory,
        difference=difference,
    )


def describe(played: Played, key: AnswerKey) -> CaseResult:
    case, run, found, _ = played
    if found == "pass":
        return case_result(case, found)
    first = parting(run, key)
    difference = Difference(
        inputs=list(run.typed[: first.typed]),
        scene=first.scene,
        rows=first.rows,
        repeats=first.repeats,
        ending=wrong_ending(run, key),
        stderr=clip(stderr_of(run), 500),
    )
    return case_result(case, found, difference)


def notes_on(played: Sequence[Played], key: AnswerKey) -> list[Note]:
    """What is worth knowing and costs nothing. Hidden cases never speak."""
    notes: dict[str, str] = {}
    advice: list[str] = []
    for case, run, found, said in (p for p in played if not p.case.hidden):
        advice += said
        if case.advisory and found != "pass" and not key.advisories(case.inputs, run.draws):
            advice.append(
                f"The advisory case {quote(case.name)} does not pass. It costs no points."
            )
        if run.ending == "exit" and run.status and not wrong_ending(run, key):
            notes["exit-status"] = f"The program ends with status {run.status}; 0 is usual."
        if verdict(key.expected(run.inputs, run.draws), run, False) != "pass":
            continue  # More than spacing is wrong, and a finding may say the same as a note.
        if "stderr" not in notes and (text := stderr_of(run).strip()):
            notes["stderr"] = (
                f"The program writes to standard error, which is not compared: {quote(text)}"
            )
        first = key.expected(run.inputs, run.draws).run.turns[0].output
        if len(run.turns) > 1 and first.strip() and first.split()[-1] not in run.turns[0].output:
            notes["late-prompt"] = "The prompt shows only after its answer has been typed."
    return [
        *(Note(code="advisory", message=message) for message in dict.fromkeys(advice)),
        *(Note(code=code, message=message) for code, message in notes.items()),
    ]
