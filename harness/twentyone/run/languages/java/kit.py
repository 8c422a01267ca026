"""Our Java classes, compiled once for each JDK and cached with their class-data archives."""

import atexit
import contextlib
import hashlib
import os
import struct
import sys
import tempfile
import time
import zlib
from collections.abc import Sequence
from pathlib import Path

from twentyone.cache import cache_folder
from twentyone.errors import HarnessError
from twentyone.run.folders import new_folder, remove_folder
from twentyone.run.host import TOKEN, Command
from twentyone.run.languages.java.classfile import ClassFile, Member
from twentyone.run.languages.java.jdk import Jdk, for_java
from twentyone.run.processes import Answer, run_tool

SOURCES = Path(__file__).parent.parent.parent / "hosts" / "java"
PARTS = ("twentyone.jar", "hooks", "Host.jsa", "Compiler.jsa")
TOOL_SECONDS = 300
FLAGS = (
    *("-XX:+IgnoreUnrecognizedVMOptions", "-Xlog:disable", "-XX:+DisplayVMOutputToStderr"),
    *("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:ActiveProcessorCount=1", "-Xrs"),
    # What the JVMs load is fresh from javac, and the sandbox does not rest on the verifier.
    *("-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"),
    *("-XX:-UsePerfData", "-XX:-UseContainerSupport", "-XX:+DisableAttachMechanism"),
    *("-Duser.language=en", "-Duser.country=US", "-Dfile.encoding=UTF-8", "-Duser.timezone=UTC"),
    *("-Djava.awt.headless=true", "-Dstdout.encoding=UTF-8", "-Dstdin.encoding=UTF-8"),
    "-XX:-DontCompileHugeMethods",  # Else probes could leave a long method to the interpreter.
    *(["-Dline.separator=\n"] if os.name == "nt" else []),  # As where it will be graded.
)


def _flags_for(jdk: Jdk) -> list[str]:
    """Before version 19, each interpreted call touches all of the stack's spare pages.

    Half of those are for the buffer of a socket, which no sandbox allows. Only some processors'
    JVMs accept fewer, and the others would refuse to start.
    """
    may_have_fewer = sys.platform == "linux" and os.uname().machine == "x86_64"
    return [*FLAGS, *["-XX:StackShadowPages=10"] * (may_have_fewer and jdk.major < 19)]


def pack(entries: Sequence[tuple[str, int, bytes]]) -> bytes:
    """Names, unit numbers and contents, as the host and the compiler read them."""
    pieces = [struct.pack(">i", len(entries))]
    for name, unit, data in entries:
        pieces += [pack_text(name), struct.pack(">ii", unit, len(data)), data]
    return b"".join(pieces)


def pack_text(text: str) -> bytes:
    return struct.pack(">H", len(text.encode())) + text.encode()


def java_command(
    jdk: Jdk, main_class: str, flags: Sequence[str], arguments: Sequence[Path]
) -> Command:
    kit = kit_folder(jdk)
    archive = kit / f"{main_class}.jsa"
    sharing = [f"-XX:SharedArchiveFile={for_java(archive)}", "-Xshare:auto"]
    sharing = sharing if archive.exists() else []
    argv = [jdk.tool("java"), *_flags_for(jdk), *sharing, *flags]
    argv += ["-cp", for_java(kit / "twentyone.jar")]
    argv += [f"twentyone.{main_class}", TOKEN, *map(for_java, arguments)]
    return Command(argv, (*jdk.readable(), kit), {}, limit_address_space=False)


def hooks_of(jdk: Jdk) -> list[Member]:
    """The methods that stand in for the JDK's. See hosts/java/Hooks.java."""
    lines = (kit_folder(jdk) / "hooks").read_text("utf-8").splitlines()
    return [Member(*line.split()) for line in lines]


_sound: dict[Jdk, tuple[Path, object]] = {}  # Each kit, and its stamps when it was last verified.


def kit_folder(jdk: Jdk) -> Path:
    if jdk in _sound and _stamps(_sound[jdk][0]) == _sound[jdk][1]:
        return _sound[jdk][0]
    identity = hashlib.sha256(f"{jdk} {os.stat(jdk.tool('java')).st_mtime} {FLAGS}".encode())
    for source in sorted(SOURCES.glob("*.java")):
        identity.update(source.read_bytes())
    kit = cache_folder() / f"java-{identity.hexdigest()[:16]}"
    try:
        if os.name == "nt":
            kit = _as_others_see(kit.parent) / kit.name
        _provide(jdk, kit)
    except (OSError, HarnessError):  # The cache is read-only or full, or its lock is stuck.
        folder = new_folder()
        atexit.register(remove_folder, folder)
        kit = folder / "kit"
        _provide(jdk, kit)
    _sound[jdk] = (kit, _stamps(kit))
    return kit


