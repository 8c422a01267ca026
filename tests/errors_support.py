"""Small programs put to the real compilers, without the games of a whole check."""

import functools

from twentyone import Options
from twentyone.assignment.plan import load_plan
from twentyone.diagnose.outcome import Diagnosis
from twentyone.diagnose.starting import conclude_start
from twentyone.mend.starting.obstacle import of_build, of_run
from twentyone.mend.starting.search import mend_start
from twentyone.model import Program
from twentyone.run.sandbox import choose_sandbox
from twentyone.run.session import Session


@functools.cache
def plan():
    return load_plan(Options())


def python(text):
    return Program("python", "game.py", {"game.py": f"{text}\n"})


def java(body, members="", imports="import java.util.*;"):
    """The body starts on line 4."""
    lines = [f"        {line}" for line in (*body.split("\n"), "System.in.read();")]
    lines += ["    }", *(f"    {line}" for line in members.split("\n")), "}", ""]
    head = [imports, "class Game {", "    public static void main(String[] a) throws Exception {"]
    return Program("java", "Game.java", {"Game.java": "\n".join([*head, *lines])})


def language_of(program):
    return plan().assignment.languages[program.language]


def start(program):
    limits = plan().assignment.limits
    return Session(program, language_of(program), choose_sandbox("auto"), limits, False)


def obstacle_of(program):
    with start(program) as session:
        failure = session.build()
        return of_build(failure) if failure else of_run(session.run(()))


def started(program):
    """Its findings, and its source once it starts, or else None."""
    outcome = mend_start(program, obstacle_of(program), plan(), start)
    is_built = not outcome.obstacle or outcome.obstacle.kind != "build"
    diagnosis, _ = conclude_start(outcome, Diagnosis((), {}) if is_built else None, plan())
    mended = None if outcome.obstacle else outcome.draft.program.sources[program.entry]
    return diagnosis.mistakes, mended


def marked(finding):
    text = next(each["text"] for each in finding["source"] if each["line"] == finding["line"])
    return f"{text} "[slice(*finding["mark"])]
