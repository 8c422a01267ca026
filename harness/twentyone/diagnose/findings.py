"""Turns each mistake into a finding: its shortest input, its source line, its transcript."""

import functools
from collections.abc import Sequence

from twentyone.assignment.answers import AnswerKey
from twentyone.assignment.cases import script_of
from twentyone.compare.match import as_accepted
from twentyone.compare.rows import side_by_side
from twentyone.diagnose.causes import Sighting, locate
from twentyone.diagnose.endings import traceback_text
from twentyone.diagnose.marking import with_own_marks
from twentyone.diagnose.plain import UNEXPLAINED
from twentyone.diagnose.sightings import sightings_in
from twentyone.diagnose.text import TEXT_RULES
from twentyone.diagnose.upsets import Upset, find_upset, keeping_only
from twentyone.explore.search import last_turn_meets
from twentyone.explore.shrink import Shrinker
from twentyone.judging import Examiner, Fault
from twentyone.mend.code import Change
from twentyone.mend.rewording import Rewording, find_rewording
from twentyone.model import RUNAWAYS, Inputs, Place, Program, Run
from twentyone.result import Mistake, SourceLine, SourcePlace
from twentyone.run.history import Runs
from twentyone.text import clip, shell_word

SHRINK_RUNS = 40
SHRINK_RUNS_IF_SLOW = 4
MOST_FINDINGS = 20
MOST_PLACES = 8
HARMLESS = 10  # So few inputs give away nothing of a secret generated game.
SAME_MISTAKE, SAME_KIND = "The same mistake also shows here:", "More slips of this kind:"


def source_around(program: Program | None, place: Place | None) -> list[SourceLine]:
    if program is None or place is None:
        return []
    lines = program.sources[place.file].split("\n")
    around = range(max(place.line - 2, 1), min(place.line + 2, len(lines)) + 1)
    return [SourceLine(line=number, text=clip(lines[number - 1], 200)) for number in around]


def new_mistake(
    code: str, rule: str, message: str, program: Program | None, place: Place | None
) -> Mistake:
    return Mistake(
        code=code,
        rule=rule,
        message=message,
        file=place.file if place else program.entry if program else None,
        line=place.line or None if place else None,
        inputs=[],
        draws=0,
        replay="",
        detail="",
        source=source_around(program, place),
        transcript=[],
        hidden=False,
        shown_at=SourcePlace(file=place.file, line=place.line) if place and place.line else None,
        also=[],
        proof=None,
        mend=None,
        advice="",
        mark=None,
        error="",
        part="",
    )


