"""Whether a program's runs may share a JVM.

Bytecode reaches the JDK only through its supertypes and the members in its constant pool, method
references included. Runs share a JVM only if each of those is listed here. What is listed keeps
no state outside the objects that the program made, or keeps state that the host renews for each
run: the streams, the clock, the generators, the interrupt flag and the program's files.
"""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from twentyone.run.languages.java.classfile import (
    CLASS,
    HANDLE,
    INVOKESTATIC,
    INVOKEVIRTUAL,
    STRING,
    ClassFile,
    Member,
    number,
)

WHOLE_CLASSES = re.compile(
    r"""\[.*
    | java/lang/(Object|StringBuilder|StringBuffer|CharSequence|Character|Boolean|Byte|Short
        |Integer|Long|Float|Double|Number|Math|StrictMath|Enum|Record|Iterable|Comparable|Cloneable
        |AutoCloseable|Runnable|Appendable|Readable|Void|Throwable|StackTraceElement
        |runtime/(ObjectMethods|SwitchBootstraps))
    | java/(lang|util|io|text|time|time/format|nio/file)/\w*(Exception|Error)
    | java/util/(Scanner|Arrays|Collections|Objects|Optional\w*|String(Joiner|Tokenizer)|BitSet
        |Comparator|(List)?Iterator|Enumeration|(Abstract|Sequenced)?(Collection|List|Set|Map|Queue)
        |Map\$Entry|AbstractMap\$Simple\w+|(Array|Linked)List|Vector|Stack|(Array)?Deque|PriorityQueue
        |(Hash|LinkedHash|Tree|Enum|Sorted|Navigable)(Map|Set)|Hashtable|Properties|Formatter
        |(Int|Long|Double)SummaryStatistics|(Splittable)?Random|random/RandomGenerator|UUID
        |Date|(Gregorian)?Calendar|Currency|function/\w+|regex/\w+|stream/Collectors?
        |concurrent/(TimeUnit|ThreadLocalRandom|Callable|atomic/Atomic(Integer|Long|Boolean|Reference)))
    | java/time/(format/|temporal/)?\w+ | java/(text|math)/\w+
    | java/nio/charset/(Charset|StandardCharsets)
    | java/io/((Buffered|ByteArray|Data|Filter|Pushback)?(In|Out)putStream|Print(Stream|Writer)
        |(Buffered|String|CharArray|InputStream|OutputStream|LineNumber)?(Reader|Writer)
        |StreamTokenizer|Console|Closeable|Flushable|Serializable)
    """,
    re.VERBOSE,
)
MEMBERS = re.compile(
    r"""java/lang/String\.(?!intern).*
    | java/lang/System\.(in|out|err|set(In|Out|Err)|console|exit|lineSeparator|arraycopy
        |currentTimeMillis|nanoTime|getProperty|getenv|identityHashCode)
    | java/lang/IO\.print(ln)?
    | java/lang/Runtime\.(getRuntime|exit)
    | java/lang/Thread\.(sleep|currentThread|interrupt|interrupted|isInterrupted|getName|onSpinWait)
    | java/lang/Class\.(desiredAssertionStatus|get(Simple)?Name|isInstance|cast|getEnumConstants)
    | java/lang/invoke/(LambdaMetafactory|StringConcatFactory)\..*
    | java/security/SecureRandom\.(<init>|getInstanceStrong|next\w+|ints)
    | java/util/(Locale|TimeZone)\.(?!setDefault).*
    | java/util/stream/(Int|Long|Double)?Stream\..*
    """,
    re.VERBOSE,
)
# Not links, permissions, times or listings, which `Folder.restore` does not put back.
FILES = re.compile(
    r"""java/io/File(Reader|Writer|InputStream|OutputStream)\.(?!getFD|getChannel).*
    | java/io/RandomAccessFile\.(?!getFD|getChannel).*
    | java/io/File\.(<init>|exists|is(File|Directory)|can(Read|Write)|length|createNewFile|mkdirs?
        |delete|renameTo|get(Name|Parent|ParentFile|(Absolute|Canonical)?(Path|File))|toPath
        |toString|separator(Char)?)
    | java/nio/file/(Paths|Standard(Open|Copy)Option)\..*
    | java/nio/file/Path\.(of|resolve(Sibling)?|get(Parent|FileName)|normalize
        |to(File|String|AbsolutePath))
    | java/nio/file/Files\.(exists|notExists|is(RegularFile|Directory|Readable)|size|lines
        |read(AllLines|AllBytes|String)|write(String)?|new(Buffered\w+|(In|Out)putStream)
        |create(File|Directory|Directories)|delete(IfExists)?)
    | java/lang/Class\.(getResourceAsStream|getClassLoader)
    | java/lang/ClassLoader\.get(System)?ResourceAsStream
    """,
    re.VERBOSE,
)
OPEN_BY_NAME = ("java/io/PrintStream", "java/io/PrintWriter", "java/util/Formatter")
DEVICE = re.compile(r"(^|/)(dev|proc)(/|$)")  # /dev/stdin goes past the host's streams.
# One that is caught may have struck while a class of the JDK was being set up.
EXHAUSTION = re.compile(r"java/lang/(StackOverflow|OutOfMemory|VirtualMachine|)Error")
HASHING = re.compile(r"java/util/(\w+/)?(\w*Hash\w+|Set|Map|Collectors)\..*|.*[hH]ash(Code)?")


