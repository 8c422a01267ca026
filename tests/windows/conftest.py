"""Windows' own Python and JDK under Wine, as tools/wine.sh installs them."""

import os
import shutil
import subprocess
from pathlib import PureWindowsPath

import pytest

from platforms import wheel  # noqa: F401
from support import ROOT, needed

RUNTIMES = ROOT / ".tools" / "windows"
USER = "José Đặng"  # Its last letters are in no Western code page.


def on_drive(path):
    return str(PureWindowsPath("Z:", path))


class Windows:
    def __init__(self, prefix):
        self.home = prefix / "drive_c" / "users" / USER
        self.variables = {
            "PATH": os.environ["PATH"],
            "HOME": str(prefix.parent),
            "USER": USER,
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree=;mshtml=",
            "WINEPATH": f"{on_drive(RUNTIMES)};{on_drive(RUNTIMES / 'Library/bin')}",
            "JAVA_HOME": on_drive(RUNTIMES / "Library/lib/jvm"),
        }

    def run(self, *command, cwd=None):
        return subprocess.run(
            ["wine", *map(str, command)],
            cwd=cwd,
            env=self.variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="backslashreplace",
            timeout=900,
        )

    def must(self, *command, cwd=None):
        done = self.run(*command, cwd=cwd)
        assert done.returncode == 0, done.stdout + done.stderr

    def install(self, package, name):
        """In a virtual environment, as an IDE would. Returns the command that it gives."""
        folder = self.home / name
        venv = ["-m", "venv", "--system-site-packages", "--without-pip", name]
        self.must(RUNTIMES / "python.exe", *venv, cwd=self.home)
        pip = ["-m", "pip", "install", "--no-index", "--no-compile", on_drive(package)]
        self.must(folder / "Scripts/python.exe", *pip)
        return folder / "Scripts/twentyone.exe"


@pytest.fixture(scope="session")
def windows(tmp_path_factory):
    needed("Wine", shutil.which("wine") and (RUNTIMES / "installed").exists(), "tools/wine.sh")
    prefix = tmp_path_factory.mktemp("wine") / "prefix"
    prefix.mkdir()
    system = Windows(prefix)

    def call(*command):
        # Wine's services live on, and would hold a pipe open.
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(command, env=system.variables, timeout=600, check=True, **quiet)

    call("wineserver", "--persistent=600")
    try:
        call("wine", "wineboot", "--init")
        yield system
    finally:
        call("wineserver", "--kill")
        shutil.rmtree(prefix, ignore_errors=True)


@pytest.fixture(scope="session")
def command(windows, wheel):  # noqa: F811
    return windows.install(wheel, "twentyone")
