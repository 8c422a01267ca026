"""The checks that check50 runs. peers.py copies this beside the cases and their settings."""

import json
import shlex
from collections.abc import Callable
from pathlib import Path

import check50  # type: ignore[import-not-found]

HERE = Path(__file__).parent
SETTINGS = json.loads((HERE / "settings.json").read_text("utf-8"))
PROMPT, TIMEOUT = SETTINGS["prompt"], SETTINGS["timeout"]
COMMAND = f"exec {SETTINGS['run']}"


def require(actual: str, accepted: list[str]) -> None:
    if actual not in accepted:
        raise check50.Mismatch(accepted[0], actual)


def at_once(case: Path, accepted: list[list[str]]) -> None:
    # A redirect, because each call of .stdin() sleeps.
    output = check50.run(f"{COMMAND} <{shlex.quote(str(case))} 2>/dev/null").stdout(timeout=TIMEOUT)
    stretches = output.rstrip().split(PROMPT)
    for stretch, texts in zip(stretches, accepted, strict=False):
        require(stretch, texts)
    if len(stretches) != len(accepted):
        raise check50.Failure("wrong number of prompts")


def turn_by_turn(case: Path, accepted: list[list[str]]) -> None:
    # Standard error stays: at a terminal, Python writes the prompt of input() there.
    program = check50.run(COMMAND)
    try:
        for line, texts in zip(case.read_text("utf-8").splitlines(), accepted, strict=False):
            program.stdout(PROMPT, regex=False, timeout=TIMEOUT)
            require(program.process.before.replace("\r\n", "\n"), texts)
            # prompt=True would wait for a further tenth of a second of silence.
            program.stdin(line, prompt=False)
        require(program.stdout(timeout=TIMEOUT).rstrip(), accepted[-1])
    finally:
        program.kill()


def builds() -> None:
    """compiles"""
    check50.run(SETTINGS["build"]).exit(0, timeout=60)


def check_for(number: int) -> Callable[[], None]:
    def check() -> None:
        accepted = json.loads((HERE / f"{number}.json").read_text("utf-8"))
        (turn_by_turn if SETTINGS["turns"] else at_once)(HERE / f"{number}.txt", accepted)

    check.__name__ = check.__doc__ = f"case_{number}"
    return check


# check50 finds each check as an attribute of this module, and runs one with two names twice.
if SETTINGS["build"]:
    builds = check50.check()(builds)
for number in range(SETTINGS["cases"]):
    declare = check50.check(builds if SETTINGS["build"] else None)
    globals()[f"case_{number}"] = declare(check_for(number))
