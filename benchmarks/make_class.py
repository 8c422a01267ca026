"""Makes a class of distinct programs: half Java, three in four faulty, the same for each seed."""

import argparse
import json
import random
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from benchmarks.faults import HANG, choose_faults
from benchmarks.programs import LANGUAGES, STYLES, Submission, compose, save
from twentyone.cli.arguments import whole_number

SEED = "benchmark"
# One for each language in every 600, and too late to weigh on a sample taken from the front.
HANGS_AT = (148, 453)


def make_class(folder: Path, size: int, seed: str = SEED) -> list[Submission]:
    """Each run of eight has the class's mix, so the first few make a fair sample."""
    chance = random.Random(seed)
    sources: set[str] = set()
    submissions = []
    for index in range(size):
        language = LANGUAGES[index % 2]
        faults = [] if index // 2 % 4 == 1 else choose_faults(chance)
        if index % 600 in HANGS_AT:
            faults = [HANG]
        while (source := compose(language, chance.choice(STYLES), faults, chance)) in sources:
            pass
        sources.add(source)
        submissions.append(save(Submission(folder / f"s{index:05}", language, faults), source))
    expected = {
        s.folder.name: {"language": s.language, "faults": s.faults, "passes": s.should_pass()}
        for s in submissions
    }
    (folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n", "utf-8")
    return submissions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="DIR", type=Path, help="a new or empty folder")
    parser.add_argument("--size", metavar="N", type=whole_number(1, 99_999), default=600)
    parser.add_argument("--seed", default=SEED)
    chosen = parser.parse_args()
    if chosen.folder.exists() and (chosen.folder.is_file() or any(chosen.folder.iterdir())):
        parser.error(f"{chosen.folder} is not an empty folder")
    made = make_class(chosen.folder, chosen.size, chosen.seed)
    faulty = sum(not submission.should_pass() for submission in made)
    print(f"{len(made)} programs, {faulty} faulty; see {chosen.folder / 'expected.json'}")


if __name__ == "__main__":
    main()
