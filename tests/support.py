"""What several test modules need."""

import contextlib
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from referencing import Registry, Resource

from twentyone import Options, check
from twentyone.assignment.config import load_assignment
from twentyone.model import Program
from twentyone.run.sandbox import choose_sandbox
from twentyone.run.session import Session

ROOT = Path(__file__).resolve().parent.parent
SUBMISSIONS = ROOT / "submissions"
PROGRAMS = ROOT / "tests" / "programs"
FAULTS = ROOT / "tests" / "faults"
# A correct solution that tests edit. Unlike the reference, it has its texts where it prints them.
REFERENCE = (PROGRAMS / "solution" / "blackjack.py").read_text()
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


def session_for(source, sandbox="auto", *, cold=False, name=None, runtime=None, **limits):
    """An unbuilt session for one file's text, with the assignment's provided files."""
    language = "java" if re.search(r"void\s+main", source) else "python"
    name = name or {"java": "Main.java", "python": "main.py"}[language]
    assignment = load_assignment(ROOT / "reference")
    return Session(
        Program(language, name, {name: source}),
        assignment.languages[language],
        choose_sandbox(sandbox),
        assignment.limits._replace(**limits),
        cold,
        runtime,
    )


@contextlib.contextmanager
def python_session(files, sandbox="auto", *, cold=False, runtime=None, **limits):
    """A built session for these texts, by path. The first is the entry."""
    assignment = load_assignment(ROOT / "reference")
    language, limits = assignment.languages["python"], assignment.limits._replace(**limits)
    provided = [path.name for path in language.provided]
    sources = {n: text for n, text in files.items() if n.endswith(".py") and n not in provided}
    data = {name: text.encode() for name, text in files.items() if name not in sources}
    program = Program("python", next(iter(files)), sources, data=data)
    with Session(program, language, choose_sandbox(sandbox), limits, cold, runtime) as session:
        assert session.build() is None
        yield session


def run_source(source, inputs=(), sandbox="auto", **options):
    with session_for(source, sandbox, **options) as session:
        assert session.build() is None
        return session.run(tuple(map(str, inputs)))


def java_main(body, members=""):
    return (
        "import java.io.*; import java.util.*;\npublic class Main {\n"
        f"public static void main(String[] args) throws Exception {{\n{body}\n}}\n{members}\n}}\n"
    )


def check_edited(folder, *replacements, **options):
    """Check the solution with some of its text replaced."""
    write(folder, {"blackjack.py": edited(REFERENCE, *replacements)})
    return check(folder, Options(**options))


def codes(result):
    return sorted(finding["code"] for finding in result["findings"])


def validate(value, schema):
    schemas = {
        path.name: Resource.from_contents(json.loads(path.read_text()))
        for path in (ROOT / "docs" / "schemas").iterdir()
    }
    registry = Registry().with_resources(schemas.items())
    Draft202012Validator(schemas[f"{schema}.schema.json"].contents, registry=registry).validate(
        value
    )


def other_python(name):
    path = ROOT / ".tools" / name / "bin" / "python"
    return needed(name, path.exists() and path)


def needed(tool, found, installer="tools/system.sh"):
    """CI must have it; elsewhere its tests are skipped."""
    if not found:
        stop = pytest.fail if os.environ.get("TWENTYONE_TEST_EVERYTHING") else pytest.skip
        stop(f"{tool} is missing; {installer} installs it")
    return found
