"""Finds a JDK."""

import functools
import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from twentyone.errors import MachineError

OLDEST = 11
HOW_TO_INSTALL = (
    f"Install a JDK, version {OLDEST} to 25 (Debian or Ubuntu: sudo apt-get install "
    "default-jdk-headless; macOS: brew install --cask temurin; Windows: winget install "
    "Microsoft.OpenJDK.21), and put javac on PATH or set JAVA_HOME."
)


class Jdk(NamedTuple):
    home: Path
    version: str

    def tool(self, name: str) -> str:
        return str(self.home / "bin" / (f"{name}.exe" if os.name == "nt" else name))

    def readable(self) -> tuple[Path, ...]:
        """Its home, and the places where distributions keep its settings and libraries."""
        paths = [self.home]
        for name in ("lib/jvm.cfg", "conf/security/java.security"):
            target = (self.home / name).resolve()
            if target.parts[1:2] == ("etc",):
                paths.append(Path(*target.parts[:3]))
        if self.home.parts[-2:] == ("lib", "jvm"):
            paths.append(self.home.parent)
        return tuple(paths)


def _ask(javac: str, *flags: str) -> str:
    try:
        done = subprocess.run([javac, *flags, "-version"], capture_output=True, check=False)
    except OSError:
        return ""
    return os.fsdecode(done.stdout + done.stderr)


def _at(home: Path) -> Jdk | None:
    javac, release = Jdk(home, "").tool("javac"), home / "release"
    if not os.path.exists(javac) or not (home / "lib").is_dir():
        return None
    if release.exists():
        found = re.search(r'JAVA_VERSION="([^"]+)"', release.read_text("utf-8", "replace"))
    else:  # Some builds leave that file out. A launcher's folder has no modules either.
        found = (
            re.search(r"javac ([\d.]+)", _ask(javac)) if (home / "lib/modules").is_file() else None
        )
    return Jdk(home.resolve(), found[1]) if found else None


def _behind_launcher(javac: str) -> Jdk | None:
    """macOS, Windows and version managers put a launcher on PATH in place of a link."""
    found = re.search(r"java\.home = ([^\r\n]+)", _ask(javac, "-J-XshowSettings:properties"))
    return _at(Path(found[1])) if found else None


def find_jdk() -> Jdk:
    return _find(os.environ.get("JAVA_HOME"), os.environ.get("PATH"))


@functools.cache
def _find(java_home: str | None, path: str | None) -> Jdk:
    named = _at(Path(java_home)) if java_home else None
    if named and _is_recent(named):
        return named
    javac = shutil.which("javac", path=path)
    found = _at(Path(javac).resolve().parent.parent) or _behind_launcher(javac) if javac else named
    if found is None:
        raise MachineError(f"Java programs need a JDK, and none was found. {HOW_TO_INSTALL}")
    if not _is_recent(found):
        raise MachineError(f"The JDK at {found.home} is version {found.version}. {HOW_TO_INSTALL}")
    return found


def _is_recent(jdk: Jdk) -> bool:
    return int(re.split(r"\D", jdk.version)[0] or 0) >= OLDEST
