"""Sends one result, in a chosen format, to a file or to standard output."""

import os
import sys
from pathlib import Path

from twentyone.files import write_atomically
from twentyone.report.text.style import Style
from twentyone.result import Result


def publish(result: Result, form: str, submission: Path, output: Path | None = None) -> None:
    if output is None:
        sys.stdout.write(_render(result, form, submission, Style.of(sys.stdout)))
        sys.stdout.flush()
    else:
        write_atomically(output, [_render(result, form, submission, Style()).encode()])
    if form == "github":
        _append_to_github_files(result)


def _render(result: Result, form: str, submission: Path, style: Style) -> str:
    if form == "json":
        import json

        return json.dumps(result, indent=1) + "\n"
    if form == "junit":
        from twentyone.report.platforms.junit import format_junit

        return format_junit(result)
    if form == "github":
        from twentyone.report.platforms.github import format_log

        return format_log(result, _repository_paths(result, submission))
    if form == "gradescope":
        from twentyone.report.platforms.gradescope import format_gradescope

        return format_gradescope(result)
    if form == "classroom50":
        from twentyone.report.platforms.classroom50 import format_classroom50

        return format_classroom50(result, os.environ)
    from twentyone.report.text.terminal import format_result

    return format_result(result, style)


def _repository_paths(result: Result, submission: Path) -> dict[str, str]:
    """Where GitHub knows the files that have findings. Those inside a zip it does not know."""
    folder = (submission if submission.is_dir() else submission.parent).resolve()
    roots = (Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve(), Path.cwd(), folder)
    inside = folder.relative_to(next(root for root in roots if folder.is_relative_to(root)))
    names = {finding["file"] or "" for finding in result["findings"]}
    return {name: (inside / name).as_posix() for name in names if os.path.isfile(folder / name)}


def _append_to_github_files(result: Result) -> None:
    from twentyone.report.platforms.github import format_outputs, format_summary

    renderers = {"GITHUB_STEP_SUMMARY": format_summary, "GITHUB_OUTPUT": format_outputs}
    for variable, render in renderers.items():
        if path := os.environ.get(variable):
            with open(path, "a", encoding="utf-8") as file:
                file.write(render(result))
