"""Naming a JDK and a Python, and the script that installs them, with stand-ins for apt and uv."""

import pytest

from platforms import current_runtimes, program, run
from support import other_python, twentyone, write
from twentyone.scaffold.writing import fill

PACKAGES = "".join(f"echo openjdk-{n}-jdk-headless - JDK\n" for n in (11, 21, 26, 8, 17))


@pytest.fixture
def install(tmp_path):
    def install(languages, **scripts):
        scripts = {
            "sudo": 'shift; "$@"',
            "javac": "echo javac 11.0.20",
            "apt-get": 'echo apt-get "$@"',
            "apt-cache": PACKAGES,
            "dpkg": 'echo /jvm; echo "/jvm/$2/bin/javac"; echo "/jvm/$2/man/javac.1"',
            "uv": "exit 1",
        } | {name.replace("_", "-"): text for name, text in scripts.items()}
        tools = write(tmp_path / "bin", {n: f"#!/bin/sh\n{text}\n" for n, text in scripts.items()})
        for tool in tools.iterdir():
            tool.chmod(0o755)
        for name in ("env", "ln", "mkdir"):
            (tools / name).symlink_to(program(name))
        script = write(tmp_path, {"runtimes.sh": fill("runtimes.sh")}) / "runtimes.sh"
        command = [program("bash"), script, tmp_path / "found", languages, "unused"]
        done = run(command, PATH=tools, JAVA_HOME_25_X64="", RUNNER_TOOL_CACHE="")
        assert done.returncode == 0, done.stderr
        files = filter(lambda path: path.is_file(), (tmp_path / "found").iterdir())
        return {file.name: file.read_text().strip() for file in files}, done.stdout + done.stderr

    return install


def test_the_newest_supported_jdk_is_installed_beside_an_old_one(install):
    found, said = install("java")
    assert found == {"jdk": "/jvm/openjdk-21-jdk-headless"}
    assert said.splitlines()[-1].endswith(" openjdk-21-jdk-headless")


def test_a_current_jdk_is_kept(install):
    assert install("java", javac="echo javac 25.0.1") == ({}, "")


def test_python_goes_into_a_folder_of_its_own(install, tmp_path):
    home = current_runtimes()[1].parent.parent
    found, _ = install("python", uv=f'mkdir -p "$6"; ln -s "{home}" "$6/cpython-3.14.1-linux"')
    assert found == {"python": f"{tmp_path}/found/pythons/cpython-3.14.1-linux/bin/python3.14"}


def test_a_failed_installation_is_a_warning(install):
    found, said = install("python java", apt_get='test "$1" = update')
    assert found == {}
    assert "no current JDK" in said and "no current Python" in said


@pytest.mark.parametrize("flag", ["--python", "--jdk"])
def test_a_runtime_that_is_not_there_stops_the_command(flag, tmp_path):
    write(tmp_path, {"class/one/a.py": "input()"})
    for command in (["check", "class/one"], ["grade", "class", "--out", "out"]):
        done = twentyone(*command, flag, "nowhere", cwd=tmp_path)
        assert (done.returncode, done.stdout) == (2, "")
        assert flag in done.stderr and "nowhere" in done.stderr
    assert not (tmp_path / "out").exists()


def test_doctor_tries_the_runtimes_that_it_is_given(tmp_path):
    done = twentyone("doctor", "--python", other_python("python310"), "--jdk", tmp_path)
    assert "ok      Python 3.10." in done.stdout
    assert f"There is no JDK at {tmp_path}" in done.stdout
