"""Makes a class of distinct programs with the mistakes of real work, the same for each seed."""

import argparse
import json
import random
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from benchmarks.faults import EDITS, HANG
from benchmarks.mix import LANGUAGES_IN_TURN, PROGRAMS, with_mistakes
from benchmarks.programs import Submission, save, write_out
from benchmarks.sketches import sketch
from twentyone.cli.arguments import whole_number

SEED = "benchmark"
# A prime, so that both languages hang. The first is too late to weigh on a peer's sample.
ONE_HANG_IN = 101


def make_class(folder: Path, size: int, seed: str = SEED) -> list[Submission]:
    """Each run of 101 has the whole mix, and each run of five the languages' shares."""
    chance = random.Random(seed)
    dealt: list[str] = []
    submissions = []
    for index in range(size):
        language = LANGUAGES_IN_TURN[index % len(LANGUAGES_IN_TURN)]
        dealt = dealt or chance.sample(PROGRAMS, len(PROGRAMS))
        sketched, faults = with_mistakes(sketch(language, chance), dealt.pop(), chance)
        if index % ONE_HANG_IN == ONE_HANG_IN // 2 and EDITS[HANG](sketched) != sketched:
            sketched, faults = EDITS[HANG](sketched), [*faults, HANG]
        source = write_out(sketched, language, chance)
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
