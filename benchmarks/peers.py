"""The graders to compare with. Each takes a staged submission and says whether it passed."""

import json
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Protocol

from benchmarks.games import PROMPT, Game
from benchmarks.machine import CORES, INTERPRETER, BenchmarkError, execute
from benchmarks.programs import ENTRIES, Submission
from twentyone.assignment.bundled import bundled_assignment
from twentyone.run.languages.java.jdk import find_jdk

CHECK50 = "check50==3.5.0"
TIMEOUT = 3  # check50's own default
GENERATORS = {"python": "p1_random.py", "java": "P1Random.java"}
# check50 sleeps in every check, so its default of a worker for each core leaves cores idle.
MANY_WORKERS = 4 * CORES

Games = dict[str, list[Game]]  # by language


class Peer(Protocol):
    name: str

    def passes(self, submission: Submission) -> bool: ...


def stage(submission: Submission, work: Path) -> Submission:
    """A fresh copy, with the course's generator beside it."""
    folder = Path(tempfile.mkdtemp(prefix="staged-", dir=work), submission.folder.name)
    shutil.copytree(submission.folder, folder)
    shutil.copy(bundled_assignment() / GENERATORS[submission.language], folder)
    return submission._replace(folder=folder)


def commands(language: str, shows_errors: bool = False) -> tuple[list[str], list[str]]:
    """How to build, and how to run."""
    entry = ENTRIES[language]
    if language == "python":
        # -S, as in twentyone, so that packages installed on this machine cost nothing.
        # It leaves `exit` undefined, so a program that calls that ends with a traceback.
        return [], [str(INTERPRETER), *([] if shows_errors else ["-S"]), entry]
    jdk = find_jdk()
    run = [jdk.tool("java"), "-cp", ".", Path(entry).stem]
    return [jdk.tool("javac"), entry, GENERATORS[language]], run


class PlainScript:
    name = "plain script"

    def __init__(self, games: Games) -> None:
        self._games = games

    def passes(self, submission: Submission) -> bool:
        build, run = commands(submission.language)
        folder = submission.folder
        if build and subprocess.run(build, cwd=folder, capture_output=True).returncode:
            return False
        # A grade needs every case, so a failure does not stop the rest.
        results = [self._plays(run, folder, game) for game in self._games[submission.language]]
        return all(results)

    def _plays(self, run: list[str], folder: Path, game: Game) -> bool:
        try:
            done = subprocess.run(
                run, cwd=folder, input=game.typed, capture_output=True, text=True, timeout=TIMEOUT
            )
        except subprocess.TimeoutExpired:
            return False
        return game.is_right(done.stdout)


def install_check50(work: Path) -> Path:
    """The one step that uses the network."""
    home = work / "check50"
    program = home / "bin" / "check50"
    if not program.exists():
        execute(sys.executable, "-m", "venv", home)
        execute(home / "bin" / "python", "-m", "pip", "install", "--quiet", CHECK50)
    return program


class Check50:
    def __init__(self, program: Path, games: Games, work: Path, turns: bool, workers: int) -> None:
        self.name = f"check50 {'turn by turn' if turns else 'all at once'}, {workers} workers"
        # --dev implies --offline, and skips the look for a newer version.
        self._command = ["env", f"CHECK50_WORKERS={workers}", str(program), "--dev"]
        self._checks = Path(tempfile.mkdtemp(prefix="checks-", dir=work))
        # More workers slow each program, which must not fail it.
        timeout = TIMEOUT * workers // CORES
        for language, its_games in games.items():
            _write_checks(self._checks / language, language, its_games, turns, timeout)

    def passes(self, submission: Submission) -> bool:
        checks = self._checks / submission.language
        command = [*self._command, str(checks), "--log-level", "warning", "--output", "json"]
        said = execute(*command, cwd=submission.folder, statuses=(0, 1)).stdout
        results = json.loads(said or "{}").get("results")
        # Its own faults must not pass for a student's failure.
        broken = [result for result in results or () if "error" in (result["cause"] or {})]
        if broken or not results:
            why = json.dumps(broken[0]) if broken else said
            raise BenchmarkError(f"check50 broke on {submission.folder}:\n{why[-2000:]}")
        return all(result["passed"] for result in results)


def _write_checks(
    folder: Path, language: str, games: list[Game], turns: bool, timeout: int
) -> None:
    build, run = map(shlex.join, commands(language, shows_errors=turns))
    settings = {"build": build, "run": run, "cases": len(games), "turns": turns}
    files = {
        ".cs50.yaml": "check50: true\n",
        "__init__.py": Path(__file__).with_name("check50_checks.py").read_text("utf-8"),
        "settings.json": json.dumps(settings | {"prompt": PROMPT, "timeout": timeout}),
    }
    for number, game in enumerate(games):
        files |= {f"{number}.txt": game.typed, f"{number}.json": json.dumps(game.accepted)}
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
