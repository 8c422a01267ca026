"""Points a compiled class at the host's hooks, and judges whether it may share a JVM."""

import re
from collections.abc import Sequence

from twentyone.run.languages.java.classfile import UTF8, ClassFile, Member

HOOKS = "twentyone/Hooks"
INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, NEW = 0xB6, 0xB7, 0xB8, 0xBB
CONSOLE = f"{HOOKS}$Console"

REDIRECTED = {
    Member("java/lang/System", "exit", "(I)V"),
    Member("java/lang/System", "console", f"()L{CONSOLE};"),
    Member("java/lang/Thread", "sleep", "(J)V"),
    Member("java/lang/Math", "random", "()D"),
    Member("java/util/concurrent/TimeUnit", "sleep", "(J)V"),
    Member("java/util/concurrent/ThreadLocalRandom", "nextInt", "(I)I"),
    Member("java/util/concurrent/ThreadLocalRandom", "nextInt", "(II)I"),
}
SCANNER = "java/util/Scanner"
QUICK_SCANNER_HAS = {
    ("<init>", "(Ljava/io/InputStream;)V"),
    *(("nextInt", "()I"), ("hasNextInt", "()Z"), ("close", "()V")),
    *(("next", "()Ljava/lang/String;"), ("nextLine", "()Ljava/lang/String;")),
}
SUBCLASSED = {
    "java/util/Random": f"{HOOKS}$RecordedRandom",
    "java/io/FileInputStream": f"{HOOKS}$KeyboardFile",
}

# Members that leave nothing behind in the JVM. A class that uses any other runs in a new one.
STATELESS = re.compile(
    r"""\[.*
    | java/lang/(Object|String\w*|CharSequence|Character|Boolean|Byte|Short|Integer|Long|Float
        |Exception|Error|Double|Number|Math|StrictMath|Enum|Record|Iterable|Comparable|AutoCloseable|Throwable
        |Runnable|Appendable|Readable|Void
        |\w+Exception|\w+Error|invoke/(LambdaMetafactory|StringConcatFactory)|runtime/\w+)\.(?!wait).*
    | java/lang/System\.(in|out|err|exit|lineSeparator|arraycopy|currentTimeMillis|nanoTime)
    | java/lang/Thread\.sleep | java/lang/Class\.desiredAssertionStatus
    | java/util/(?!Timer|ServiceLoader|Formatter)[\w$]+\.(?!setDefault|parallel).*
    | java/util/(regex|function|stream)/\w+\.(?!parallel).*
    | java/util/concurrent/(TimeUnit|ThreadLocalRandom)\..*
    | java/(text|math|nio/charset)/\w+\..*
    | java/io/(Buffered\w+|InputStream\w*|OutputStream\w*|DataInputStream)\..*
    | java/io/(Reader|Writer|\w+Exception)\..*
    | java/io/Print(Stream|Writer)\.(?!<init>).*
    """,
    re.VERBOSE,
)


def is_stateless(file: ClassFile, own_classes: set[str]) -> bool:
    if any(method.name == "finalize" for method in file.methods()):
        return False
    return all(
        member.owner in own_classes
        or STATELESS.fullmatch(f"{member.owner}.{member.name}")
        or (member.owner.startswith("java/io/Print") and member.descriptor.startswith("(Ljava/io/"))
        for member in file.members().values()
    )


def _rename(file: ClassFile, old: str, new: str) -> None:
    for index, (tag, entry) in enumerate(file.pool):
        if tag == UTF8 and old.encode() in entry:
            file.pool[index] = (tag, entry.replace(old.encode(), new.encode()))


def quicken_scanner(files: Sequence[ClassFile]) -> None:
    """Swap in QuickScanner, if it has all that the program asks of Scanner."""
    used = {member for file in files for member in file.members().values()}
    if {member[1:] for member in used if member.owner == SCANNER} <= QUICK_SCANNER_HAS:
        for file in files:
            _rename(file, SCANNER, "twentyone/QuickScanner")


def redirect(file: ClassFile) -> None:
    _rename(file, "java/io/Console", CONSOLE)
    subclassed = {old: new for old, new in SUBCLASSED.items() if old != file.superclass}
    wanted = {
        index: member
        for index, member in file.members().items()
        if member in REDIRECTED or (member.owner in subclassed and member.name == "<init>")
    }
    for method in file.methods() if wanted else ():
        for at, opcode, operand in file.instructions(method.code):
            if opcode == NEW and file.class_name(operand) in subclassed:
                file.body[at + 1 : at + 3] = file.add_class(subclassed[file.class_name(operand)])
            elif opcode in (INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC) and operand in wanted:
                owner, name, descriptor = wanted[operand]
                if opcode == INVOKEVIRTUAL:
                    opcode, descriptor = INVOKESTATIC, f"(L{owner};{descriptor[1:]}"
                target = Member(subclassed.get(owner, HOOKS), name, descriptor)
                file.body[at : at + 3] = bytes([opcode]) + file.add_method(target)
