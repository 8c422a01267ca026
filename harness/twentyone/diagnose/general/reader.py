"""Reads a run beside the reference's, turn by turn, as far as the first that goes wrong."""

import functools
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise, takewhile
from typing import NamedTuple

from twentyone.assignment.answers import AnswerKey
from twentyone.diagnose.endings import ending_fault
from twentyone.diagnose.general.lines import Line, Pair, lined_up, shape_of
from twentyone.diagnose.general.repertoire import Repertoire, tokens_in
from twentyone.diagnose.general.slips import SlipJudge
from twentyone.diagnose.text import text_fault
from twentyone.judging import Examination, Fault
from twentyone.mend.search import Harm
from twentyone.model import SPACING, WORDING, Inputs, Run
from twentyone.text import quote, squash

WRONG = "wrong"  # the one cause that an edit is weighed by
UNREACHED, PER_SLIP = 1.5, 0.01  # of harm, where a wrong turn counts 1
ENDINGS = {
    "ends-early": "ends, but it should wait for input",
    "ends-late": "waits for more input, but it should end",
}


class Reading(NamedTuple):
    slips: Sequence[Fault]  # in the turns before the wrong one
    wrong: Fault | None

    @property
    def onset(self) -> float:
        """The turn that goes wrong."""
        return self.wrong.turn if self.wrong else float("inf")


class _Turn(NamedTuple):
    number: int
    start: int  # in the run's output
    due: str
    shown: str
    is_late: bool = False  # Some of `shown` was printed only after the next read.


