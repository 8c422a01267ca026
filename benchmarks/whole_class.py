"""The measures of a whole class: grading it, the peers, regrading it, and ten times as many."""

import functools
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from benchmarks.bench import TWENTYONE, Bench, peer_games
from benchmarks.games import SEED
from benchmarks.machine import CORES
from benchmarks.make_class import make_class
from benchmarks.peers import MANY_WORKERS, Check50, Peer, PlainScript, stage
from benchmarks.programs import LANGUAGES, Submission, specimen
from benchmarks.report import ratio
from benchmarks.timing import Usage, timed, watched

POINTS_AND_WAIVER = "points: {cards: 20, menu: 2}\nwaive: [percentage-not-rounded]\n"


def _grade(submissions: list[Submission], *flags: str) -> tuple[Usage, dict[str, Any]]:
    source = submissions[0].folder.parent
    out = source.with_name(f"{source.name}-graded")
    command = [*TWENTYONE, "grade", str(source), "--out", str(out), "--seed", SEED]
    usage = watched([*command, "--jobs", str(CORES), *flags], out.with_suffix(".log"))
    results = json.loads((out / "results.json").read_text("utf-8"))["submissions"]
    return usage, {result["id"]: result for result in results}


class WholeClass:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._report = bench, bench.report
        self._games = peer_games(generated=True)
        # By size, so that a class which two rows need is graded once.
        self._class = functools.cache(self._make_class)
        self._graded = functools.cache(self._first_grading)

    def _make_class(self, size: int) -> list[Submission]:
        return make_class(self._bench.work / f"class-of-{size}", size)

    def _first_grading(self, size: int) -> Usage:
        _grade(self._warm_up)
        return self._measure(f"class of {size}", self._class(size))

    @functools.cached_property
    def _warm_up(self) -> list[Submission]:
        """A correct program in each language."""
        folder = self._bench.work / "warm-up"
        return [specimen(folder / language, language, []) for language in LANGUAGES]

    @property
    def _submissions(self) -> list[Submission]:
        return self._class(self._bench.class_size)

    @property
    def _first(self) -> Usage:
        """The grading that every other measure is set against."""
        return self._graded(self._bench.class_size)

    def _measure(
        self, what: str, submissions: list[Submission], policy: Path | None = None
    ) -> Usage:
        usage, results = _grade(submissions, *(["--policy", str(policy)] if policy else []))
        name = f"twentyone, {what}"
        sandboxes = "/".join(sorted({result["sandbox"] for result in results.values()}))
        self._report.time(name, usage.seconds, f"peak {usage.peak_mb:.0f} MB; sandbox {sandboxes}")
        lenient = policy is not None and "whitespace: ignore" in policy.read_text("utf-8")
        for submission in submissions:
            result = results[submission.folder.name]
            self._report.verdict(name, submission, result["verdict"] == "pass", lenient)
            played = [tuple(case["inputs"]) for case in result["cases"] if not case["advisory"]]
            same = played == [game.inputs for game in self._games[submission.language]]
            if result["verdict"] == "pass" and not same:
                self._report.disagreements.append(f"{name} played other cases than the peers")
        return usage

    def grade(self) -> None:
        self._report.figure(f"A class of {self._bench.class_size}", f"{self._first.seconds:.1f} s")

    def peers(self) -> None:
        bench, games, ours = self._bench, self._games, self._first.seconds
        plain = self._scaled(PlainScript(games))
        default, many = map(self._scaled, bench.check50_at_once(games))
        turns = self._scaled(Check50(bench.check50, games, bench.work, True, MANY_WORKERS))
        for peer, seconds, must, aim in (
            ("check50's fastest style", min(default, many), "8x", "40x"),
            ("that style with check50's default workers", default, "", ""),
            ("check50 turn by turn", turns, "", ""),
            ("the plain script", plain, "", ""),
        ):
            self._report.figure(f"The class, against {peer}", ratio(ours, seconds), must, aim)

    def _scaled(self, peer: Peer) -> float:
        """The peer's time for the class, from a sample, with a submission on each core."""
        work = self._bench.work
        sample = [stage(s, work) for s in self._submissions[: self._bench.sample]]
        warm_up = [stage(s, work) for s in self._warm_up]
        with ThreadPoolExecutor(CORES) as pool:
            # These are correct, so a peer that fails everyone shows up in any sample.
            for submission, passed in zip(warm_up, pool.map(peer.passes, warm_up), strict=True):
                self._report.verdict(f"{peer.name}, warm-up", submission, passed)
            runs = list(pool.map(timed, [functools.partial(peer.passes, s) for s in sample]))
        for submission, run in zip(sample, runs, strict=True):
            self._report.verdict(peer.name, submission, run.passed)
        # Not the wall time, which would scale up the cores that idle as a small sample ends.
        seconds = sum(run.seconds for run in runs) / CORES
        size = len(self._submissions)
        detail = f"scaled from {seconds:.3f} s for a sample of {len(sample)}"
        return self._report.time(
            f"{peer.name}, class of {size}", seconds * size / len(sample), detail
        )

    def regrade(self) -> None:
        first, policy = self._first.seconds, self._bench.work / "policy.yaml"
        # The second policy keeps the first, so that each is one change.
        for change, text in (
            ("points and a waiver", POINTS_AND_WAIVER),
            ("`whitespace: ignore`", POINTS_AND_WAIVER + "whitespace: ignore\n"),
        ):
            policy.write_text(text, "utf-8")
            again = self._measure(f"regrading for {change}", self._submissions, policy).seconds
            measure = f"Regrading for {change}, against grading"
            self._report.figure(measure, f"{first / again:.1f}x", "10x", "30x")

    def scale(self) -> None:
        size = self._bench.scale_from
        small, large = self._graded(size), self._graded(10 * size)
        measure = f"{10 * size:,} submissions, against {size:,}"
        self._report.figure(measure, f"{large.seconds / small.seconds:.1f}x the time", "under 11x")
        memory = f"{large.peak_mb:.0f} MB against {small.peak_mb:.0f} MB"
        self._report.figure(f"{measure}: the harness's peak memory", memory, "under 1 GB", "flat")
