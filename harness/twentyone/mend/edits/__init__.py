"""The edits that are worth trying for a symptom, likeliest first."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from twentyone.explain.guess import Guess
from twentyone.mend.code import Code, Edit, edit_of
from twentyone.mend.edits.branches import new_branches
from twentyone.mend.edits.conditions import condition_edits
from twentyone.mend.edits.copies import copies
from twentyone.mend.edits.crashes import crash_edits, guessed_edits
from twentyone.mend.edits.expressions import expression_edits
from twentyone.mend.edits.ideas import Idea, gaps_passed
from twentyone.mend.edits.insertions import insertions
from twentyone.mend.edits.numbers import number_edits
from twentyone.mend.edits.removals import deletions, moves
from twentyone.mend.edits.structure import guards, reads_in_turn, skipped_starts
from twentyone.mend.suspects import Clues, Symptom

LONGEST_EDIT = 2500  # characters. More is a rewrite, and would not fit on a line of input.


def candidates(
    code: Code,
    clues: Clues,
    symptom: Symptom,
    provided: Sequence[Path],
    guesses: Sequence[Guess],
    more: Iterable[Idea] = (),
) -> Iterator[Edit]:
    gaps = gaps_passed(code, clues)
    ideas: list[Idea | Edit] = [
        *guessed_edits(code, guesses),
        *code.own_edits(clues.costs, provided),
        *crash_edits(code, symptom, provided),
        *number_edits(code, clues, symptom),
        *expression_edits(code, clues),
        *condition_edits(code, clues),
        *deletions(code, clues),
        *moves(code, clues, gaps),
        *insertions(code, clues, gaps),
        *copies(code, clues, gaps),
        *new_branches(code, clues),
        *guards(code, clues),
        *skipped_starts(code, clues),
        *reads_in_turn(code),
        *more,
    ]
    seen = set()
    for idea in sorted(ideas, key=lambda idea: (round(idea.cost, 3), idea.line)):
        if isinstance(idea, Edit):
            made = [idea]
        else:
            made = edit_of(idea.cost, idea.line, *(step() for step in idea.steps), also=idea.also)
        for edit in made:
            if edit.changes not in seen and sum(len(c.text) for c in edit.changes) <= LONGEST_EDIT:
                seen.add(edit.changes)
                yield edit
