"""Tells what is not written yet from what is wrong. It takes no point that was earned unmended."""

from collections.abc import Sequence

from twentyone.assignment.plan import Plan
from twentyone.assignment.rules import rules_member
from twentyone.diagnose.outcome import Diagnosis
from twentyone.judging import Stage, Writing
from twentyone.model import SUFFIXES, Program, Run, Upload
from twentyone.play.games import Games
from twentyone.result import Mistake, Note, Part
from twentyone.submission.paths import suffix_of
from twentyone.submission.syntax import outline
from twentyone.text import decode, listing


def parts_of_blank(upload: Upload, plan: Plan) -> list[Part]:
    """Every part, if there is nothing yet but the starter files and a program that is silent."""
    provided = plan.provided_names()
    own = [file for file in upload.sources if file.path.rpartition("/")[2] not in provided]
    others = [file for file in upload.others if not (file.skipped or "sample" in file.path)]
    if others or upload.problems or len(own) > 1:
        return []
    language = next(iter(plan.keys))
    for file in own:
        language = SUFFIXES.get(suffix_of(file.path), "")
        if language not in plan.keys:
            return []
        if (source := outline(decode(file.data), language)).strings or source.prints:
            return []
    return [stage.part for stage in _stages([], Writing(), language, plan)]


def with_parts(diagnosis: Diagnosis, program: Program, games: Games, plan: Plan) -> Diagnosis:
    if not (diagnosis.mistakes and diagnosis.statuses) or plan.options.is_partial:
        return diagnosis
    runs = [played.run for played in games.public if not played.case.hidden]
    stages = _stages(runs, _writing(program), program.language, plan)
    parts = [_unless_working(stage, diagnosis) for stage in stages]
    unwritten = [stage for stage, part in zip(stages, parts, strict=True) if not part["written"]]
    if not unwritten:
        return diagnosis

    mistakes = [_put_down_to(unwritten, mistake) for mistake in diagnosis.mistakes]
    statuses = dict(diagnosis.statuses)
    wrong = {mistake["rule"] for mistake in mistakes if not mistake["part"]}
    statuses.update(dict.fromkeys(diagnosis.broken - wrong & statuses.keys(), "not-seen"))
    for stage in unwritten:
        statuses.update(dict.fromkeys(_imitated(stage, diagnosis), "not-seen"))
    if all(run.ending in ("exit", "waiting") for run in runs):
        earned = {rule for stage in stages for rule in stage.earns} - diagnosis.broken
        statuses.update(dict.fromkeys(earned & diagnosis.lost, "held"))
    titles = "; ".join(stage.part["title"] for stage in unwritten)
    review = [note for note in diagnosis.review if note["code"] != "never-reached"]
    if len(review) < len(diagnosis.review):
        unseen = listing(sorted(rule for rule in statuses if statuses[rule] == "not-seen"))
        message = f"Never reached, so not earned: {unseen}. Not written: {titles}."
        review.append(Note(code="never-reached", message=message))
    return diagnosis._replace(mistakes=mistakes, statuses=statuses, review=review, parts=parts)


def _stages(runs: Sequence[Run], writing: Writing, language: str, plan: Plan) -> Sequence[Stage]:
    stages = rules_member(plan.assignment, "stages")
    return stages(runs, writing, plan.keys[language].setting) if stages else []


def _writing(program: Program) -> Writing:
    outlines = [outline(text, program.language) for text in program.sources.values()]
    return Writing(
        "\n".join(program.sources.values()),
        [text for each in outlines for text in each.strings],
        frozenset().union(*(each.numbers for each in outlines)),
        sum(each.loops for each in outlines),
    )


def _unless_working(stage: Stage, diagnosis: Diagnosis) -> Part:
    """A part whose rules are all earned is there, however it is worded."""
    if diagnosis.lost.isdisjoint(stage.part["rules"]) and not _imitated(stage, diagnosis):
        return {**stage.part, "written": True, "task": "", "sample": []}
    return stage.part


def _imitated(stage: Stage, diagnosis: Diagnosis) -> set[str]:
    """The part's rules that hold only because an edit wrote the part in the student's place."""
    if not any(_is_sign(mistake, stage) for mistake in diagnosis.mistakes):
        return set()
    return set(stage.part["rules"]) & diagnosis.lost_unmended - diagnosis.lost


def _is_sign(mistake: Mistake, stage: Stage) -> bool:
    return not {(mistake["code"], mistake["rule"]), (mistake["code"], "")}.isdisjoint(stage.signs)


def _put_down_to(unwritten: Sequence[Stage], mistake: Mistake) -> Mistake:
    for stage in unwritten:
        if _is_sign(mistake, stage):
            title = stage.part["title"]
            message = f"Not written yet: {title}. {mistake['message']}"
            # An edit that imitates a whole part is no model of how to write it.
            return {**mistake, "part": title, "message": message, "mend": None, "proof": None}
    return mistake
