"""Our Java classes, compiled once for each JDK and cached with their class-data archives."""

import atexit
import functools
import hashlib
import os
import struct
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from twentyone.errors import HarnessError
from twentyone.run.folders import new_folder, remove_folder
from twentyone.run.languages.java.jdk import Jdk

SOURCES = Path(__file__).parent.parent.parent / "hosts" / "java"
FLAGS = (
    *("-XX:+IgnoreUnrecognizedVMOptions", "-Xlog:disable", "-XX:+DisplayVMOutputToStderr"),
    *("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:ActiveProcessorCount=1", "-Xrs"),
    # What the JVMs load is fresh from javac, and the sandbox does not rest on the verifier.
    *("-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"),
    *("-XX:-UsePerfData", "-XX:-UseContainerSupport", "-XX:+DisableAttachMechanism"),
    *("-Duser.language=en", "-Duser.country=US", "-Dfile.encoding=UTF-8", "-Duser.timezone=UTC"),
    "-Djava.awt.headless=true",
    "-XX:-DontCompileHugeMethods",  # Else probes could leave a long method to the interpreter.
)


def pack(entries: Sequence[tuple[str, int, bytes]]) -> bytes:
    """Names, unit numbers and contents, as the host and the compiler read them."""
    pieces = [struct.pack(">i", len(entries))]
    for name, unit, data in entries:
        pieces += [pack_text(name), struct.pack(">ii", unit, len(data)), data]
    return b"".join(pieces)


def pack_text(text: str) -> bytes:
    return struct.pack(">H", len(text.encode())) + text.encode()


def java_command(jdk: Jdk, main_class: str) -> list[str]:
    kit = kit_folder(jdk)
    archive = kit / f"{main_class}.jsa"
    sharing = [f"-XX:SharedArchiveFile={archive}", "-Xshare:auto"] if archive.exists() else []
    return [jdk.tool("java"), *FLAGS, *sharing, "-cp", str(kit / "twentyone.jar")]


def cache_folder() -> Path:
    if chosen := os.environ.get("TWENTYONE_CACHE"):
        return Path(chosen).resolve()
    import platformdirs

    # Root's programs run as another user, who cannot enter root's home.
    if os.name == "posix" and os.geteuid() == 0 and "XDG_CACHE_HOME" not in os.environ:
        return platformdirs.site_cache_path("twentyone").resolve()
    return platformdirs.user_cache_path("twentyone").resolve()


@functools.cache
def kit_folder(jdk: Jdk) -> Path:
    identity = hashlib.sha256(f"{jdk} {os.stat(jdk.tool('java')).st_mtime} {FLAGS}".encode())
    for source in sorted(SOURCES.glob("*.java")):
        identity.update(source.read_bytes())
    try:
        return _cached(jdk, cache_folder() / f"java-{identity.hexdigest()[:16]}")
    except OSError:  # The cache is read-only or full.
        folder = new_folder()
        atexit.register(remove_folder, folder)
        return _cached(jdk, folder / "kit")


def _cached(jdk: Jdk, kit: Path) -> Path:
    jar = kit / "twentyone.jar"
    if (kit / "complete").exists() and jar.exists():
        return kit
    kit.mkdir(parents=True, exist_ok=True)
    kit.chmod(0o755)
    from filelock import FileLock

    with FileLock(f"{kit}.lock"), tempfile.TemporaryDirectory(dir=kit.parent) as work:
        if not ((kit / "complete").exists() and jar.exists()):
            _build(jdk, kit, Path(work))
            for file in kit.iterdir():
                file.chmod(0o644)
            (kit / "complete").touch()
    return kit


def _start(argv: Sequence[str | Path], typed: bytes = b"") -> "subprocess.Popen[bytes]":
    """Run one of our own tools, untouched by the user's JAVA_TOOL_OPTIONS and the like."""
    environment = {k: v for k, v in os.environ.items() if "JAVA" not in k and k != "CLASSPATH"}
    with tempfile.TemporaryFile() as keys:
        keys.write(typed)
        keys.seek(0)
        return subprocess.Popen(
            argv, stdin=keys, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env=environment
        )


def _build(jdk: Jdk, kit: Path, work: Path) -> None:
    import zipfile

    jar = kit / "twentyone.jar"
    options = ["-J-XX:TieredStopAtLevel=1", "-nowarn", "-XDstringConcat=inline", "-d", str(work)]
    javac = _start([jdk.tool("javac"), *options, *SOURCES.glob("*.java")])
    said = javac.communicate()[0].decode("utf-8", "replace")
    if javac.returncode:
        raise HarnessError(f"the Java host does not compile with {jdk.home}: {said}")
    with zipfile.ZipFile(jar, "w") as archive:
        for file in sorted(work.glob("twentyone/*.class")):
            archive.write(file, f"twentyone/{file.name}")
    rehearsal, helper = (
        (SOURCES / f"{name}.java").read_bytes() for name in ("Rehearsal", "QuickScanner")
    )
    (work / "Compiler.in").write_bytes(
        pack([("Rehearsal.java", 0, rehearsal), ("QuickScanner.java", 1, helper)])
    )
    (work / "Host.in").write_bytes(pack_text("twentyone.Rehearsal") + pack([]) * 2)
    java: list[str | Path] = [jdk.tool("java"), *FLAGS, "-cp", jar]
    runs = {
        name: _start(
            [
                *(*java, f"-XX:DumpLoadedClassList={work / name}.list"),
                *(f"twentyone.{name}", "token", work / f"{name}.in"),
            ],
            b"0 1 0 0 0 1 0\n",
        )
        for name in ("Host", "Compiler")
    }
    dumps = {}
    for name, run in runs.items():
        run.communicate()
        files = [
            f"-XX:SharedClassListFile={work / name}.list",
            f"-XX:SharedArchiveFile={work / name}",
        ]
        dumps[name] = _start([*java, "-Xshare:dump", *files])
    for name, dump in dumps.items():
        dump.communicate()
        if dump.returncode == 0 and (work / name).exists():  # Without one it only starts slower.
            (work / name).replace(kit / f"{name}.jsa")
