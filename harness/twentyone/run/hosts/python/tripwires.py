"""Notices a run that may have changed what lies outside Python's objects.

Such state is reached only through the functions of compiled modules, and loading another of those
is itself such a function. Each one that is not listed here is wired. What is listed keeps nothing,
or keeps what the host renews for each run: the files, the working folder, the recursion limit, the
trace function and the context variables.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

WHOLE_MODULES = {
    *("builtins", "io", "_io", "marshal", "math", "cmath", "itertools", "_operator", "_functools"),
    *("_collections", "_bisect", "_heapq", "_statistics", "_decimal", "_contextvars", "_string"),
    *("_sre", "_json", "_struct", "binascii", "unicodedata", "_stat", "_weakref", "_warnings"),
    *("_typing", "_opcode", "_ast", "_sha512", "_sha2", "_suggestions", "_math_integer"),
}
_OS = """getcwd chdir listdir scandir stat lstat fstat access readlink fspath mkdir rmdir remove
    unlink rename replace write isatty get_terminal_size get_blocking getpid urandom cpu_count
    strerror uname _exit _getfullpathname _getfinalpathname _path_normpath _path_splitroot
    _path_splitroot_ex _path_exists _path_lexists _path_isdir _path_isfile _path_islink _isdir"""
_NAMES = {
    "posix": _OS,
    "nt": _OS,
    "sys": """exit exc_info exception excepthook displayhook _getframe _getframemodulename audit
        _current_frames getrecursionlimit setrecursionlimit gettrace settrace getprofile setprofile
        intern getsizeof getdefaultencoding getfilesystemencoding getwindowsversion""",
    "time": "localtime gmtime ctime asctime strftime mktime get_clock_info",
    "gc": "get_objects get_referents collect isenabled",
    "_abc": "_abc_init _abc_instancecheck _abc_subclasscheck get_cache_token",
    "_csv": "reader writer get_dialect",
    "_imp": """acquire_lock release_lock lock_held is_builtin is_frozen is_frozen_package
        find_frozen get_frozen_object extension_suffixes source_hash _fix_co_filename""",
    "_locale": "getencoding _getdefaultlocale localeconv",
    "_thread": "allocate_lock get_ident get_native_id _count",
}
FUNCTIONS = {module: set(names.split()) for module, names in _NAMES.items()}
TRIPPED: list[str] = []
MODULE, BUILT_IN = type(sys), type(len)


def is_listed(module: str, name: str) -> bool:
    if module == "_codecs":
        return "register" not in name
    return module in WHOLE_MODULES or name in FUNCTIONS.get(module, ())


def wired(function: Any) -> Any:
    def tripping(*arguments: Any, **options: Any) -> Any:
        TRIPPED.append(function.__name__)
        del TRIPPED[1:]
        return function(*arguments, **options)

    for detail in ("__name__", "__qualname__", "__module__", "__doc__"):
        setattr(tripping, detail, getattr(function, detail))
    return staticmethod(tripping)  # Like a built-in function, it does not become a method.


def install() -> None:
    """For the modules that are loaded by now, under each name that they give such a function."""
    wires: dict[Any, Any] = {}
    for module in (*sys.modules.values(), getattr(sys, "monitoring", None)):
        if not isinstance(module, MODULE) or module.__name__.partition(".")[0] == __package__:
            continue
        for name, function in list(vars(module).items()):
            home = getattr(function, "__self__", None) if type(function) is BUILT_IN else None
            if isinstance(home, MODULE) and not is_listed(home.__name__, function.__name__):
                vars(module)[name] = wires.setdefault(function, wired(function))
    TRIPPED.clear()
