"""Runs twentyone from a checkout, after setting up whatever is missing.

python3 tools/run.py grade submissions --out graded    any twentyone command
python3 tools/run.py test [pytest's arguments]         the linters and the tests
"""

import compileall
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = Path(os.environ.get("TWENTYONE_VENV", ROOT / ".venv")).resolve()
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")


def must(*command: "str | Path", remedy: str = "") -> None:
    if subprocess.call(command, cwd=ROOT):
        sys.exit(f"This failed: {' '.join(map(str, command))}\n{remedy}".strip())


def install(extras: str) -> None:
    stamp = VENV / f"installed{extras}"
    wanted = bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing into {VENV} ...", file=sys.stderr)
    if not any(SCRIPTS.glob("pip*")):
        remedy = "On Debian or Ubuntu, first run: sudo apt-get install python3-venv"
        must(sys.executable, "-m", "venv", VENV, remedy=remedy)
    must(SCRIPTS / "python", "-m", "pip", "install", "--quiet", "--editable", f".{extras}")
    for folder in ("harness", "reference"):
        compileall.compile_dir(ROOT / folder, quiet=1)
    stamp.write_bytes(wanted)


def test(arguments: "list[str]") -> int:
    if sys.platform == "linux" and os.geteuid() == 0:
        subprocess.call(["bash", ROOT / "tools" / "system.sh"])
    install("[dev]")
    tools = ROOT / ".tools"
    extra = [str(tools / name / "bin") for name in ("actionlint", "python310")]
    os.environ["PATH"] = os.pathsep.join([os.environ["PATH"], *extra])
    if (tools / "python310").exists():
        os.environ.setdefault("TWENTYONE_TEST_PYTHON310", str(tools / "python310/bin/python"))
    must(SCRIPTS / "ruff", "check")
    must(SCRIPTS / "ruff", "format", "--check")
    must(SCRIPTS / "mypy")
    must(SCRIPTS / "lint-imports")
    return subprocess.call(
        [SCRIPTS / "pytest", "-q", "-rsfE", "-n", "auto", "--dist", "worksteal", *arguments],
        cwd=ROOT,
    )


def main() -> int:
    if sys.version_info < (3, 10):  # noqa: UP036  (this file is run by any Python)
        sys.exit("twentyone needs Python 3.10 or later.")
    if sys.argv[1:2] == ["test"]:
        return test(sys.argv[2:])
    install("")
    return subprocess.call([SCRIPTS / "python", "-m", "twentyone", *sys.argv[1:]])


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
