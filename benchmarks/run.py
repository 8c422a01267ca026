"""Times twentyone beside check50 and a plain script, and prints the figures as Markdown.

Exit status: 0 every verdict was right, 1 some were not, 2 bad usage, 3 a tool failed.
"""

import argparse
import contextlib
import functools
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from benchmarks import machine, one_check
from benchmarks.bench import Bench
from benchmarks.report import Report, progress
from benchmarks.review import review
from benchmarks.whole_class import WholeClass
from twentyone import TwentyoneError
from twentyone.cli.arguments import whole_number

PARTS = ("class", "peers", "check", "review", "regrade", "scale", "length")


def _parts(text: str) -> list[str]:
    if not set(text.split(",")) <= set(PARTS):
        raise argparse.ArgumentTypeError(f"choose from {','.join(PARTS)}")
    return [part for part in PARTS if part in text.split(",")]


def _parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = functools.partial(parser.add_argument, metavar="N")
    add("--class-size", type=whole_number(2, 9999), default=600, help="default: 600")
    add("--scale-from", type=whole_number(1, 9999), help="against 10 N; default: the class's size")
    add("--sample", type=whole_number(2, 9999), default=20, help="for the peers; best in fives")
    add("--repeats", type=whole_number(1, 1000), default=5, help="of each single check")
    add("--only", metavar="PARTS", type=_parts, default=PARTS, help=",".join(PARTS))
    add("--keep", metavar="DIR", type=Path, help="leave the work here, and reuse its check50")
    return parser.parse_args()


def _measure(chosen: argparse.Namespace, tools: Path, report: Report) -> None:
    tools.mkdir(parents=True, exist_ok=True)
    work = Path(tempfile.mkdtemp(prefix="run-", dir=tools))
    progress(f"Working in {work}")
    sizes = (chosen.class_size, chosen.scale_from or chosen.class_size, chosen.sample)
    bench = Bench(tools, work, *sizes, chosen.repeats, report)
    whole = WholeClass(bench)
    parts: dict[str, Callable[[], None]] = {
        "class": whole.grade,
        "peers": whole.peers,
        "check": functools.partial(one_check.check, bench),
        "review": functools.partial(review, bench),
        "regrade": whole.regrade,
        "scale": whole.scale,
        "length": functools.partial(one_check.length, bench),
    }
    for part in chosen.only:
        progress(f"Measuring: {part}")
        parts[part]()


def main() -> int:
    chosen = _parse()
    machine.level_environment()
    report = Report([])
    try:
        report.setting += machine.describe()
        with contextlib.ExitStack() as stack:
            tools = chosen.keep or stack.enter_context(tempfile.TemporaryDirectory())
            _measure(chosen, Path(tools).resolve(), report)
    except (machine.BenchmarkError, TwentyoneError, OSError) as error:
        progress(f"The benchmark stopped: {error}")
        return 3
    finally:
        # A late failure should not throw away a long run's earlier figures.
        print(report.markdown())
    return 1 if report.disagreements else 0


if __name__ == "__main__":
    sys.exit(main())
