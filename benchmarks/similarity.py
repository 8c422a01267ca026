"""Times the search for copies alone, on classes of generated programs that are never run."""

import argparse
import random
import re
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import cast

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from benchmarks.machine import describe
from benchmarks.mix import PROGRAMS, with_mistakes
from benchmarks.programs import ENTRIES, LANGUAGES, NAMES, STRING_OR_WORD, write_out
from benchmarks.sketches import sketch
from twentyone.assignment.plan import load_plan
from twentyone.cli.arguments import whole_number
from twentyone.course.similarity.copies import Given, compare, given_by
from twentyone.course.similarity.kept import keep_program, kept_program
from twentyone.course.similarity.works import Work
from twentyone.model import Program
from twentyone.options import Options
from twentyone.report.copies import copies_page
from twentyone.result import ClassSummary

COPY_ONE_IN = 25
REWRITTEN = 0.5  # of a varied program's simple statements
SIMPLE = re.compile(r"^(\s+)(?:System\.out|print\(|\w+ \+?= ).*$", re.MULTILINE)
VARIABLES = {name for choices in NAMES.values() for name in choices.split()}


def alike(language: str, chance: random.Random) -> str:
    """As in the benchmark's class, whose programs are all made of the same few parts."""
    sketched, _ = with_mistakes(sketch(language, chance), chance.choice(PROGRAMS), chance)
    return write_out(sketched, language, chance)


def varied(language: str, chance: random.Random) -> str:
    """The same with statements of its own, of which a few are popular and most are rare."""
    source = alike(language, chance)
    names = sorted(VARIABLES.intersection(STRING_OR_WORD.findall(source)))

    def rewrite(line: re.Match[str]) -> str:
        if chance.random() > REWRITTEN:
            return line[0]
        target, other = chance.choices(names, k=2)
        number = int(chance.paretovariate(0.4))
        statement = f"{target} = {other} {chance.choice('+-*')} {number}"
        return line[1] + statement + (";" if language == "java" else "")

    return SIMPLE.sub(rewrite, source)


def measure(size: int, kind: str, given: Given, out: Path) -> str:
    chance = random.Random(size)
    write = {"alike": alike, "varied": varied}[kind]
    programs: list[Program] = []
    planted = []
    for index in range(size):
        if index % COPY_ONE_IN == COPY_ONE_IN - 1:
            original = chance.randrange(index)
            language, entry, sources = programs[original][:3]
            source = STRING_OR_WORD.sub(lambda m: m[0] + "2" * (m[0] in VARIABLES), sources[entry])
            planted.append({str(original), str(index)})
        else:
            language = LANGUAGES[index % 2]
            source = write(language, chance)
        programs.append(Program(language, ENTRIES[language], {ENTRIES[language]: source}))

    started = time.process_time()
    for index, program in enumerate(programs):
        keep_program(out, str(index), program)
    read = time.process_time()
    works = [Work(name, "", partial(kept_program, out, name)) for name in map(str, range(size))]
    similar, copies = compare(works, given)
    summary = cast(ClassSummary, {"assignment": "Benchmark", "similar": similar, "copies": copies})
    page = sum(map(len, copies_page(summary)))
    done = time.process_time()
    groups = [set(group) for group in copies["groups"]]
    found = sum(any(pair <= group for group in groups) for pair in planted)
    return (
        f"| {kind} | {size:,} | {read - started:.1f} s | {done - read:.1f} s "
        f"| {1000 * (done - started) / size:.1f} ms | {found} of {len(planted)} "
        f"| {len(similar):,} | {page / 1e6:.1f} MB |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    size = whole_number(2, 99_999)
    parser.add_argument("--sizes", metavar="N", type=size, nargs="+", default=[600, 2000, 6000])
    parser.add_argument("--kinds", choices=["varied", "alike"], nargs="+", default=["varied"])
    chosen = parser.parse_args()
    given = given_by(load_plan(Options()))
    print(*describe()[:2], "CPU time of one process", sep="; ")
    print("| Kind | Programs | Reading | Comparing | Each | Copies grouped | Pairs | Page |")
    print("|---" * 8 + "|")
    for kind in chosen.kinds:
        for number in chosen.sizes:
            with tempfile.TemporaryDirectory() as out:
                print(measure(number, kind, given, Path(out)), flush=True)


if __name__ == "__main__":
    main()
