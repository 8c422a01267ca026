"""The GitHub workflow and the GitLab pipeline of a submission's repository."""

import os
import re
from pathlib import Path

from twentyone.assignment.plan import Plan, load_plan
from twentyone.errors import InputError
from twentyone.options import Location, Options
from twentyone.scaffold.course import course_flags
from twentyone.scaffold.location import checked_location
from twentyone.scaffold.writing import NewFile, Scaffold, fill
from twentyone.text import one_line, quote

WORKFLOW = ".github/workflows/twentyone.yml"


def github(options: Options, path: str, location: str | None, action: str | None) -> Scaffold:
    advice = _advice(load_plan(options))
    options, path = _in_repository(options), _relative(path)
    if action is None:
        text = fill("github.yml", action=None, **_commands(options, path, location or ""))
    elif re.fullmatch(r"[\w.-]+/[\w./-]+@[\w./-]+", action, re.ASCII):
        inputs = {
            "path": path,
            "assignment": options.assignment,
            "policy": options.policy,
            "cases": "\n".join(map(str, options.cases)),
        }
        text = fill("github.yml", action=action, inputs={k: v for k, v in inputs.items() if v})
    else:
        raise InputError(f"--action: {quote(action)} names no action. Write OWNER/REPO@TAG.")
    if any("${{" in value for value in (location or "", path, *course_flags(options))):
        raise InputError("A path or URL holds '${{', which GitHub would evaluate. Rename it.")
    return Scaffold(NewFile(WORKFLOW, text), advice)


def gitlab(options: Options, path: str, location: str) -> Scaffold:
    advice = _advice(load_plan(options))
    commands = _commands(_in_repository(options), _relative(path), location)
    return Scaffold(NewFile(".gitlab-ci.yml", fill("gitlab.yml", **commands)), advice)


def _commands(options: Options, path: str, location: str) -> dict[str, object]:
    return {"location": checked_location(location), "arguments": [path, *course_flags(options)]}


def _advice(plan: Plan) -> list[str]:
    advice = ["Commit it to the repository that students start from, with the files that it names."]
    if any(case.hidden for case in plan.cases):
        advice.append("Warning: students can read the hidden cases in their own repository.")
    return advice


def _in_repository(options: Options) -> Options:
    return Options(
        assignment=options.assignment and _relative(options.assignment),
        cases=[_relative(path) for path in options.cases],
        policy=options.policy and _relative(options.policy),
    )


def _relative(location: Location) -> str:
    path = Path(location).resolve()
    if not path.is_relative_to(Path.cwd()) or not str(path).isprintable():
        raise InputError.at(
            one_line(os.fspath(location)),
            None,
            "the job would not find this in the repository",
            "Run init at the top of the repository, and give a plain path inside it",
        )
    relative = path.relative_to(Path.cwd()).as_posix()
    return f"./{relative}" if relative.startswith("-") else relative
