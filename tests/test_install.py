"""Installed from a git URL, which builds the wheel, it works away from any checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

import twentyone
from support import ROOT, SUBMISSIONS

TRACKED = ("harness", "reference", "cases", "submissions", "pyproject.toml", "README.md")


def test_an_install_from_a_git_url_checks_both_languages_and_ships_no_example(tmp_path):
    repository, target = tmp_path / "repository", tmp_path / "installed"
    repository.mkdir()
    for name in TRACKED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, repository / name)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "test"]):
        subprocess.run(["git", *step], cwd=repository, check=True)
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--target", target, f"git+{repository.as_uri()}"], check=True)
    shutil.rmtree(repository)
    assert not list(target.rglob("expect.yaml"))
    assert {path.name.partition("-")[0] for path in target.iterdir()} == {"twentyone", "bin"}

    def installed(*arguments):
        return subprocess.run(
            [sys.executable, *arguments], cwd=target, capture_output=True, text=True
        )

    used = installed("-c", "import twentyone; print(twentyone.__file__)").stdout
    assert Path(used.strip()).parent == target / "twentyone" != Path(twentyone.__file__).parent
    for example, status in (("python-five-faults", 1), ("java-correct-package-line", 0)):
        assert installed("-m", "twentyone", "check", SUBMISSIONS / example).returncode == status