# The provided generator finds the host by one look-up in these, and a student may paste it.
PROPERTIES = Member("java/lang/System", "getProperties", "()Ljava/util/Properties;")
LOOK_UP = Member("java/util/Properties", "get", "(Ljava/lang/Object;)Ljava/lang/Object;")
LOAD_CONSTANT = (0x12, 0x13)


class Reach(NamedTuple):
    may_share: bool
    uses_files: bool
    may_hash_identities: bool  # whether an object's identity hash could decide an order


def reach(files: Sequence[ClassFile], provided: Collection[str]) -> Reach:
    students = {file.name for file in files}
    own = students | set(provided)
    used = {member for file in files for member in file.members().values()}
    foreign = [member for member in used if member.owner not in own]
    if PROPERTIES in foreign and all(map(_only_looks_up_properties, files)):
        foreign.remove(PROPERTIES)
    uses_files = any(map(_opens_files, foreign))
    may_share = all(map(_is_listed, foreign)) and all(
        _class_may_share(file, own, uses_files) for file in files
    )
    has_objects = any(m.name == "<init>" and m.owner in students for m in used)
    hashes = any(HASHING.fullmatch(f"{m.owner}.{m.name}") for m in foreign)
    return Reach(may_share, uses_files, has_objects and hashes)


def _opens_files(member: Member) -> bool:
    if member.owner in OPEN_BY_NAME:
        return member.name == "<init>" and member.descriptor.startswith("(Ljava/lang/String;")
    return FILES.fullmatch(f"{member.owner}.{member.name}") is not None


def _only_looks_up_properties(file: ClassFile) -> bool:
    members = file.members()
    if any(members[number(entry, 1)] == PROPERTIES for tag, entry in file.pool if tag == HANDLE):
        return False
    for method in file.methods():
        steps = [step[1:] for step in file.instructions(method.code)]
        for at, (opcode, operand) in enumerate(steps):
            if opcode != INVOKESTATIC or members[operand] != PROPERTIES:
                continue
            if steps[at + 1][0] not in LOAD_CONSTANT or steps[at + 2][0] != INVOKEVIRTUAL:
                return False
            if members[steps[at + 2][1]] != LOOK_UP:
                return False
    return True


def _is_listed(member: Member) -> bool:
    if member.name.startswith("parallel"):  # It starts threads.
        return False
    name = f"{member.owner}.{member.name}"
    return bool(
        WHOLE_CLASSES.fullmatch(member.owner) or MEMBERS.fullmatch(name) or FILES.fullmatch(name)
    )


def _class_may_share(file: ClassFile, own: Collection[str], uses_files: bool) -> bool:
    # An inherited member is named by the subclass, so all of a supertype must be harmless.
    supertypes = [name for name in (file.superclass, *file.interfaces) if name not in own]
    if not all(map(WHOLE_CLASSES.fullmatch, supertypes)):
        return False
    if any(method.name == "finalize" for method in file.methods()):
        return False
    if any(member.name == "parallelStream" for member in file.members().values()):
        return False
    if any(map(EXHAUSTION.fullmatch, file.constants(CLASS))):
        return False
    return not uses_files or not any(map(DEVICE.search, file.constants(STRING)))
