"""What the measures of one run share."""

import functools
import sys
from dataclasses import dataclass
from pathlib import Path

from benchmarks.games import load_games
from benchmarks.machine import CORES, execute
from benchmarks.peers import MANY_WORKERS, Check50, Games, install_check50
from benchmarks.programs import LANGUAGES
from benchmarks.report import Report, progress

TWENTYONE = (sys.executable, "-m", "twentyone")


def peer_games(generated: bool) -> Games:
    return {language: load_games(language, generated) for language in LANGUAGES}


@dataclass
class Bench:
    tools: Path  # may outlive the run
    work: Path  # new for each run, so that nobody finds saved results
    class_size: int
    scale_from: int  # the smaller of two classes, one ten times the other
    sample: int
    repeats: int
    report: Report

    @functools.cached_property
    def check50(self) -> Path:
        progress("Installing check50")
        program = install_check50(self.tools)
        self.report.setting.append(execute(program, "--version").stdout.strip())
        return program

    def check50_at_once(self, games: Games) -> list[Check50]:
        """As it comes, and then with more workers. The faster of the two is the one to beat."""
        return [
            Check50(self.check50, games, self.work, turns=False, workers=workers)
            for workers in (CORES, MANY_WORKERS)
        ]
