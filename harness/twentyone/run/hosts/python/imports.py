"""Importing as usual, but for the course's modules and the library's sources of chance."""

from __future__ import annotations

import _frozen_importlib as core
import _frozen_importlib_external as external
import builtins
import sys

from . import chance, home
from .wire import SCRATCH, replace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType
    from typing import Any

PROVIDED: dict[str, CodeType] = {}  # the course's modules, by name
COMPILED: dict[str, tuple[bytes, CodeType]] = {}  # the student's files, by path
real_import = __import__


def adapt_importlib(importlib: Any) -> None:
    import_module = importlib.import_module

    def under_any_qualifier(name: str, package: str | None = None) -> Any:
        last = name.rpartition(".")[2]
        return import_module(last if last in PROVIDED else name, package)

    importlib.import_module = under_any_qualifier


ADAPTERS: dict[str, Callable[[Any], None]] = {
    "_datetime": chance.adapt_datetime,
    "_socket": home.adapt_socket,
    "importlib": adapt_importlib,
    "pwd": home.adapt_pwd,
    "random": chance.adapt_random,
    "uuid": chance.adapt_uuid,
}


class Loader:
    """Loads a provided module, or else a library one that it then adapts."""

    def __init__(self, usual: Any = None) -> None:
        self.usual = usual

    def create_module(self, spec: Any) -> Any:
        return self.usual.create_module(spec) if self.usual else None

    def exec_module(self, module: Any) -> None:
        name = module.__spec__.name
        if self.usual:
            self.usual.exec_module(module)
            ADAPTERS[name](module)
        else:
            module.__file__ = PROVIDED[name].co_filename
            exec(PROVIDED[name], vars(module))


class Finder:
    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        if name in PROVIDED:
            return core.ModuleSpec(name, Loader())  # type: ignore[arg-type]
        if name not in ADAPTERS:
            return None
        spec: Any = core.BuiltinImporter.find_spec(name) or external.PathFinder.find_spec(name)
        if spec and spec.origin and not spec.origin.startswith(SCRATCH):
            spec.loader = Loader(spec.loader)
        return spec


def holder(name: str, module: Any) -> Any:
    package = type(sys)("provided")
    setattr(package, name, module)
    return package


def import_provided(
    name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
) -> Any:
    """A provided module is ours under any qualifier."""
    parts = name.split(".")
    if parts[-1] in PROVIDED:
        module = real_import(parts[-1])
        for part in [] if fromlist else reversed(parts[1:]):
            module = holder(part, module)
        return module
    if fromlist and len(fromlist) == 1 and fromlist[0] in PROVIDED:
        return holder(fromlist[0], real_import(fromlist[0]))
    return real_import(name, globals, locals, fromlist, level)


def install() -> None:
    loader: Any = external.SourceFileLoader
    source_to_code = loader.source_to_code

    def built_already(self: Any, data: Any, path: Any, *args: Any, **options: Any) -> Any:
        source, code = COMPILED.get(path, (None, None))
        return code if source == data else source_to_code(self, data, path, *args, **options)

    loader.source_to_code = built_already
    sys.meta_path.insert(0, Finder())
    replace(builtins, __import__=import_provided)
    for name in ADAPTERS.keys() & sys.modules.keys():
        ADAPTERS[name](sys.modules[name])
