"""Imports an assignment's rules, which implement twentyone/judging.py."""

import functools
import importlib.util
import sys
import zlib
from pathlib import Path
from types import ModuleType
from typing import Any

from twentyone.errors import InputError
from twentyone.judging import Source
from twentyone.model import Assignment


def rules_member(assignment: Assignment, name: str) -> Any:
    """Such as the Examiner or the Model class. None if the rules lack it, or there are none."""
    return assignment.rules and getattr(load_rules(assignment.rules), name, None)


def load_source(rules: Path | None, folder: Path) -> Source | None:
    source: type[Source] | None = getattr(load_rules(rules), "Source", None) if rules else None
    # Rules may have a class of that name for purposes of their own.
    return source(folder) if source and hasattr(source, "is_current") else None


def python_files(rules: Path) -> list[Path]:
    """Without hidden ones: macOS leaves ._a.py, and Emacs a broken link named .#a.py."""
    return sorted(rules.rglob("[!.]*.py")) if rules.is_dir() else [rules]


def load_rules(path: Path) -> ModuleType:
    """One file, or a package. Rules that have been edited are imported anew."""
    state = [(str(file), file.stat().st_mtime_ns) for file in python_files(path)]
    return _import(path, f"twentyone_rules_{zlib.crc32(repr(state).encode()):x}")


@functools.cache
def _import(path: Path, name: str) -> ModuleType:
    spec = importlib.util.spec_from_file_location(
        name, path / "__init__.py" if path.is_dir() else path
    )
    if spec is None or spec.loader is None:
        raise InputError.at(path, None, "the rules are not Python", "Name a .py file or a package")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        line = getattr(error, "lineno", None)
        raise InputError.at(path, line, f"the rules fail with {error!r}", "Mend them") from error
    return module