class Reader:
    def __init__(self, key: AnswerKey, runs: Sequence[Run]) -> None:
        """It learns a program's habits from all of its runs."""
        assert key.assignment.general is not None
        self._key, tolerance = key, key.assignment.general.tolerance
        self.repertoire = Repertoire(key.sample, key.texts)
        self._judge = SlipJudge(self.repertoire, tolerance)
        self._compared = functools.cache(self._compare)
        # A first reading, which knows no habits, finds the lines to learn them from.
        seen = {each for run in runs for each in self._lines_shown(run)}
        habits = ((due, shown) for _, due, shown in sorted(seen))
        self._judge = SlipJudge(self.repertoire, tolerance, habits)
        self._compared.cache_clear()

    def _lines_shown(self, run: Run) -> Iterator[tuple[Inputs, str, str]]:
        """As far as the wrong turn: the inputs before each, the line that was due, and itself."""
        onset = self.read(run).onset
        for turn in takewhile(lambda turn: turn.number <= onset, self._turns(run)):
            for due, shown in lined_up(turn.due, turn.shown):
                if shown:
                    yield run.inputs[: turn.number], due.text if due else "", shown.text

    def read(self, run: Run) -> Reading:
        slips: list[Fault] = []
        ending = self._wrong_ending(run)
        for turn in self._turns(run):
            own, wrong = self._faults_in(turn, run)
            if wrong and ending and ending.turn == turn.number:
                wrong = wrong._replace(message=f"{wrong.message} Then it {ENDINGS[ending.code]}.")
            if wrong:
                return Reading(slips, wrong)
            if not ending or turn.number < ending.turn:
                slips += own
        return Reading(slips, ending)

    def harm(self, run: Run) -> Harm:
        slips, wrong = self.read(run)
        amount = PER_SLIP * len({slip.key for slip in slips})
        if wrong is None:
            return Harm(round(amount, 2), frozenset(), len(run.turns))
        later = [turn for turn in self._turns(run) if turn.number > wrong.turn]
        amount += 1 + sum(bool(self._faults_in(turn, run)[1]) for turn in later)
        due = self._key.expected(run.inputs, run.draws).run
        amount += UNREACHED * (len(due.turns) - 1 - wrong.turn - len(later))
        return Harm(round(amount, 2), frozenset([(wrong.turn, WRONG)]), wrong.turn)

    def _turns(self, run: Run) -> Iterator[_Turn]:
        """Those that both runs have, but for one that is cut off by a crash or a limit."""
        expected, output = self._key.expected(run.inputs, run.draws), run.output
        whole = len(run.turns) - (run.ending not in ("exit", "waiting"))
        ends = list(accumulate(len(turn.output) for turn in run.turns))
        start = 0
        for number in range(min(whole, len(expected.run.turns))):
            shown = output[start : ends[number]]
            due = expected.due(number, shown)
            is_late = output.startswith(due, start) and bool(due[len(shown) :].strip())
            shown = due if is_late else shown
            if expected.run.ending == "exit" and number == len(expected.run.typed):
                due, shown = due.rstrip(), shown.rstrip()
            yield _Turn(number, start, due, shown, is_late)
            start += len(due) if is_late else max(ends[number] - start, 0)

    def _wrong_ending(self, run: Run) -> Fault | None:
        due, rule = self._key.expected(run.inputs, run.draws).run, self._key.assignment.unexplained
        if len(run.turns) > len(due.turns):
            run = run.until(len(due.typed))
        nothing = Examination((), frozenset(), rule)
        if stopped := ending_fault(run, nothing, self._key.assignment.limits):
            return stopped
        if (run.ending, len(run.turns)) == (due.ending, len(due.turns)):
            return None
        code = "ends-early" if run.ending == "exit" else "ends-late"
        message = f"{_when(run, len(run.typed))}, the program {ENDINGS[code]}."
        offset = len(run.output) - (run.ending == "exit")
        if run.ending == "waiting" and due.turns[-1].output.strip():
            offset += len(due.turns[-1].output.rstrip()) - len(run.turns[-1].output) - 1
        return Fault(
            code, rule, message, len(run.typed), min(offset, len(run.output) - 1), key=code
        )

    def _faults_in(self, turn: _Turn, run: Run) -> tuple[list[Fault], Fault | None]:
        """Its slips, and the first thing in it that is more than a slip."""
        if turn.is_late:
            prompt = turn.due.rstrip().rpartition("\n")[2]
            message = f"The program reads its input before it has printed {quote(prompt)}."
            at = turn.start + len(turn.due.rstrip()) - 1
            key = f"late:{shape_of(prompt)}"
            return [Fault("late-prompt", WORDING, message, turn.number, at, key=key)], None
        is_exact = self._key.setting.exact_spacing
        if turn.due == turn.shown or (not is_exact and squash(turn.due) == squash(turn.shown)):
            return [], None
        slips, wrong = self._compared(turn.due, turn.shown)

        def placed(fault: Fault) -> Fault:
            return fault._replace(turn=turn.number, offset=turn.start + (fault.offset or 0))

        if wrong:
            message = f"{_when(run, turn.number)}, the program {wrong.message}."
            return [], placed(wrong)._replace(message=message)
        return list(map(placed, slips)), None

    def _compare(self, due: str, shown: str) -> tuple[list[Fault], Fault | None]:
        """As `_faults_in`, with offsets into `shown`, and only a clause for a wrong result."""
        pairs = lined_up(due, shown)
        slips: list[Fault] = []
        printed = 0
        for number, (ours, theirs) in enumerate(pairs):
            fault, is_slip = self._difference(ours, theirs, printed)
            printed = theirs.end if theirs else printed
            if fault is None:
                continue
            if not is_slip:
                return [], fault._replace(rule=self._key.assignment.unexplained)
            more = len(list(takewhile(lambda pair: pair[1] is None, pairs[number + 1 :])))
            if theirs is None and more:
                fault = fault._replace(message=f"{fault.message[:-1]}, and {more} more after it.")
            slips.append(fault)
        if self._key.setting.exact_spacing:
            slips += _gap_slips(pairs, due, shown)
        return slips, None

    def _difference(
        self, due: Line | None, shown: Line | None, printed: int
    ) -> tuple[Fault | None, bool]:
        """Also says whether it is a slip. `printed` is where the last line before it ends."""
        key = f"{due and shape_of(due.text)}|{shown and shape_of(shown.text)}"
        if shown is None:
            assert due is not None
            is_slip, text = self._judge.may_lack(due.text), quote(due.text)
            message = f"The line {text} is missing." if is_slip else f"does not print {text}"
            return Fault("missing-line", WORDING, message, 0, max(printed - 1, 0), key=key), is_slip
        if due is None:
            is_slip, text = self._judge.may_add(shown.text), quote(shown.text)
            what = f"{text}, which is not expected here"
            message = f"You print {what}." if is_slip else f"prints {what}"
            return Fault("extra-line", WORDING, message, 0, shown.start, key=key), is_slip
        is_spacing = squash(due.text) == squash(shown.text)
        if due.text == shown.text or (is_spacing and not self._key.setting.exact_spacing):
            return None, True
        slip = text_fault(shown.text, due.text, self._key.setting, "", 0, shown.start)
        if slip is None or self._judge.may_change(due.text, shown.text):
            if slip and not is_spacing and _has_other_format(due.text, shown.text):
                reason = "the number is right, but is written another way."
                message = f"{slip.message.rpartition(': the ')[0]}: {reason}"
                slip = slip._replace(code="number-format", message=message, rewording=None)
            return slip and slip._replace(key=f"{slip.code}:{key}"), True
        message = f"prints {quote(shown.text)} where {quote(due.text)} is expected"
        code = "wrong-value" if self._is_same_message(due.text, shown.text) else "wrong-message"
        key = code if self.repertoire.is_drawing(due.text) else key
        return Fault(code, WORDING, message, 0, slip.offset, key=key), False

    def _is_same_message(self, due: str, shown: str) -> bool:
        """Whether they differ only in what was worked out."""
        if shape_of(due) == shape_of(shown):
            return True
        if self.repertoire.is_drawing(due) and self.repertoire.is_drawing(shown):
            return True
        values = self.repertoire.values_in(due)
        words = [token for token in tokens_in(due) if token not in values]
        return bool(values) and all(word in shown for word in words)


