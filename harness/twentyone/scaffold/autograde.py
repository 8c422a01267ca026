"""Runs in Gradescope's container: `rehearse ROOT` as the image is built, then `grade ROOT`."""

import json
import sys
import tempfile
from pathlib import Path

from twentyone.errors import MachineError, TwentyoneError
from twentyone.files import write_atomically
from twentyone.options import Options
from twentyone.report.platforms.gradescope import format_gradescope, format_not_graded
from twentyone.report.redact import for_student
from twentyone.report.text.per_case import why_no_score
from twentyone.report.text.terminal import format_result
from twentyone.run.sandbox import choose_sandbox, why_unusable
from twentyone.single import check_path
from twentyone.text import one_line

REHEARSALS = {
    "Rehearsal.py": "print()",
    "Rehearsal.java": "class Rehearsal { public static void main(String[] words) {} }",
}


def _installed(root: Path, runtime: str) -> str | None:
    """Where runtimes.sh put it."""
    file = root / "runtimes" / runtime
    return file.read_text().strip() if file.exists() else None


def _settings(root: Path) -> tuple[Options, float | None]:
    # The seed comes in a file, since any user can read a command line.
    source = root / "source"
    settings = json.loads((source / "settings.json").read_bytes())
    options = Options(
        assignment=settings["assignment"] and source / settings["assignment"],
        cases=[source / name for name in settings["cases"]],
        policy=settings["policy"] and source / settings["policy"],
        seed=settings["seed"],
        python=_installed(root, "python"),
        jdk=_installed(root, "jdk"),
    )
    if choose_sandbox("auto").kind == "none":
        if reason := why_unusable("user"):
            raise MachineError(f"No sandbox works here, so nothing was run: {reason}.")
        options = options._replace(sandbox="user")
    return options, settings["points"]


def _assignment_points(root: Path) -> float | None:
    try:
        metadata = json.loads((root / "submission_metadata.json").read_bytes())
        points = float(metadata["assignment"]["total_points"])
    except (OSError, ValueError, LookupError, TypeError):
        return None
    return points if 0 < points < float("inf") else None


def rehearse(root: Path) -> None:
    """Fail while the instructor is watching, and not at the first submission."""
    options, _ = _settings(root)
    with tempfile.TemporaryDirectory() as folder:
        for name, text in REHEARSALS.items():
            Path(folder, name).write_text(text)
            result = check_path(Path(folder, name), options, entry=name, show_hidden=True)
            if result["verdict"] == "error":
                raise MachineError(why_no_score(result))
    print(f"Ready to grade, in the {result['sandbox']} sandbox.")


def grade(root: Path) -> None:
    results = root / "results" / "results.json"
    try:
        options, points = _settings(root)
        result = check_path(root / "submission", options, show_hidden=True)
    except TwentyoneError:
        # The message may quote a hidden case, so it goes to the log alone.
        reason = "The reason is in the log, which your instructor can read."
        write_atomically(results, [format_not_graded(reason).encode()])
        raise
    shown = for_student(result)
    for finding in shown["findings"]:  # The container's paths mean nothing to a student.
        _, flag, script = finding["replay"].partition(" --input ")
        finding["replay"] = flag and f"twentyone check{flag}{script}"
    report = format_gradescope(shown, points or _assignment_points(root))
    write_atomically(results, [report.encode()])
    review = "".join(f"For review: {one_line(note['message'])}\n" for note in result["review"])
    sys.stdout.buffer.write((format_result(result) + review).encode())


if __name__ == "__main__":
    try:
        {"rehearse": rehearse, "grade": grade}[sys.argv[1]](Path(sys.argv[2]))
    except TwentyoneError as error:
        sys.exit(f"twentyone: {error}")