class Findings:
    def __init__(
        self,
        program: Program,
        key: AnswerKey,
        runs: Runs,
        examiner: Examiner | None,
        secret_games: Sequence[Run],
        command: str,
    ) -> None:
        self._program, self._key, self._runs, self._examiner = program, key, runs, examiner
        self._secret_games, self._command = secret_games, command
        self._explained: dict[Fault, tuple[Sighting, Mistake]] = {}
        self._shortened: dict[Fault, tuple[Sighting, Upset | None]] = {}
        self._upsets: dict[tuple[str, Inputs], frozenset[str]] = {}
        self._changes: dict[tuple[str, str], Sequence[Change]] = {}
        self._slow = any(run.ending in RUNAWAYS for run in runs.known)

    def of(self, mistakes: Sequence[Sequence[Sequence[Sighting]]]) -> list[Mistake]:
        rules: set[str] = set()
        findings: list[Mistake] = []
        for causes in sorted(mistakes, key=lambda causes: causes[0][0].rank()):
            rule = causes[0][0].fault.rule
            if len(findings) < MOST_FINDINGS or rule not in rules:
                rules.add(rule)
                findings.append(self.explain(causes)[1])
        return findings

    def explain(self, causes: Sequence[Sequence[Sighting]]) -> tuple[Sighting, Mistake]:
        """The shortest sighting of one mistake, and its finding."""
        if (fault := causes[0][0].fault) not in self._explained:
            self._explained[fault] = self._explain(causes)
        return self._explained[fault]

    def shortest(self, causes: Sequence[Sequence[Sighting]]) -> Sighting:
        return self._with_upset(causes[0])[0]

    def upsets(self, finding: Mistake) -> frozenset[str]:
        """The rules of the asides after which alone one of these findings shows."""
        return self._upsets.get((finding["code"], tuple(finding["inputs"])), frozenset())

    def upsets_of(self, causes: Sequence[Sequence[Sighting]]) -> frozenset[str]:
        """The same, without the work of making its finding."""
        upset = self._with_upset(causes[0])[1]
        return frozenset(upset.asides if upset else ())

    def rewording(self, finding: Mistake) -> Sequence[Change]:
        """Of the entry file's literals, if that is all that one of these findings needs."""
        return self._changes.get((finding["code"], finding["message"]), ())

    def _with_upset(self, sightings: Sequence[Sighting]) -> tuple[Sighting, Upset | None]:
        if (fault := sightings[0].fault) not in self._shortened:
            best, upset = self._shortest(sightings), None
            if self._examiner and fault.rule not in TEXT_RULES:
                again = functools.partial(self._again, best, draws=0)
                upset = find_upset(best, sightings, self._key, self._examiner, self._runs, again)
            if upset and upset.sighting is not best:
                best = self._shortest([upset.sighting], by_model=False)
            self._shortened[fault] = best, upset
        return self._shortened[fault]

    def _explain(self, causes: Sequence[Sequence[Sighting]]) -> tuple[Sighting, Mistake]:
        best, upset = self._with_upset(causes[0])
        best, place = self._traced(best, causes[0])
        if len(best.inputs) <= HARMLESS and all(s.run in self._secret_games for s in causes[0]):
            best = best._replace(hidden=False)
        fault, run = best.fault, self._runs.get(best.inputs, best.run.draws, best.run.traced)
        place, rewording = self._reworded(fault, place)
        finding = new_mistake(fault.code, fault.rule, fault.message, self._program, place)
        if place and rewording:
            finding["also"] = [SourcePlace(file=place.file, line=line) for line in rewording.also]
        if upset:
            self._upsets[fault.code, best.inputs] = frozenset(upset.asides)
            if [*upset.asides] != [fault.rule]:
                finding["rule"], finding["message"] = (
                    upset.rule,
                    f"{fault.message} {upset.sentence}",
                )
        script = shell_word(script_of(best.inputs))
        draws = f" --draws {run.draws}" if run.draws else ""
        expected = as_accepted(self._key.expected(run.inputs, run.draws), run)
        finding["inputs"], finding["draws"], finding["hidden"] = (
            list(best.inputs),
            run.draws,
            best.hidden,
        )
        finding["advice"], finding["error"] = fault.advice, fault.error
        finding["replay"] = f"{self._command} --input {script}{draws}"
        rows = side_by_side(expected, run, self._key.setting.exact_spacing)
        finding["transcript"] = with_own_marks(rows, fault, run) if self._examiner else rows
        if run.crash and fault.place in run.crash.stack and len(run.crash.stack) > 1:
            sources = {name: text.split("\n") for name, text in self._program.sources.items()}
            finding["detail"] = traceback_text(run.crash, sources)
        others = [seen for seen in causes[1:] if best.hidden or not seen[0].hidden]
        also: dict[Place | None, str] = {}
        rewordings = [rewording]
        for sighting, printed_at in (self._traced(seen[0], seen) for seen in others[:MOST_PLACES]):
            at, other_rewording = self._reworded(sighting.fault, printed_at)
            rewordings.append(other_rewording)
            if at != place or sighting.fault.code != fault.code:
                also.setdefault(
                    at, f"{f'{at.file}:{at.line}  ' if at else ''}{sighting.fault.message}"
                )
        if also:
            more = ["and more like these"] * (len(others) > MOST_PLACES)
            heading = SAME_KIND if fault.rule in TEXT_RULES else SAME_MISTAKE
            lines = [finding["detail"], heading, *also.values(), *more]
            finding["detail"] = "\n".join(filter(None, lines))
        edits = [each.changes for each in rewordings if each and each.changes]
        if len(edits) == len(causes) and finding["file"] == self._program.entry:
            self._changes[fault.code, fault.message] = [each for edit in edits for each in edit]
        return best, finding

    def _reworded(self, fault: Fault, place: Place | None) -> tuple[Place | None, Rewording | None]:
        """A slip is where its text is written, which need not be where it is printed."""
        if fault.rewording is None or place is None:
            return place, None
        source, language = self._program.sources[place.file], self._program.language
        found = find_rewording(source, language, place.line, *fault.rewording)
        return Place(place.file, found.line) if found else place, found

    def _again(
        self, like: Sighting, inputs: Inputs, draws: int, trace: bool = False
    ) -> Sighting | None:
        """The same mistake, if a run on these inputs shows it."""
        if self._key.answer(inputs, draws) is None or self._key.advisories(inputs, draws):
            return None
        run = self._runs.get(inputs, draws, trace)
        plainly = like.fault.code == UNEXPLAINED
        same = [
            sighting
            for sighting in sightings_in(run, self._key, self._examiner, like.hidden, plainly)
            if sighting.fault.cause == like.fault.cause
            and sighting.fault.explained_by <= like.fault.explained_by
        ]
        return min(same, key=Sighting.rank, default=None)

    def _shortest(self, sightings: Sequence[Sighting], by_model: bool = True) -> Sighting:
        first = sightings[0]
        shown = {first.inputs: first}

        def test(inputs: Inputs) -> Inputs | None:
            found = self._again(first, inputs, first.run.draws)
            if found is None:
                return None
            shown[found.inputs] = found
            return found.inputs

        shrinker = Shrinker(first.inputs, test, SHRINK_RUNS_IF_SLOW if self._slow else SHRINK_RUNS)
        if not by_model:
            shrinker.delete_chunks()
            return shown[shrinker.best]
        if self._key.model:  # Long games are full of moves that change nothing.
            shrinker.try_each([keeping_only(self._key.model.main_moves, first.inputs or ("",))])
        # What every sighting has in common is probably the trigger, and the reference's states
        # say how to get there soonest. That holds while the program draws as the reference does.
        common = frozenset.intersection(*(sighting.situations for sighting in sightings))
        routes: set[Inputs | None] = set()
        if self._key.model and common and not first.run.draws:
            wanted = [common, *(frozenset([situation]) for situation in sorted(common))]
            routes = {self._key.search.shortest(each, len(first.inputs)) for each in wanted}
            shrinker.try_each(sorted(route for route in routes if route is not None))
        if shrinker.best not in routes or len(shrinker.best) <= 3:
            shrinker.delete_chunks()
        if self._key.model and len(shrinker.best) > 3 and self._strays(shown[shrinker.best]):
            moves = self._key.model.main_moves
            shrinker.try_all_short(moves, () if shrinker.best[-1] in moves else shrinker.best[-1:])
        return shown[shrinker.best]

    def _strays(self, sighting: Sighting) -> bool:
        """Whether the program's play has left the reference's, so that the model is no guide."""
        assert self._key.model is not None
        return sighting.situations != last_turn_meets(self._key.model, sighting.inputs)

    def _traced(self, best: Sighting, others: Sequence[Sighting]) -> tuple[Sighting, Place | None]:
        """Confirm a sighting by running its inputs alone, and find its line."""
        for sighting in (best, *[other for other in others if other.hidden == best.hidden][:3]):
            trace = sighting.fault.place is None
            if found := self._again(sighting, sighting.inputs, sighting.run.draws, trace):
                return found, locate(found.fault, found.run)
        return best, best.fault.place  # The program does not repeat itself.
