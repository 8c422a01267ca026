"""`pytest --submission PATH`. Every pytest run loads this file, so it only adds options."""

from collections.abc import Generator
from itertools import pairwise

import pytest

OPTIONS = {
    "submission": ("PATH", "check this file, folder or zip; --submission is short for it"),
    "entry": ("FILE", "the file that starts the program"),
    "policy": ("FILE", "the instructor's policy"),
    "assignment": ("DIR", "another assignment's folder"),
    "seed": ("SEED", "add the hidden games that this seed generates"),
    "python": ("PATH", "the interpreter for Python programs"),
    "jdk": ("DIR", "the JDK for Java programs"),
}
CHOICES = {
    "whitespace": ("exact", "ignore"),
    "sandbox": ("auto", "bubblewrap", "landlock", "user", "none"),
}


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("twentyone", "checking a submission with twentyone").addoption
    for name, (metavar, meaning) in OPTIONS.items():
        add(f"--twentyone-{name}", metavar=metavar, help=meaning)
    add("--twentyone-cases", metavar="PATH", action="append", help="other cases; may be repeated")
    for name, choices in CHOICES.items():
        add(f"--twentyone-{name}", choices=choices, help="as for twentyone check")


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(
    early_config: pytest.Config, parser: pytest.Parser, args: list[str]
) -> Generator[None, object, object]:
    """Claim --submission last, and only if no other plugin or conftest.py has."""
    if not _has_submission(args):
        return (yield)
    # Its value looks like a folder of tests so far, and pytest would run a conftest.py in it.
    paths = early_config.known_args_namespace.file_or_dir
    for flag, value in pairwise(args):
        if flag == "--submission" and value in paths:
            paths.remove(value)
    outcome = yield
    if _has_submission(parser.parse_known_and_unknown_args(args)[1]):
        parser.getgroup("twentyone").addoption(
            "--submission", dest="twentyone_submission", metavar="PATH", help="the same, for short"
        )
    return outcome


def _has_submission(arguments: list[str]) -> bool:
    return any(str(argument).partition("=")[0] == "--submission" for argument in arguments)


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("twentyone_submission") is not None:
        config.pluginmanager.import_plugin("twentyone.pytest_cases")
