"""Tries each language and each sandbox with a real program."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from twentyone.errors import TwentyoneError
from twentyone.model import Language, Limits, Program
from twentyone.options import Options
from twentyone.run.channel import has_terminals
from twentyone.run.languages import toolchain
from twentyone.run.sandbox import KINDS, REMEDIES, Sandbox, why_unusable
from twentyone.run.session import Session

CAN_HAVE_SANDBOX = sys.platform == "linux"
# Each reads a path, and says whether it can read that file.
PROGRAMS = {
    "python": (
        "trial.py",
        (
            "try:\n    open(input()).read()\n    print('read')\n"
            "except OSError:\n    print('refused')\n"
        ),
    ),
    "java": (
        "Trial.java",
        """class Trial {
            public static void main(String[] arguments) {
                try {
                    new java.io.FileReader(new java.util.Scanner(System.in).nextLine()).read();
                    System.out.println("read");
                } catch (java.io.IOException refused) {
                    System.out.println("refused");
                }
            }
        }""",
    ),
}


class Trial(NamedTuple):
    subject: str
    problem: str | None  # with its remedy
    gives: frozenset[str] = frozenset()


def _problem(language: str, kind: str, options: Options) -> str | None:
    name, source = PROGRAMS[language]
    program = Program(language, name, {name: source})
    bare, runtime = Language(language, None, (), {}), options.runtime(language)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        bait = Path(folder, "bait")
        bait.write_text("bait")
        try:
            with Session(program, bare, Sandbox(kind), Limits(), False, runtime) as session:
                if failure := session.build():
                    return f"A trial program did not compile: {failure.summary}"
                run = session.run((str(bait),))
        except TwentyoneError as error:
            return str(error)
    if run.output.strip() == ("read" if kind == "none" else "refused"):
        return None
    if run.output.strip() == "read":
        return "A trial program read a file outside the sandbox. Grade in another one."
    return f"A trial program ended in {run.ending}. Grade in another sandbox."


def examine_machine(options: Options) -> Iterator[Trial]:
    languages = []
    for language in PROGRAMS:
        try:
            runtime = toolchain(language).describe(options.runtime(language))
        except TwentyoneError as error:
            yield Trial(language.title(), str(error))
            continue
        problem = _problem(language, "none", options)
        languages += [] if problem else [language]
        way = "a pty" if has_terminals() else "pipes"
        yield Trial(f"{runtime}, on {way}", problem, frozenset([language]))
    for kind in KINDS if CAN_HAVE_SANDBOX else ():
        if reason := why_unusable(kind):
            yield Trial(f"{kind} sandbox", f"{reason}. {REMEDIES[kind]}.")
            continue
        for language in languages:
            yield Trial(
                f"{kind} sandbox, with {language.title()}",
                _problem(language, kind, options),
                frozenset(["sandbox"]),
            )
