"""The measures of one `twentyone check`: beside check50, with mistakes, and on a long game."""

import functools
import random
import shutil
from collections.abc import Callable
from pathlib import Path

import yaml

import twentyone
from benchmarks.bench import TWENTYONE, Bench, peer_games
from benchmarks.games import SEED
from benchmarks.machine import execute
from benchmarks.peers import stage
from benchmarks.programs import LANGUAGES, Submission, specimen
from benchmarks.report import ratio
from benchmarks.timing import in_rotation
from twentyone.assignment.bundled import bundled_assignment
from twentyone.assignment.plan import load_plan

# One of each of the three commonest shapes in mix.py.
THREE_MISTAKES = ["statistics-lower-game", "dealer-test-reversed", "no-blackjack-branch"]
DIVERGED = ["draw-after-bust"]
SHORT, LONG = 95, 950

Job = tuple[Callable[[Submission], bool], Submission]


def _by_command(submission: Submission, flags: tuple[str | Path, ...] = ()) -> bool:
    """With the report that a student sees, so the verdict comes from the exit status."""
    return not execute(*TWENTYONE, "check", submission.folder, *flags, statuses=(0, 1)).returncode


def _in_process(submission: Submission, options: twentyone.Options) -> bool:
    return twentyone.check(submission.folder, options)["verdict"] == "pass"


def _medians(bench: Bench, jobs: dict[str, Job], grader: str) -> list[float]:
    calls = {name: functools.partial(job, program) for name, (job, program) in jobs.items()}
    medians = []
    for name, runs in in_rotation(calls, bench.repeats).items():
        for run in runs:
            bench.report.verdict(f"{name.partition(':')[0]}, {grader}", jobs[name][1], run.passed)
        medians.append(bench.report.median(name, [run.seconds for run in runs]))
    return medians


def check(bench: Bench) -> None:
    peers = bench.check50_at_once(peer_games(generated=False))
    for kind, faults, must, aim in (
        ("correct {}", [], "4x", "10x"),
        ("{} with three logic mistakes", THREE_MISTAKES, "faster", "4x"),
    ):
        for language in LANGUAGES:
            what = kind.format(language.title())
            program = specimen(bench.work / f"{language}-{len(faults)}-mistakes", language, faults)
            jobs: dict[str, Job] = {f"twentyone: {what}": (_by_command, program)}
            for peer in peers:
                jobs[f"{peer.name}: {what}"] = (peer.passes, stage(program, bench.work))
            ours, default, many = _medians(bench, jobs, "one check")
            figure, measure = bench.report.figure, f"One `check` of {what}, against"
            figure(f"{measure} check50's fastest style", ratio(ours, min(default, many)), must, aim)
            figure(f"{measure} that style with check50's default workers", ratio(ours, default))


def length(bench: Bench) -> None:
    assignment = _roomy_assignment(bench.work / "assignment")
    cases = {size: _write_case(bench.work, size) for size in (SHORT, LONG)}
    for language in LANGUAGES:
        for kind, faults in (("right", []), ("wrong", DIVERGED)):
            program = specimen(bench.work / f"{language}-{kind}", language, faults)
            what = f"{kind} {language.title()}"
            jobs: dict[str, Job] = {}
            for size, case in cases.items():
                # Without the further games, which would hide the time of this one.
                flags = ("--assignment", assignment, "--cases", case, "--explore=0")
                options = twentyone.Options(assignment=assignment, cases=[case], explore=0)
                for way, job in (
                    ("whole command", functools.partial(_by_command, flags=flags)),
                    ("in process", functools.partial(_in_process, options=options)),
                ):
                    jobs[f"twentyone: {what}, {size} inputs, {way}"] = (job, program)
            short, short_inside, long, long_inside = _medians(bench, jobs, "long games")
            bench.report.figure(
                f"A transcript ten times as long, {what}",
                f"{long / short:.1f}x the time; {long_inside / short_inside:.1f}x in process",
                "under 12x",
            )


def _roomy_assignment(folder: Path) -> Path:
    """The long game prints more than the usual limit, which would cut it short."""
    shutil.copytree(bundled_assignment(), folder)
    path = folder / "assignment.yaml"
    settings = yaml.safe_load(path.read_text("utf-8"))
    settings["limits"]["output_kb"] = 1024
    settings["cases"] = str(load_plan(twentyone.Options()).assignment.cases)
    path.write_text(yaml.safe_dump(settings, sort_keys=False), "utf-8")
    return folder


def _write_case(folder: Path, size: int) -> Path:
    """Not the model's own play, which stops where the two languages' generators part."""
    moves = random.Random(SEED).choices("1235", (9, 6, 4, 1), k=size - 2)
    inputs = ["2", *moves, "4"]  # A game has ended before any statistics.
    path = folder / f"game-{size}.yaml"
    path.write_text(f"name: game-{size}\ninputs: {' '.join(inputs)}\n", "utf-8")
    return path
