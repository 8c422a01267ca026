"""A crash or a broken limit, in words."""

from twentyone.judging import Examination, Fault
from twentyone.model import Crash, Limits, Run
from twentyone.play.cases import describe_ending
from twentyone.text import clip, quote

STOPPERS = ("crash", "hang", "output-limit", "memory-limit")  # the codes of wrong endings
HINTS = {
    ("ZeroDivisionError", "ArithmeticException"): "It divides by zero.",
    ("NameError", "UnboundLocalError"): "It uses a name before giving it a value, or misspells it.",
    ("TypeError",): "It mixes values of different types, such as text and a number.",
    ("IndexError", "ArrayIndexOutOfBoundsException", "IndexOutOfBoundsException"): (
        "It looks past the end of a list."
    ),
    ("KeyError",): "It looks up a key that the dictionary does not have.",
    ("NullPointerException",): "It uses a variable that holds null.",
    ("RecursionError", "StackOverflowError"): "A function keeps calling itself.",
    ("ModuleNotFoundError",): "Only the standard library and your own files can be imported.",
    ("NoSuchElementException", "IllegalStateException"): (
        "This happens when a Scanner on System.in is closed and then read from."
    ),
    ("HeadlessException", "TclError"): "The program must use the console, not a window.",
}


def usual_hint(crash: Crash) -> str:
    return next((hint for kinds, hint in HINTS.items() if crash.kind in kinds), "")


def traceback_text(crash: Crash, sources: dict[str, list[str]]) -> str:
    """The student's own frames, innermost first, with a recursion folded."""
    lines = []
    for place in dict.fromkeys(crash.stack):
        text = sources[place.file][place.line - 1 : place.line]
        lines.append(f"at {place.file}:{place.line}  {clip(''.join(text).strip(), 120)}")
    return "\n".join(lines)


def ending_fault(run: Run, examination: Examination, limits: Limits) -> Fault | None:
    if run.ending in ("exit", "waiting") or examination.ending_excused:
        return None
    when = f"After you type {quote(run.typed[-1])}" if run.typed else "Before any input"
    message = f"{when}, the program {describe_ending(run, limits).rstrip('.')}."
    place = run.crash.stack[0] if run.crash and run.crash.stack else None
    key: str = run.ending
    if run.ending == "crash" and run.crash:
        kind = run.crash.kind
        message = f"{message} {examination.ending_hint or usual_hint(run.crash)}".rstrip()
        overflow = kind in ("RecursionError", "StackOverflowError")  # It strikes anywhere.
        key = f"crash:{kind}:{'' if overflow else place}"
        families: tuple[tuple[str, int], ...] = ((f"crash:{kind}:{run.crash.message}", 2),)
        if kind in ("ZeroDivisionError", "NullPointerException") or not run.crash.message:
            families = ()
    else:
        message += " Look for a loop that never ends."
        families = ()
    return Fault(
        {"timeout": "hang"}.get(run.ending, run.ending),
        examination.last_rule,
        message,
        len(run.turns) - 1,
        # A flood is cut at an arbitrary point, so blame its last whole line.
        run.output.rstrip().rfind("\n") - 1 if run.ending == "output-limit" else None,
        place,
        key,
        families + examination.ending_families,
        examination.ending_explained_by,
    )
