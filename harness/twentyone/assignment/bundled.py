"""Where the bundled assignment is: inside an installed package, or at the top of a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent


def bundled_assignment() -> Path:
    installed = PACKAGE / "_bundled" / "reference"
    return installed if installed.is_dir() else PACKAGE.parent.parent / "reference"


def bundled_cases() -> Path:
    return bundled_assignment().parent / "cases"


def bundled_rules() -> Path:
    return bundled_assignment() / "rules"
