"""Why a program fails under the general rules, and which of its cases work all the same."""

import contextlib
from collections.abc import Sequence
from itertools import pairwise

from twentyone.assignment.plan import Plan
from twentyone.diagnose.general.logic import Cause, LogicMender
from twentyone.diagnose.general.reader import Reader
from twentyone.diagnose.general.versions import Explainer, Version, helped
from twentyone.diagnose.general.wording import Slip, slips_of
from twentyone.diagnose.outcome import Diagnosis
from twentyone.diagnose.shares import Share, name_of
from twentyone.mend.code import applied
from twentyone.mend.versions import diff, origins_of
from twentyone.model import Program
from twentyone.play.games import Games
from twentyone.result import Mistake, Note, RuleStatus
from twentyone.run.history import Runs, Start


def diagnose_generally(
    program: Program, games: Games, plan: Plan, runs: Runs, start: Start, command: str
) -> Diagnosis:
    key, played = plan.keys[program.language], [*games.public, *games.secret]
    reader = Reader(key, [each.run for each in played])
    readings = [reader.read(each.run) for each in played]
    for each, reading in zip(played, readings, strict=True):
        if each.fails != bool(reading.wrong or reading.slips):
            raise ValueError(f"the reading of {each.case.name} does not fit its verdict")
    first = Version(program, runs, origins_of(program.sources[program.entry]), played, readings)
    explainer = Explainer(key, reader, command)

    with contextlib.ExitStack() as cleanup:
        mender = LogicMender(first, explainer, start, cleanup)
        if not plan.options.is_partial:  # An edit might fit only the few chosen inputs.
            mender.mend()
        causes = mender.causes()
        slips, is_complete = _reworded(mender, slips_of(first, mender.current, explainer))
    for cause in causes:
        cases = [played[game].case for game in sorted(cause.games)]
        # The case that comes nearest to showing this mistake alone says which rule it is under.
        best = min(cases, key=lambda case: (not case.rule, case.hidden, len(case.inputs)))
        is_of_all = len(cause.games) == len(played)
        cause.mistake["rule"] = (
            best.rule if best.rule and not is_of_all else plan.assignment.unexplained
        )
    mistakes = [*(cause.mistake for cause in causes), *slips]

    shares = _shares(first, causes, reader, plan)
    statuses: dict[str, RuleStatus] = {rule.name: "held" for rule in plan.assignment.rubric}
    statuses |= {mistake["rule"]: "broken" for mistake in mistakes}
    notes = [_note_on(shares)] if slips and not plan.options.is_partial else []
    return Diagnosis(mistakes, statuses, (), notes, is_complete, shares=shares)


def _reworded(mender: LogicMender, slips: Sequence[Slip]) -> tuple[list[Mistake], bool]:
    """Each slip, with its edit if that removes it; and whether the program then passes."""
    before = after = mender.current
    text = before.program.sources[before.program.entry]
    changes = sorted({change for slip in slips for change in slip.changes})
    if changes and all(one.end <= other.start for one, other in pairwise(changes)):
        after = mender.edited(applied(text.encode(), changes).decode()) or before
    if helped(after, before):
        after = before
    left = {fault.key for reading in after.readings for fault in reading.slips}
    mistakes: list[Mistake] = []
    for mistake, key, own in slips:
        if own and key not in left:
            mend = diff(text, applied(text.encode(), set(own)).decode(), before.program.entry)
            mistake = {**mistake, "proof": "mended", "mend": mend}
        mistakes.append(mistake)
    return mistakes, not any(each.fails for each in after.games)


def _shares(first: Version, causes: Sequence[Cause], reader: Reader, plan: Plan) -> list[Share]:
    key, shows_work = plan.keys[first.program.language], reader.repertoire.shows_work
    due = [key.expected(each.run.inputs, each.run.draws).run for each in first.games]
    listed = [game for game, each in enumerate(first.games) if not each.case.generated]
    failing = [game for game, reading in enumerate(first.readings) if reading.wrong]

    # Most cases end by choosing to exit. A mistake in that alone costs only the shortest of them.
    at_the_exit = [
        game
        for game in failing
        if due[game].ending == "exit" and first.readings[game].onset == len(due[game].typed) > 0
        if not shows_work(due[game].turns[-1:])
    ]
    at_the_exit.sort(key=lambda game: (game not in listed, len(due[game].typed)))
    failing = [game for game in failing if game not in at_the_exit[1:]]
    if set(failing).isdisjoint(listed):  # The further games then count as one more case.
        listed += failing[:1]
    return [
        Share(
            rule=first.games[game].case.rule or plan.assignment.unexplained,
            points=first.games[game].case.points,
            works=game not in failing,
            shows_work=shows_work(due[game].turns),
            mistakes=[name_of(c.mistake) for c in causes if game in c.games and game in failing],
        )
        for game in listed
    ]


def _note_on(shares: Sequence[Share]) -> Note:
    working = f"{sum(share['works'] for share in shares)} of {len(shares)}"
    message = f"With the slips of wording and spacing set aside, {working} cases work."
    return Note(code="slips-set-aside", message=message)
