"""How long an instructor waits in `twentyone review`, as Chromium sees it."""

import functools
import shutil
import subprocess
import time
import zipfile
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.bench import TWENTYONE, Bench
from benchmarks.games import load_games
from benchmarks.machine import BenchmarkError
from benchmarks.make_class import make_class
from benchmarks.timing import watched

STUDENTS = 600
PATIENCE = 300_000  # milliseconds
SHOWN = ("the report opens", "a student opens", "a decision shows", "a waiver for the class shows")


def _graded_class(work: Path) -> Path:
    """A Canvas course. Naming the cases spares the mending, which no page's speed depends on."""
    download, export, out = work / "review.zip", work / "review.csv", work / "review-graded"
    rows = ["Student,ID,SIS User ID,SIS Login ID,Section,Blackjack (1)", "Points Possible,,,,,50"]
    with zipfile.ZipFile(download, "w") as archive:
        for id, submission in enumerate(make_class(work / "review-class", STUDENTS), 1000):
            rows.append(f"Student {id},{id},{id},s{id},A,")
            for file in submission.folder.iterdir():
                archive.write(file, f"student_{id}_9{id}_{file.name}")
    export.write_text("\n".join(rows), "utf-8")
    cases = [f"--case={game.name}" for game in load_games("python", generated=False)]
    command = [*TWENTYONE, "grade", str(download), "--gradebook", str(export), "--out", str(out)]
    watched([*command, *cases], out.with_suffix(".log"))
    return out


def review(bench: Bench) -> None:
    if not (chromium := shutil.which("chromium")):
        raise BenchmarkError("Chromium is missing. tools/system.sh installs it.")
    times: defaultdict[str, list[float]] = defaultdict(list)

    def timed(what: str, step: Callable[[], object]) -> None:
        started = time.perf_counter()
        step()
        times[what].append(time.perf_counter() - started)

    command = [*TWENTYONE, "review", str(_graded_class(bench.work)), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(line.strip() for line in server.stdout or () if "http:" in line)
            with sync_playwright() as driver:
                browser = driver.chromium.launch(executable_path=chromium, args=["--disable-quic"])
                tab = browser.new_page()
                tab.set_default_timeout(PATIENCE)
                tab.goto(f"{address}history")
                for _ in range(bench.repeats):
                    _one_appeal(tab, address, timed)
        finally:
            server.terminate()
    for what, each in times.items():
        seconds = bench.report.median(f"review: {what}", each)
        must = "about 1 s" if what in SHOWN else ""
        bench.report.figure(f"Review of {STUDENTS}: {what}", f"{seconds:.2f} s", must)


def _one_appeal(
    tab: Page, address: str, timed: Callable[[str, Callable[[], object]], None]
) -> None:
    def click(selector: str, then: str) -> None:
        tab.locator(selector).first.click()
        # Playwright's own wait backs off to half a second, which would be counted.
        deadline = time.monotonic() + PATIENCE / 1000
        while not tab.locator(then).first.is_visible():
            if time.monotonic() > deadline:
                raise BenchmarkError(f"After a click on {selector}, {then} never showed.")
            time.sleep(0.02)

    def files_follow() -> None:
        while tab.request.get(f"{address}status").json()["state"] != "current":
            time.sleep(0.1)

    def undo() -> None:
        click("#said form button", "#said :text('Undo number')")
        files_follow()

    files_follow()
    timed("the report opens", functools.partial(tab.goto, address))
    tab.locator(".cause summary").first.click()
    timed("a student opens", functools.partial(click, ".cause[open] button.link", ".listing"))
    tab.keyboard.press("a")
    tab.fill("#side-adjust-points", "-1")
    tab.fill("#side-adjust-reason", "For the benchmark.")
    timed("a decision shows", functools.partial(click, "#side-adjust button", "#adjustments"))
    timed("the gradebook and the feedback follow", files_follow)
    undo()
    timed("a waiver's preview opens", functools.partial(click, "a[href^=waive]", "#moving"))
    tab.check("#for-class")
    tab.fill("#waive-reason", "For the benchmark.")
    timed("a waiver for the class shows", functools.partial(click, "#waive button", "#decided"))
    undo()
