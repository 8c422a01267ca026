"""What compiles at home compiles here, and our own trouble is never a build error."""

import os
import shutil

import pytest

from java_support import java_session, jdk_home
from support import FAULTS, java_main
from twentyone import HarnessError, MachineError, Options, check
from twentyone.run.languages.java import compiler, describe, jdk, kit

UNUSED = [
    *(
        "javafx.scene.*",
        "com.sun.org.apache.xpath.internal.SourceTree",
        "static org.junit.Assert.*",
    ),
    *("org.jetbrains.annotations.NotNull", "sun.security.util.Debug", "jdk.internal.misc.*"),
    *("static javafx.application.Platform.exit", "jdk.nashorn.internal.ir.WhileNode"),
]


def failure_of(source, version=None):
    with java_session(source, version) as session:
        return session.build()


def test_unused_missing_imports_cost_nothing_and_move_no_line():
    heading = "".join(f"import java.util.List;\timport {name}; // NotNull\n" for name in UNUSED)
    with java_session(heading + java_main("boolean exit; args[0] = null;")) as session:
        assert session.build() is None
        assert [note["code"] for note in session.notes] == ["unused-import"] * len(UNUSED)
        assert session.run(()).crash.stack[0].line == len(UNUSED) + 4


@pytest.mark.parametrize(
    ("name", "use"),
    [("javafx.scene.*", "Scene s;"), ("my.Math", "Math.abs(1);"), ("static a.B.c", "c();")],
)
def test_a_missing_import_that_is_used_is_a_build_error(name, use):
    assert "does not exist" in failure_of(f"import {name};\n" + java_main(use)).detail


def test_a_mistake_is_not_hidden_behind_an_unused_import():
    assert failure_of("import javafx.*;\n" + java_main('int n = "";')).place.line == 5


def test_a_main_that_older_java_will_not_start_gets_a_note():
    result = check(FAULTS / "grades" / "main-not-static", Options(case=["sample"]))
    assert result["verdict"] == "pass"
    assert any("before version 25" in note["message"] for note in result["notes"])


@pytest.fixture
def only_jdk_11(monkeypatch):
    monkeypatch.setenv("JAVA_HOME", str(jdk_home(11)))
    monkeypatch.setattr(jdk, "INSTALL_PLACES", ())
    for name in [name for name in os.environ if name.startswith("JAVA_HOME_")]:
        monkeypatch.delenv(name)


NEWER = [
    (14, java_main("switch (1) { case 1 -> {} }")),
    (14, java_main("int n = switch (1) { default: yield 1; };")),
    (15, java_main('String s = """\n a""";')),
    (15, java_main('"%d".formatted(1);')),
    (16, java_main("", "record Card(int value) {}")),
    (16, java_main("if ((Object) args instanceof String s) {}")),
    (16, java_main("List.of(1).stream().toList();")),
    (17, java_main("", "sealed interface A {} final class B implements A {}")),
    (17, java_main("new Random().nextInt(1, 5);")),
    (21, java_main("switch ((Object) 1) { case Integer n -> {} default -> {} }")),
    (21, java_main("new ArrayList<>(List.of(1)).getFirst();")),
    (22, java_main("try { } catch (Exception _) { }")),
    (25, java_main("IO.println(1);")),
    (25, "void main() { }"),
]
MISTAKES = [
    java_main("int n = 1"),
    java_main("System.out.printn(1);"),
    java_main('String s = "case 1 -> record A() {"; s = 1; // IO.println(1);'),
    java_main("new Main().getFirst();"),
    "class Main { } }\npublic static void main(String[] args) { }",
]


@pytest.mark.usefixtures("only_jdk_11")
def test_newer_source_is_left_ungraded_without_a_newer_jdk():
    for version, source in NEWER:
        with pytest.raises(MachineError, match=f"needs Java {version}.*--jdk"):
            failure_of(source)
    result = check(FAULTS / "grades" / "newer-java")
    assert (result["verdict"], result["score"]) == ("error", None)
    assert all(map(failure_of, MISTAKES))


@pytest.mark.usefixtures("only_jdk_11")
def test_a_newer_jdk_is_used_only_for_newer_source(monkeypatch):
    alone = describe(None), list(map(failure_of, MISTAKES))
    monkeypatch.setenv("JAVA_HOME_25_X64", str(jdk_home(25)))
    compiler.stop_compilers()
    assert describe(None) != alone[0]
    assert list(map(failure_of, MISTAKES)) == alone[1]
    assert len(compiler._compilers) == 1

    result = check(FAULTS / "grades" / "newer-java", Options(case=["sample"]))
    assert result["verdict"] == "pass"
    assert "newer-runtime" in [note["code"] for note in result["notes"]]
    assert failure_of(java_main("Character.isEmoji(1);")) is None
    assert failure_of(java_main('switch (1) { case 1 -> {} }\nint n = "";')).place.line == 5
    with pytest.raises(MachineError, match="needs Java 14"):  # The instructor's choice stands.
        failure_of(NEWER[0][1], 11)


def test_a_bad_jdk_is_named(tmp_path):
    with pytest.raises(MachineError, match=f"no JDK at {tmp_path}.*--jdk"):
        describe(tmp_path)


def test_a_compiler_that_is_stopped_fails_nobody(monkeypatch):
    monkeypatch.setattr(compiler.Compiler, "compile", lambda *_: "timeout")
    with pytest.raises(HarnessError, match="compile_seconds"):
        failure_of(java_main(""))


def test_a_damaged_cache_is_noticed_and_rebuilt(tmp_path, monkeypatch):
    sound = kit.kit_folder(jdk.find_jdk())
    copy = tmp_path / sound.name
    shutil.copytree(sound, copy)
    assert kit._is_sound(copy)
    for path in list(copy.iterdir()):
        whole = path.read_bytes()
        for damaged in (whole[:20], whole[:9] + bytes([whole[9] ^ 1]) + whole[10:]):
            path.write_bytes(damaged)
            assert not kit._is_sound(copy)
        path.unlink()
        assert not kit._is_sound(copy)
        shutil.copy(sound / path.name, path)

    monkeypatch.setenv("TWENTYONE_CACHE", str(tmp_path))
    monkeypatch.setattr(kit, "_sound", {})
    assert kit.kit_folder(jdk.find_jdk()) == copy
    (copy / "twentyone.jar").write_bytes(b"PK")  # After this process has verified it.
    result = check(FAULTS / "grades" / "wildcard-imports", Options(case=["sample"], sandbox="none"))
    assert result["verdict"] == "pass"
    assert kit._is_sound(copy)

    assert kit._is_still_sound(copy)
    whole = (copy / "hooks").read_bytes()
    (copy / "hooks").write_bytes(whole[::-1])  # After an earlier process has verified it.
    assert not kit._is_still_sound(copy)
