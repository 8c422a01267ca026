"""Rewrites reference/fingerprints.json. Run it after changing the reference or an example."""

import base64
import json
from pathlib import Path

from twentyone.assignment.plan import load_plan
from twentyone.flags.fingerprints import FILE_NAME, HASH_BYTES
from twentyone.flags.likeness import FEWEST_SHARED, fingerprint
from twentyone.model import Program
from twentyone.options import Options
from twentyone.play.choice import program_in
from twentyone.run.sandbox import choose_sandbox
from twentyone.submission.uploads import read_upload

ROOT = Path(__file__).resolve().parent.parent
TESTS_SOLUTION = ROOT / "tests" / "programs" / "solution" / "blackjack.py"


def published_programs() -> dict[str, Program]:
    """The reference, the tests' solution and each example, by its path in the repository."""
    plan = load_plan(Options(assignment=ROOT / "reference"))
    assignment = plan.assignment
    examples = sorted(path for path in (ROOT / "submissions").iterdir() if path.is_dir())
    programs = {}
    for path in [assignment.reference, TESTS_SOLUTION, *examples]:
        upload = read_upload(path, assignment.limits, plan.provided_names())
        program = program_in(upload, None, plan, choose_sandbox("auto"))
        if isinstance(program, Program):
            programs[path.relative_to(ROOT).as_posix()] = program
    return programs


def current_fingerprints() -> dict[str, frozenset[int]]:
    """Without the programs that are too short ever to match."""
    return {
        name: hashes
        for name, program in published_programs().items()
        if len(hashes := fingerprint(program.sources, program.language)) >= FEWEST_SHARED
    }


def main() -> None:
    packed = {
        name: base64.b64encode(
            b"".join(value.to_bytes(HASH_BYTES, "big") for value in sorted(hashes))
        ).decode()
        for name, hashes in current_fingerprints().items()
    }
    path = ROOT / "reference" / FILE_NAME
    path.write_text(json.dumps(packed, indent=1) + "\n", "utf-8")
    print(f"Wrote {len(packed)} fingerprints to {path}")


if __name__ == "__main__":
    main()
