"""The files and folders that tools leave in an upload."""

from collections.abc import Collection

_DEBRIS = {
    "__macosx",
    "__pycache__",
    "conda-meta",
    "desktop.ini",
    "icon\r",
    "node_modules",
    "site-packages",
    "thumbs.db",
}
_NEVER_WORK = {".git", "__macosx", "__pycache__", "conda-meta"}
_LIBRARIES = {"node_modules", "site-packages"}
_ENVIRONMENT_MARKERS = {"pyvenv.cfg", "conda-meta"}
_ENVIRONMENT_FOLDERS = {"bin", "etc", "include", "lib", "lib64", "scripts", "share"}


def is_debris(name: str) -> bool:
    """Whether a tool, rather than the student, made the file or folder of this name."""
    # ". Name" is how an LMS lists someone who has only one name.
    return (name.startswith(".") and not name.startswith(". ")) or name.lower() in _DEBRIS


def may_hold_work(path: str) -> bool:
    """Whether a student could have saved this skipped file or folder."""
    parts = path.lower().split("/")
    return (
        _NEVER_WORK.isdisjoint(parts)
        and _LIBRARIES.isdisjoint(parts[:-2])
        and not parts[-1].startswith("._")
    )


def environment_folders(parent: str, names: Collection[str]) -> set[str]:
    """Those of a folder's `names` that belong to a virtual environment.

    The environment is not skipped whole, since beginners do save their program in it.
    """
    if parent.lower() != "venv" and _ENVIRONMENT_MARKERS.isdisjoint(names):
        return set()
    return {name for name in names if name.lower() in _ENVIRONMENT_FOLDERS}
