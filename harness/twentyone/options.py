"""What the command line and the Python API can choose."""

from collections.abc import Sequence
from os import PathLike
from typing import Literal, NamedTuple

Location = str | PathLike[str]


class Options(NamedTuple):
    """How to check. Each field is the command-line flag of the same name."""

    assignment: Location | None = None
    cases: Sequence[Location] = ()  # files and folders, in place of the assignment's own
    case: Sequence[str] = ()  # only those with these names
    input: str | None = None  # one script, in place of any cases
    draws: int = 0  # with `input`: other random draws
    explore: int | None = None  # generated games; by default none for check, the policy's for grade
    seed: str | None = None
    policy: Location | None = None
    whitespace: Literal["exact", "ignore"] | None = None  # over the policy's
    scoring: Literal["rules", "cases"] | None = None  # over the policy's
    sandbox: Literal["auto", "bubblewrap", "landlock", "user", "none"] = "auto"
    cold: bool = False
    python: Location | None = None  # the interpreter that runs Python submissions
    jdk: Location | None = None  # the home folder of the JDK that runs Java ones

    def runtime(self, language: str) -> Location | None:
        return {"python": self.python, "java": self.jdk}[language]

    @property
    def is_partial(self) -> bool:
        """Whether only some chosen inputs are tried."""
        return self.input is not None or bool(self.case)
