"""The way in: every account of one error, likeliest first."""

import contextlib
import functools
import os
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from twentyone.explain.guess import Guess, Scene
from twentyone.explain.java import crashes as java_crashes
from twentyone.explain.java import idle as java_idle
from twentyone.explain.java import meaning as java_meaning
from twentyone.explain.java import names as java_names
from twentyone.explain.java import syntax as java_syntax
from twentyone.explain.python import crashes as python_crashes
from twentyone.explain.python import idle as python_idle
from twentyone.explain.python import syntax as python_syntax
from twentyone.explain.source import Source
from twentyone.model import Complaint, Crash, Language, Place, Program

LARGEST = 100_000  # characters of source. A larger program gets the error's own words alone.

_source = functools.lru_cache(16)(Source)


class Explanation(NamedTuple):
    sentence: str
    advice: str
    place: Place  # the line to edit, which need not be the one that crashed
    mark: list[int] | None


def explanation_of(guess: Guess) -> Explanation:
    line, start, end = guess.at
    return Explanation(
        guess.sentence, guess.advice, Place(guess.file, line), [start, max(end, start + 1)]
    )


def explain_crash(crash: Crash, program: Program, language: Language) -> Explanation | None:
    """None unless the crash and the source show what is wrong."""
    sure = (guess for guess in of_crash(crash, program, language) if guess.is_sure)
    return next(map(explanation_of, sure), None)


def of_crash(crash: Crash, program: Program, language: Language) -> list[Guess]:
    if not crash.stack:
        return []
    explain = java_crashes.guesses if program.language == "java" else python_crashes.guesses
    return _guesses(
        [explain], program, language, Complaint(crash.stack[0], 0, crash.message), crash.kind
    )


def of_complaints(
    complaints: Sequence[Complaint], program: Program, language: Language
) -> list[Guess]:
    """Of the first. With none at all, the program was compiled and has no `main`."""
    if not complaints:
        return _guesses([java_idle.no_main], program, language, _nowhere(program))
    first, *later = complaints
    explainers = [python_syntax.guesses]
    if program.language == "java":
        is_read = not is_unreadable(first, program)
        explainers = (
            [java_names.guesses, java_meaning.guesses] if is_read else [java_syntax.guesses]
        )
    return _guesses(explainers, program, language, first, later=later)


def of_idleness(program: Program, language: Language) -> list[Guess]:
    explain = java_idle.guesses if program.language == "java" else python_idle.guesses
    return _guesses([explain], program, language, _nowhere(program))


def is_unreadable(complaint: Complaint, program: Program) -> bool:
    """Whether the compiler stopped at the syntax. What it says after that is seldom true."""
    first_line = complaint.message.partition("\n")[0]
    return program.language != "java" or bool(re.search(java_syntax.UNREADABLE, first_line))


def _nowhere(program: Program) -> Complaint:
    return Complaint(Place(program.entry, 0), 0, "")


def _guesses(
    explainers: Sequence[Callable[[Scene], Iterator[Guess]]],
    program: Program,
    language: Language,
    complaint: Complaint,
    error: str = "",
    later: Sequence[Complaint] = (),
) -> list[Guess]:
    if sum(map(len, program.sources.values())) > LARGEST:
        return []
    (file, line), column, message = complaint
    own = {name: _source(name, text, program.language) for name, text in program.sources.items()}
    provided = [
        _source(path.name, path.read_text("utf-8-sig"), program.language)
        for path in language.provided
    ]
    scene = Scene(own[file], line, column, error, message, list(own.values()), provided, later)
    guesses = []
    # An explainer reads broken source. If it trips, the error still has its own words.
    tolerated = () if os.environ.get("TWENTYONE_DEBUG") else (Exception,)
    for explain in explainers:
        with contextlib.suppress(*tolerated):
            for guess in explain(scene):
                guesses.append(guess._replace(file=file))
    return guesses
