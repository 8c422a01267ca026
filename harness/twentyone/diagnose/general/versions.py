"""A program, as handed in or as mended so far, and what its graded games show."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from twentyone.assignment.answers import AnswerKey
from twentyone.assignment.cases import script_of
from twentyone.compare.match import as_accepted
from twentyone.compare.rows import as_on_screen, side_by_side
from twentyone.diagnose.causes import Sighting, locate
from twentyone.diagnose.endings import traceback_text
from twentyone.diagnose.findings import new_mistake
from twentyone.diagnose.general.reader import Reader, Reading
from twentyone.diagnose.marking import with_own_marks
from twentyone.explore.dialogue import shortened
from twentyone.judging import Fault
from twentyone.mend.versions import Origin
from twentyone.model import RUNAWAYS, TEXT_RULES, Inputs, Place, Program
from twentyone.play.cases import Played
from twentyone.result import Mistake
from twentyone.run.history import Runs
from twentyone.text import shell_word

SHRINK_RUNS, SHRINK_RUNS_IF_SLOW = 60, 4


class Version(NamedTuple):
    program: Program
    runs: Runs
    origins: Sequence[Origin]  # of its entry file's lines
    games: Sequence[Played]  # the same ones in each version
    readings: Sequence[Reading]  # of those

    def sighting(self, game: int, fault: Fault) -> Sighting:
        played = self.games[game]
        return Sighting(fault, played.run, frozenset(), played.case.hidden)

    def own(self, place: Place | None) -> Place | None:
        """The student's line for one of this version's."""
        if place is None or place.file != self.program.entry:
            return place
        return Place(place.file, self.origins[min(place.line, len(self.origins) - 1)].line)


def helped(before: Version, after: Version) -> set[int]:
    """The games that go right for longer."""
    pairs = enumerate(zip(before.readings, after.readings, strict=True))
    return {game for game, (old, new) in pairs if new.onset > old.onset}


class Explainer(NamedTuple):
    """Makes a finding of a fault."""

    key: AnswerKey
    reader: Reader
    command: str

    def again(self, version: Version, like: Sighting, inputs: Inputs) -> Sighting | None:
        """The same fault, if these inputs show it."""
        run = version.runs.get(inputs, like.run.draws)
        slips, wrong = self.reader.read(run)
        alike = (fault for fault in (*slips, wrong) if fault and fault.key == like.fault.key)
        return next((like._replace(fault=fault, run=run) for fault in alike), None)

    def shortest(
        self, version: Version, seen: Sighting, suits: Callable[[Sighting], bool] = lambda _: True
    ) -> Sighting:
        """Each input stays one that the cases type at that prompt."""
        if seen.hidden:  # The dialogue is that of the public cases.
            return seen
        shown = {seen.inputs: seen}

        def test(inputs: Inputs) -> Inputs | None:
            due = self.key.answer(inputs, seen.run.draws)
            fair = self.key.dialogue.fair_part(due) if due else ()
            found = self.again(version, seen, fair) if fair else None
            if found is None or not suits(found) or self.key.advisories(fair, seen.run.draws):
                return None
            shown[found.inputs] = found
            return found.inputs

        is_slow = any(each.run.ending in RUNAWAYS for each in version.games)
        budget = SHRINK_RUNS_IF_SLOW if is_slow else SHRINK_RUNS
        return shown[shortened(seen.inputs, test, self.key.answer, budget)]

    def place(self, version: Version, seen: Sighting) -> Place | None:
        """Where it shows."""
        if seen.fault.place:
            return seen.fault.place
        inputs = seen.run.inputs if seen.fault.code == "late-prompt" else seen.inputs
        return locate(seen.fault, version.runs.get(inputs, seen.run.draws, trace=True))

    def finding(self, version: Version, seen: Sighting, place: Place | None) -> Mistake:
        fault, draws = seen.fault, seen.run.draws
        run = version.runs.get(seen.inputs, draws)
        finding = new_mistake(fault.code, fault.rule, fault.message, version.program, place)
        finding["inputs"], finding["draws"] = list(seen.inputs), draws
        finding["hidden"], script = seen.hidden, shell_word(script_of(seen.inputs))
        finding["replay"] = f"{self.command} --input {script}" + f" --draws {draws}" * bool(draws)
        due = as_accepted(self.key.expected(seen.inputs, draws), run)
        screen = as_on_screen(run, due)
        rows = side_by_side(as_on_screen(due, due), screen, self.key.setting.exact_spacing)
        if fault.rule in TEXT_RULES and fault.offset is not None:
            moved = fault._replace(offset=fault.offset + len(screen.output) - len(run.output))
            rows = with_own_marks(rows, moved, screen)
        finding["transcript"] = rows
        if run.crash and fault.place in run.crash.stack and len(run.crash.stack) > 1:
            sources = {name: text.split("\n") for name, text in version.program.sources.items()}
            finding["detail"] = traceback_text(run.crash, sources)
        return finding
