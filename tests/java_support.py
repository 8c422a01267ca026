"""What the Java tests share."""

import pytest

from support import ROOT, needed
from twentyone.assignment.config import load_assignment
from twentyone.model import Program
from twentyone.run.sandbox import choose_sandbox
from twentyone.run.session import Session

ASSIGNMENT = load_assignment(ROOT / "reference")
each_jdk = pytest.mark.parametrize("version", [None, 11, 25], ids=["usual", "11", "25"])


def jdk_home(version):
    if version is None:
        return None
    home = ROOT / ".tools" / f"jdk{version}" / "lib" / "jvm"
    return needed(f"JDK {version}", home.exists() and home)


def java_session(source, version=None, *, cold=False, data=(), name="Main.java", **limits):
    return Session(
        Program("java", name, {name: source}, data=dict(data)),
        ASSIGNMENT.languages["java"],
        choose_sandbox("auto"),
        ASSIGNMENT.limits._replace(**limits),
        cold,
        jdk_home(version),
    )
