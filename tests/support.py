"""What several test modules need."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SUBMISSIONS = ROOT / "submissions"
PROGRAMS = ROOT / "tests" / "programs"
REFERENCE = (ROOT / "reference" / "blackjack.py").read_text()
COMMAND = [sys.executable, "-m", "twentyone"]


def twentyone(*arguments, env=None, **options):
    """Run the command as a user would."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, **(env or {})},
        timeout=600,
        **options,
    )


def check_json(*arguments, **options):
    done = twentyone("check", *arguments, "--format", "json", **options)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


def write(folder, files):
    """Write a mapping of relative paths to text or bytes, and return the folder."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def edited(source, *replacements):
    for old, new in replacements:
        assert old in source, old
        source = source.replace(old, new)
    return source


def codes(result):
    return sorted(finding["code"] for finding in result["findings"])
