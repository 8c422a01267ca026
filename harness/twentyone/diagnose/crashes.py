"""Adds what the source shows to the finding of a crash that a student can bring about."""

from twentyone.diagnose.endings import usual_hint
from twentyone.diagnose.findings import source_around
from twentyone.explain.accounts import explain_crash
from twentyone.model import Language, Program
from twentyone.result import Mistake
from twentyone.run.history import Runs
from twentyone.text import clip, one_line, quote


def with_crash_explained(
    mistake: Mistake, program: Program, language: Language, runs: Runs
) -> Mistake:
    if mistake["code"] != "crash" or not mistake["replay"]:
        return mistake
    run = runs.get(tuple(mistake["inputs"]), mistake["draws"])
    if run.crash is None or not mistake["message"].endswith(usual_hint(run.crash)):
        return mistake  # The examiner knows better.
    explanation = explain_crash(run.crash, program, language)
    if explanation is None:
        return mistake
    sentence, advice, place, mark = explanation
    if mistake["proof"] == "mended" and place != (mistake["file"], mistake["line"]):
        return mistake  # The cause lies elsewhere, and "here" would mislead.
    when = f"After you type {quote(run.typed[-1])}" if run.typed else "Before any input"
    return {
        **mistake,
        "message": f"{when}, the program crashes. {sentence}",
        "advice": advice,
        "error": one_line(clip(run.crash.words, 200)),
        "file": place.file,
        "line": place.line,
        "mark": mark,
        "source": source_around(program, place),
    }
