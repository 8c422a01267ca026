"""The part of the pytest plugin that is loaded only for a submission: a test for each case."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

import twentyone
from twentyone.errors import InputError, TwentyoneError
from twentyone.options import Options
from twentyone.report.text.per_case import case_summary, explain_case, why_no_score
from twentyone.report.text.terminal import format_finding
from twentyone.report.wording import VERDICTS, score_text
from twentyone.result import CaseResult, Result
from twentyone.text import one_line, printable

if TYPE_CHECKING:
    from _pytest.terminal import TerminalReporter

RESULT = pytest.StashKey[Result]()


class Submission(pytest.Collector):
    def collect(self) -> Iterator[pytest.Item]:
        for case in self.config.stash[RESULT]["cases"]:
            yield CaseTest.from_parent(self, name=case["name"], case=case)


class CaseTest(pytest.Item):
    def __init__(self, *, case: CaseResult, **node: Any) -> None:
        super().__init__(**node)
        self.case = case

    def runtest(self) -> None:
        if self.case["verdict"] == "pass":
            return
        if self.case["advisory"]:
            pytest.skip(f"{self.name}: {case_summary(self.case)}")
        pytest.fail(explain_case(self.config.stash[RESULT], self.case), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


def pytest_configure(config: pytest.Config) -> None:
    # Collecting this folder would import the student's test files, outside any sandbox.
    if config.args_source != pytest.Config.ArgsSource.ARGS:
        config.args = []


@pytest.hookimpl(tryfirst=True)  # Before -k chooses among them.
def pytest_collection_modifyitems(session: pytest.Session, items: list[pytest.Item]) -> None:
    session.config.stash[RESULT] = _check(session.config)
    items += session.genitems(Submission.from_parent(session, name="twentyone", nodeid="twentyone"))


def _check(config: pytest.Config) -> Result:
    given = {name: config.getoption(f"twentyone_{name}", None) for name in Options._fields}
    options = Options(**{name: value for name, value in given.items() if value is not None})
    path, entry = config.getoption("twentyone_submission"), config.getoption("twentyone_entry")
    try:
        result = twentyone.check(path, options, entry=entry)
    except InputError as error:
        raise pytest.UsageError(printable(str(error))) from None
    except TwentyoneError as error:
        problem = printable(str(error))
    else:
        if result["verdict"] != "error":
            return result
        problem = why_no_score(result)
    # Failed tests would blame the student.
    pytest.exit(f"Not checked. {problem}", pytest.ExitCode.INTERNAL_ERROR)


def pytest_terminal_summary(terminalreporter: "TerminalReporter", config: pytest.Config) -> None:
    result = config.stash.get(RESULT, None)
    if result is None or config.getoption("collectonly"):
        return
    terminalreporter.section(f"twentyone: {VERDICTS[result['verdict']]}, {score_text(result)}")
    for finding in result["findings"]:
        terminalreporter.line("\n".join(format_finding(finding)) + "\n")
    for note in result["notes"]:
        terminalreporter.line(f"Note: {one_line(note['message'])}")