def _has_other_format(due: str, shown: str) -> bool:
    return shape_of(due) == shape_of(shown) and squash(due).lower() != squash(shown).lower()


def _when(run: Run, turn: int) -> str:
    return f"After you type {quote(run.inputs[turn - 1])}" if turn else "Before any input"


def _gap_slips(pairs: Sequence[Pair], due: str, shown: str) -> Iterator[Fault]:
    """In the white space around the lines, wherever both sides have those lines."""
    edges: list[Pair] = [(Line("", 0), Line("", 0)), *pairs]
    edges.append((Line("", len(due)), Line("", len(shown))))
    for (ours, theirs), (next_ours, next_theirs) in pairwise(edges):
        if ours is None or theirs is None or next_ours is None or next_theirs is None:
            continue
        wanted, gap = due[ours.end : next_ours.start], shown[theirs.end : next_theirs.start]
        if wanted == gap:
            continue
        surplus = gap.count("\n") - wanted.count("\n")
        sides = {"after": theirs.text, "before": next_theirs.text}
        where = " and ".join(f"{side} {quote(text)}" for side, text in sides.items() if text)
        where = where or "where no text is printed"
        # The last line of a turn is its prompt, and one line break after it is no blank line.
        is_break = bool(theirs.text) and not ("\n" in wanted and "\n" in gap)
        what = "line break" if is_break else "blank line"
        if surplus > 0:
            code, message = "extra-blank-line", f"There is an extra {what} {where}."
            offset = next_theirs.start - 1
        elif surplus < 0:
            code, message = "missing-blank-line", f"A {what} is missing {where}."
            offset = max(next_theirs.start - 1, 0)
        else:
            code, message = "wrong-spaces", f"The spaces in the blank line {where} differ."
            offset = theirs.end
        key = f"{code}:{shape_of(ours.text)}|{shape_of(next_ours.text)}"
        yield Fault(code, SPACING, message, 0, offset, key=key)