def _as_others_see(folder: Path) -> Path:
    """The Microsoft Store's Python has its writes to AppData sent elsewhere, and java does not."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "here").touch()
    return (folder / "here").resolve().parent


def _stamps(kit: Path) -> object:
    """Changes when anything in the kit does."""
    try:
        return [
            (status.st_size, status.st_ctime_ns, status.st_mtime_ns)
            for status in map(os.stat, [kit, *sorted(kit.iterdir())])
        ]
    except OSError:
        return None


def _inventory(kit: Path) -> bytes:
    """What `complete` holds. A JVM trusts its archive, and a damaged one can do anything."""
    lines = [f"{kit.name} {kit.stat().st_mode & 0o555:o}"]
    for path in (kit / name for name in PARTS):
        if path.suffix == ".jsa" and not path.exists():
            continue
        checksum = 0
        with path.open("rb", buffering=0) as file:
            while block := file.read(2**18):
                checksum = zlib.crc32(block, checksum)
        lines.append(f"{path.name} {path.stat().st_mode & 0o444:o} {checksum:08x}")
    return "\n".join(lines).encode()


def _is_sound(kit: Path) -> bool:
    try:
        return (kit / "complete").read_bytes() == _inventory(kit)
    except OSError:
        return False


def _is_still_sound(kit: Path) -> bool:
    """Reading a kit is slow, so it is read again only after a change to it, or a restart."""
    booted = round(time.time() - time.monotonic(), -2)
    seal, stamps = Path(f"{kit}.verified"), repr((_stamps(kit), booted)).encode()
    with contextlib.suppress(OSError):
        if seal.read_bytes() == stamps:
            return True
    if not _is_sound(kit):
        return False
    with contextlib.suppress(OSError):
        seal.write_bytes(stamps)
    return True


def _provide(jdk: Jdk, kit: Path) -> None:
    if _is_still_sound(kit):
        return
    kit.mkdir(parents=True, exist_ok=True)
    kit.chmod(0o755)
    from concurrent.futures import ThreadPoolExecutor

    from filelock import FileLock

    lock = FileLock(f"{kit}.lock", timeout=TOOL_SECONDS)
    with lock, tempfile.TemporaryDirectory(dir=kit.parent, ignore_cleanup_errors=True) as work:
        if _is_sound(kit):
            return
        for name in ("complete", *PARTS):  # Not overwritten, since a JVM may be using them.
            (kit / name).unlink(missing_ok=True)
        _build_jar(jdk, kit, Path(work))
        with ThreadPoolExecutor() as pool:
            list(
                pool.map(
                    lambda name: _build_archive(jdk, kit, Path(work), name), ("Host", "Compiler")
                )
            )
        for file in kit.iterdir():
            file.chmod(0o644)
        (kit / "complete").write_bytes(_inventory(kit))
        (kit / "complete").chmod(0o644)


def _run(argv: Sequence[str | Path], work: Path, typed: bytes = b"") -> Answer:
    """Run one of our own tools, untouched by the user's JAVA_TOOL_OPTIONS and the like."""
    environment = {k: v for k, v in os.environ.items() if "JAVA" not in k and k != "CLASSPATH"}
    words = [for_java(word) if isinstance(word, Path) else word for word in argv]
    answer = run_tool(words, TOOL_SECONDS, work, environment, typed)
    if answer is None:
        raise HarnessError(f"{argv[0]} did not finish in {TOOL_SECONDS} s")
    return answer


def _build_jar(jdk: Jdk, kit: Path, work: Path) -> None:
    import zipfile

    options = ["-J-XX:TieredStopAtLevel=1", "-nowarn", "-XDstringConcat=inline"]
    javac = _run([jdk.tool("javac"), *options, "-d", work, *SOURCES.glob("*.java")], work)
    if javac.status:
        said = (javac.output + javac.errors).decode("utf-8", "replace")
        raise HarnessError(f"the Java host does not compile with {jdk.home}: {said}")
    hooks = []
    with zipfile.ZipFile(kit / "twentyone.jar", "w") as archive:
        for path in sorted(work.glob("twentyone/*.class")):
            archive.write(path, f"twentyone/{path.name}")
            file = ClassFile(path.read_bytes())
            methods = [method for method in file.methods() if method.name[0].isupper()]
            hooks += [f"{file.name} {method.name} {method.descriptor}\n" for method in methods]
    (kit / "hooks").write_text("".join(hooks), "utf-8")


def _build_archive(jdk: Jdk, kit: Path, work: Path, name: str) -> None:
    """Rehearse a main class, and archive the classes that it loaded."""
    if name == "Host":
        request = pack_text("twentyone.Rehearsal") + b"\1" + pack([]) + pack([])
    else:
        request = pack([("Rehearsal.java", 0, (SOURCES / "Rehearsal.java").read_bytes())])
    (work / f"{name}.in").write_bytes(request)
    home = work / f"{name}.home"
    home.mkdir()
    java: list[str | Path] = [jdk.tool("java"), *FLAGS, "-cp", kit / "twentyone.jar"]
    classes, archive = work / f"{name}.list", work / f"{name}.jsa"
    arguments: list[str | Path] = ["token", work / f"{name}.in", SOURCES]
    rehearsal = [*java, "-Dtwentyone.depth=0", f"-XX:DumpLoadedClassList={for_java(classes)}"]
    _run([*rehearsal, f"twentyone.{name}", *arguments], home, b"0 1 0 0 0 1 0 0\n")
    files = [f"-XX:SharedClassListFile={for_java(classes)}"]
    files += [f"-XX:SharedArchiveFile={for_java(archive)}"]
    # Without an archive it only starts slower.
    if _run([*java, "-Xshare:dump", *files], work).status == 0 and archive.exists():
        archive.chmod(0o644)  # It is made read-only, and Windows would then not delete it.
        archive.replace(kit / archive.name)
