"""What a student starts from: the provided files and the sample output."""

import os
from pathlib import Path

from twentyone.assignment.config import choose_language
from twentyone.assignment.plan import Plan, load_plan
from twentyone.assignment.rules import rules_member
from twentyone.errors import InputError
from twentyone.options import Options
from twentyone.report.text.case_text import as_typed, by_language
from twentyone.scaffold.writing import nearest_existing

SAMPLE = "sample"  # the case that is shown, if there is one of this name


def write_starter(folder: Path, options: Options, language: str | None) -> list[str]:
    """Nothing that exists is touched. Returns what to tell the student."""
    plan = load_plan(options)
    languages = [choose_language(plan.assignment, language)] if language else list(plan.keys)
    files = _provided(plan, languages) | _samples(plan, languages)
    above = nearest_existing(folder)
    if not above.is_dir():
        raise InputError.at(above, None, "this is not a folder", "Name your program's folder")
    folder.mkdir(parents=True, exist_ok=True)
    said = []
    for name, data in files.items():
        path = folder / name
        if not os.path.lexists(path):
            with path.open("xb") as file:
                file.write(data)
            said.append(f"Wrote {path}")
        elif path.is_file() and path.read_bytes().split() == data.split():
            said.append(f"Kept {path}, which is up to date.")
        else:
            said.append(f"Kept {path}. To get the course's, move it away and run this again.")
    return [*said, "Write your program in the same folder. To check it, run: twentyone check"]


def _provided(plan: Plan, languages: list[str]) -> dict[str, bytes]:
    """The rules may have plainer editions of them than those that the grader runs."""
    assignment = plan.assignment
    starter_files = rules_member(assignment, "starter_files")
    plain: dict[str, str] = starter_files(assignment) if starter_files else {}
    return {
        path.name: plain[path.name].encode() if path.name in plain else path.read_bytes()
        for language in languages
        for path in (
            *assignment.languages[language].provided,
            *assignment.languages[language].files,
        )
    }


def _samples(plan: Plan, languages: list[str]) -> dict[str, bytes]:
    public = [case for case in plan.cases if not (case.hidden or case.advisory)]
    if not public:
        return {}
    inputs = min(public, key=lambda case: case.name != SAMPLE).inputs
    texts = {name: as_typed(plan.keys[name].expected(inputs, 0).run) for name in languages}
    return {name: text.encode() for name, text in by_language("sample-output", texts).items()}
