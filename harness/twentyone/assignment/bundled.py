"""Where the bundled assignment is: inside an installed package, or at the top of a checkout."""

from pathlib import Path

from twentyone.errors import InputError

PACKAGE = Path(__file__).resolve().parent.parent
# Only the build for students has these, beside its assignment.
STUDENT_MARK, BUILT_IN_POLICY = "student-build.txt", "policy.yaml"


def bundled_assignment() -> Path:
    installed = PACKAGE / "_bundled" / "reference"
    return installed if installed.is_dir() else PACKAGE.parent.parent / "reference"


def bundled_cases() -> Path:
    return bundled_assignment().parent / "cases"


def bundled_rules() -> Path:
    return bundled_assignment() / "rules"


def is_student_build() -> bool:
    return (PACKAGE / "_bundled" / STUDENT_MARK).exists()


def is_built_in(folder: Path) -> bool:
    """Whether this is the assignment of a build for students, whose rules give the answers."""
    return is_student_build() and folder.resolve() == bundled_assignment()


def built_in_policy(folder: Path) -> Path | None:
    path = PACKAGE / "_bundled" / BUILT_IN_POLICY
    return path if is_built_in(folder) and path.exists() else None


def for_instructors(what: str) -> None:
    if is_student_build():
        raise InputError(
            f"{what} is for instructors, and this is the build for students. "
            "Install the full package to use it."
        )
