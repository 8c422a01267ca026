"""The files on a program's own path, found by its language's rules."""

import re
import sys
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from pathlib import PurePosixPath

from twentyone.submission.paths import distance
from twentyone.submission.source_files import Source

MAX_SEARCHED_FOR_A_CLASS = 100

# Python has these before it looks at any folder, so no file can stand in for them.
_BUILT_IN = {*sys.builtin_module_names, "abc", "codecs", "encodings", "io", "os", "site", "stat"}
_IMPORT_BY_NAME = ("import_module", "__import__")
# Of the JDK's classes, those that a student might also write for another lab.
_IN_THE_JDK = {
    *("ArrayDeque", "ArrayList", "Arrays", "BigDecimal", "BigInteger", "Boolean", "Calendar"),
    *("Character", "Collection", "Collections", "Comparable", "Comparator", "Console", "Currency"),
    *("Date", "DecimalFormat", "Deque", "Double", "Error", "Exception", "File", "Float", "Format"),
    *("Formatter", "HashMap", "HashSet", "IO", "InputMismatchException", "Integer", "Iterable"),
    *("Iterator", "LinkedList", "List", "Locale", "Long", "Map", "Math", "Number", "NumberFormat"),
    *("Object", "Objects", "Optional", "Override", "Path", "PriorityQueue", "Queue", "Random"),
    *("Reader", "Runnable", "Scanner", "Set", "Stack", "String", "StringBuilder", "System"),
    *("Thread", "Timer", "TreeMap", "TreeSet", "Vector", "Writer"),
}


class Finder:
    def __init__(self, files: Iterable[Source], provided: Collection[str], most: int) -> None:
        """`provided` are the stems of the course's files. A search stops past `most` files."""
        self._provided, self._most = provided, most
        self._modules: dict[PurePosixPath, Source] = {}
        self._named: defaultdict[str, list[Source]] = defaultdict(list)
        self._java_in: defaultdict[PurePosixPath, list[Source]] = defaultdict(list)
        for file in files:
            if file.language == "java":
                self._java_in[file.place.parent].append(file)
            else:
                self._modules[file.place.parent / file.place.stem] = file
            self._named[file.place.stem].append(file)

    def needs(self, entry: Source) -> list[Source]:
        """The entry and what it refers to, so that a broken or duplicate stranger does no harm."""
        needed = [entry]
        for file in needed:
            if len(needed) > self._most:
                break
            is_java = entry.language == "java"
            for found in self._classes(file, needed) if is_java else self._imported(file, entry):
                if found not in needed:
                    needed.append(found)
        return needed

    def _imported(self, file: Source, entry: Source) -> Iterator[Source]:
        outline = file.outline
        names = set(outline.imports)
        if not outline.identifiers.isdisjoint(_IMPORT_BY_NAME):
            names |= {text for text in outline.strings if re.fullmatch(r"\w+(\.\w+)*", text)}
        for name in sorted(names):
            dots = len(name) - len(name.lstrip("."))
            parts = name[dots:].split(".")
            if dots:
                roots = list(file.place.parents)[dots - 1 : dots]
            elif parts[0] in _BUILT_IN:
                continue
            elif parts[0] in sys.stdlib_module_names:
                roots = [entry.place.parent]
            else:  # An IDE also puts the project's own folder on the path.
                roots = [*entry.place.parents, *file.place.parents]
                if "sys.path" in file.text and parts[0] not in self._provided:
                    roots += self._folders_holding(parts[0], file)
            found = next(filter(None, (self._along(root, parts) for root in roots)), [])
            for module in found:
                # An import that may never be reached must not stop the program from starting.
                if name in outline.sure_imports or not module.outline.is_broken:
                    yield module

    def _folders_holding(self, module: str, user: Source) -> list[PurePosixPath]:
        """Those that `user` both names and may have put on the path."""
        folders = (file.place.parent for file in self._named[module] if file.language == "python")
        said = " ".join(user.outline.strings)
        return [folder for folder in folders if folder.name in said]

    def _along(self, folder: PurePosixPath, parts: list[str]) -> list[Source]:
        found = []
        for part in parts:
            folder /= part
            if package := self._modules.get(folder / "__init__"):
                found.append(package)
            elif module := self._modules.get(folder):
                return [*found, module]
        return found

    def _classes(self, file: Source, needed: list[Source]) -> Iterator[Source]:
        outline = file.outline
        imported: dict[str, str] = {}
        packages = {outline.package}
        for name in outline.imports:
            parts = name.split(".")
            packages |= {".".join(parts[:-1])} if parts[-1] == "*" else set()
            imported |= {
                part: ".".join(parts[:index])
                for index, part in enumerate(parts)
                if part[:1].isupper() or index == len(parts) - 1
            }
        for name in sorted((outline.type_uses | imported.keys()) - outline.types - {"*", ""}):
            if name in self._provided or imported.get(name, "").startswith(("java.", "javax.")):
                continue
            wanted = {imported[name]} if name in imported else packages
            if any(name in f.outline.top_types and f.outline.package in wanted for f in needed):
                continue
            yield from self._declaring(name, wanted, file)[:1]

    def _declaring(self, name: str, packages: set[str], user: Source) -> list[Source]:
        named = [file for file in self._named[name] if file.language == "java"]
        if name in _IN_THE_JDK:  # Only where javac itself would look first.
            return [
                file
                for file in named
                if file.outline.package in packages
                and (file.outline.package or file.place.parent == user.place.parent)
            ]
        beside = self._java_in[user.place.parent][:MAX_SEARCHED_FOR_A_CLASS]
        found = named[:MAX_SEARCHED_FOR_A_CLASS] + [
            file for file in beside if name in file.text and name in file.outline.top_types
        ]
        return sorted(
            found,
            key=lambda file: (
                file.outline.package not in packages,
                distance(file.place, user.place),
                file.place.stem != name,
                file.path,
            ),
        )
