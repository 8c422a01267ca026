"""Finds a JDK."""

import contextlib
import functools
import glob
import os
import re
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from twentyone.errors import MachineError
from twentyone.options import Location
from twentyone.run.processes import run_tool

OLDEST = 11
ANSWER_SECONDS = 60
INSTALL_PLACES = (
    *("/usr/lib/jvm/*", "/usr/lib64/jvm/*", "/usr/java/*", "/opt/java/*", "/opt/*jdk*"),
    *("/Library/Java/JavaVirtualMachines/*", "~/Library/Java/JavaVirtualMachines/*"),
    *("/opt/homebrew/opt/openjdk*/libexec/*", "/usr/local/opt/openjdk*/libexec/*"),
    *("~/.sdkman/candidates/java/*", "$SDKMAN_DIR/candidates/java/*", "~/.jdks/*"),
    *("~/.asdf/installs/java/*", "~/.local/share/mise/installs/java/*"),
    *("$ProgramFiles/*/*jdk*", "$ProgramFiles/Zulu/*", "$LOCALAPPDATA/Programs/*/*jdk*"),
)
HOW_TO_INSTALL = (
    f"Install a JDK, version {OLDEST} to 25 (Debian or Ubuntu: sudo apt-get install "
    "default-jdk-headless; macOS: brew install --cask temurin; Windows: winget install "
    "Microsoft.OpenJDK.21), and put javac on PATH or set JAVA_HOME."
)


# Each version has its own name for it. Otherwise it answers in the local code page.
IN_UTF_8 = [f"-J-D{name}.encoding=UTF-8" for name in ("file", "sun.stderr", "stderr")]


def for_java(path: Path) -> str:
    """On Windows, java reads its command line in the local code page, which lacks most letters."""
    if sys.platform == "win32" and not str(path).isascii():
        from twentyone.run.windows import in_code_page

        # An ASCII name is kept, since its short form would cut ".java" to ".JAV".
        if (path.exists() and not path.name.isascii()) or path == path.parent:
            return in_code_page(str(path))
        return os.path.join(for_java(path.parent), path.name)
    return str(path)


class Jdk(NamedTuple):
    home: Path
    version: str

    @property
    def major(self) -> int:
        return int(re.split(r"\D", self.version)[0] or 0)

    def tool(self, name: str) -> str:
        return for_java(self.home / "bin" / (f"{name}.exe" if os.name == "nt" else name))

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
        answer = run_tool([javac, *IN_UTF_8, *flags, "-version"], ANSWER_SECONDS)
    except OSError:
        return ""
    if answer is None:
        raise MachineError(
            f"{javac} did not answer in {ANSWER_SECONDS} s. Choose another JDK with --jdk."
        )
    return (answer.output + answer.errors).decode("utf-8", "surrogateescape")


def _at(home: Path) -> Jdk | None:
    if os.path.isdir(home / "Contents" / "Home"):  # A macOS bundle.
        home = home / "Contents" / "Home"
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


def find_jdk(chosen: Location | None = None) -> Jdk:
    if chosen:
        return _chosen(Path(chosen).absolute())
    return _find(os.environ.get("JAVA_HOME"), os.environ.get("PATH"))


@functools.cache
def _chosen(folder: Path) -> Jdk:
    jdk = _at(folder)
    if jdk is None:
        raise MachineError(
            f"There is no JDK at {folder}. Give --jdk the folder that has bin/javac and lib in it."
        )
    if jdk.major < OLDEST:
        raise MachineError(
            f"The JDK at {folder} is version {jdk.version}. Give --jdk one of {OLDEST} or later."
        )
    return jdk


@functools.cache
def _find(java_home: str | None, path: str | None) -> Jdk:
    named = _at(Path(java_home)) if java_home else None
    if named and named.major >= OLDEST:
        return named
    javac = shutil.which("javac", path=path)
    found = _at(Path(javac).resolve().parent.parent) or _behind_launcher(javac) if javac else named
    if found is None:
        raise MachineError(f"Java programs need a JDK, and none was found. {HOW_TO_INSTALL}")
    if found.major < OLDEST:
        raise MachineError(f"The JDK at {found.home} is version {found.version}. {HOW_TO_INSTALL}")
    return found


def newer_jdk(than: Jdk) -> Jdk | None:
    """The newest one that is installed, if it is of a later version."""
    named = [home for name, home in os.environ.items() if name.startswith("JAVA_HOME_")]
    newest = _newest(INSTALL_PLACES, tuple(sorted(named)))
    return newest if newest and newest.major > than.major else None


@functools.cache
def _newest(places: tuple[str, ...], named: tuple[str, ...]) -> Jdk | None:
    homes = list(named)
    for place in places:
        homes += sorted(glob.glob(os.path.expandvars(os.path.expanduser(place))))
    found = []
    for home in homes:
        with contextlib.suppress(OSError, MachineError):  # A broken one is as good as none.
            found.append(_at(Path(home)))
    return max(filter(None, found), key=lambda jdk: jdk.major, default=None)
