"""Failures that are not the student's. A student's failure is a verdict, never an exception."""

from os import PathLike


class TwentyoneError(Exception):
    """Something that stops a command, with a message fit to show as it is."""

    exit_status = 3


class InputError(TwentyoneError):
    """Bad usage, or a bad file from the instructor."""

    exit_status = 2

    @classmethod
    def at(
        cls, file: str | PathLike[str], line: int | None, problem: str, remedy: str
    ) -> "InputError":
        place = f"{file}:{line}" if line else f"{file}"
        return cls(f"{place}: {problem}. {remedy}.")


class NoAnswer(InputError):
    """The reference fails on some inputs, or a build for students lacks its answer to them."""


class MachineError(TwentyoneError):
    """The machine lacks something, such as a JDK. Trying again will not help."""


class HarnessError(TwentyoneError):
    """Our own machinery failed. Worth one more try."""
