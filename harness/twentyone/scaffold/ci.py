"""The GitHub workflow and the GitLab pipeline of a submission's repository."""

import os
import re
from pathlib import Path

from twentyone.assignment.plan import load_plan
from twentyone.errors import InputError
from twentyone.options import Location, Options
from twentyone.scaffold.course import course_flags
from twentyone.scaffold.installation import FULL_PACKAGE, installation
from twentyone.scaffold.writing import NewFile, Scaffold, fill
from twentyone.text import one_line, quote

WORKFLOW = ".github/workflows/twentyone.yml"
WHEEL_FOLDER = ".twentyone"  # Hidden, so that it is no part of the submission.
COMMIT = "Commit it to the repository that students start from, with the files that it names."
HIDDEN_CASES = "Warning: students can read the hidden cases in their own repository."


def github(options: Options, path: str, location: str | None, action: str | None) -> Scaffold:
    if action is None:
        return _job(WORKFLOW, "github.yml", options, path, location)
    has_hidden = any(case.hidden for case in load_plan(options).cases)
    options, path = _in_repository(options), _relative(path)
    if not re.fullmatch(r"[\w.-]+/[\w./-]+@[\w./-]+", action, re.ASCII):
        raise InputError(f"--action: {quote(action)} names no action. Write OWNER/REPO@TAG.")
    _refuse_expressions([path, *course_flags(options)])
    inputs = {
        "path": path,
        "assignment": options.assignment,
        "policy": options.policy,
        "cases": "\n".join(map(str, options.cases)),
    }
    text = fill("github.yml", action=action, inputs={k: v for k, v in inputs.items() if v})
    return Scaffold(NewFile(WORKFLOW, text), [COMMIT, FULL_PACKAGE, *[HIDDEN_CASES] * has_hidden])


def gitlab(options: Options, path: str, location: str | None) -> Scaffold:
    return _job(".gitlab-ci.yml", "gitlab.yml", options, path, location)


def _job(name: str, template: str, options: Options, path: str, location: str | None) -> Scaffold:
    plan = load_plan(options)
    installed = installation(plan, location, WHEEL_FOLDER)
    arguments, advice = [_relative(path)], [COMMIT, *installed.advice]
    if not installed.has_course:
        arguments += course_flags(_in_repository(options))
        advice += [HIDDEN_CASES] * any(case.hidden for case in plan.cases)
    if name == WORKFLOW:
        _refuse_expressions([installed.location, *arguments])
    text = fill(template, action=None, location=installed.location, arguments=arguments)
    return Scaffold(NewFile(name, text), advice, at_top=installed.files)


def _refuse_expressions(values: list[str]) -> None:
    if any("${{" in value for value in values):
        raise InputError("A path or URL holds '${{', which GitHub would evaluate. Rename it.")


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
