"""Imports an assignment's rules, which implement twentyone/judging.py."""

import functools
import importlib.util
import sys
import zlib
from pathlib import Path
from types import ModuleType
from typing import Any

from twentyone.errors import InputError
from twentyone.model import Assignment


def rules_member(assignment: Assignment, name: str) -> Any:
    """Such as the Examiner or the Model class. None if the rules lack it, or there are none."""
    return assignment.rules and getattr(load_rules(assignment.rules), name, None)


def load_rules(path: Path) -> ModuleType:
    """One file, or a package. Rules that have been edited are imported anew."""
    files = sorted(path.rglob("*.py")) if path.is_dir() else [path]
    state = [(str(file), file.stat().st_mtime_ns) for file in files]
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
