"""Whether the hashes of texts, which differ from one interpreter to the next, can show in a run."""

from pathlib import PurePosixPath

from twentyone.model import Language, Program
from twentyone.submission.syntax import outline

LIBRARIES_WITHOUT_SETS = {"math", "random", "time"}
# The keys and items of a dict give sets too. The rest reach names that the source does not show.
WAYS_TO_A_HASH = {
    *("set", "frozenset", "hash", "keys", "items"),
    *("eval", "exec", "getattr", "globals", "locals", "vars", "help"),
}
HARMLESS_DUNDERS = {"__name__", "__init__", "__str__", "__repr__"}


def may_show_hashes(program: Program, language: Language) -> bool:
    outlines = [outline(text, "python") for text in program.sources.values()]
    own = {PurePosixPath(name).stem for name in program.sources}
    provided = {path.stem for path in language.provided}
    imports = [name.split(".") for each in outlines for name in each.imports]
    names = {name for each in outlines for name in each.identifiers} - HARMLESS_DUNDERS
    return (
        any(each.writes_sets or each.is_broken for each in outlines)
        or any(name in WAYS_TO_A_HASH or name.startswith("__") for name in names)
        or any(
            parts[0] not in own | LIBRARIES_WITHOUT_SETS and provided.isdisjoint(parts)
            for parts in imports
        )
    )
