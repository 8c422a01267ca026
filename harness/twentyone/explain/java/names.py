"""Names that javac cannot find."""

import re
from collections.abc import Iterator, Sequence

from twentyone.explain.guess import Change, Guess, Scene, closest, code, line_above, lines_of
from twentyone.explain.java.variables import (
    METHODS,
    PRIMITIVES,
    declarations,
    default_of,
    type_of,
    visible,
)
from twentyone.explain.source import Source, Span, enclosing, field
from twentyone.submission.syntax import line_of, text_of

PACKAGES = {
    "java.util": "Scanner Random ArrayList List Arrays HashMap Map Set HashSet LinkedList "
    "LinkedHashMap TreeMap Collections Objects Locale InputMismatchException Stack Queue Deque "
    "ArrayDeque Iterator Optional NoSuchElementException",
    "java.io": "BufferedReader InputStreamReader IOException File PrintStream PrintWriter",
    "java.text": "DecimalFormat NumberFormat",
    "java.math": "BigDecimal RoundingMode",
}
PACKAGE_OF = {name: package for package, names in PACKAGES.items() for name in names.split()}
BUILT_IN = ["String", "System", "Math", "Integer", "Double", "StringBuilder", "Exception"]
OTHER_WORDS = {"bool": "boolean", "str": "String", "None": "null"}
MEMBERS = {
    "PrintStream": "println print printf format flush",
    "Scanner": "nextInt nextLine next nextDouble hasNext hasNextInt hasNextLine close",
    "String": "length equals equalsIgnoreCase charAt format valueOf substring trim isEmpty "
    "toUpperCase toLowerCase contains compareTo",
    "Math": "round min max abs floor ceil pow random sqrt",
    "Integer": "parseInt toString valueOf",
    "System": "out in err exit",
    "Random": "nextInt nextDouble",
    **dict.fromkeys(("List", "ArrayList"), "add get set size remove clear contains isEmpty"),
}
OWN_ANNOTATIONS = ("Override", "SuppressWarnings", "Deprecated", "FunctionalInterface")


def _classes(sources: Sequence[Source]) -> list[str]:
    kinds = ("class_declaration", "enum_declaration")
    return [field(node, "name") for source in sources for node in source.find(*kinds)]


def _members(scene: Scene, owner: str) -> list[str]:
    own = [
        field(node, "name")
        for source in (*scene.sources, *scene.provided)
        for node in source.find("method_declaration", "variable_declarator")
        if field(enclosing(node, "class_declaration", *METHODS) or node, "name") == owner
    ]
    return own or MEMBERS.get(owner, "length" * owner.endswith("]")).split()


def _renamed(scene: Scene, name: str, others: Sequence[str], sentence: str) -> Iterator[Guess]:
    source, at = scene.source, scene.name_here(name)
    # Where the name is declared somewhere, only the places that javac complains of are wrong.
    is_declared = any(field(node, "name") == name for node in declarations(source))
    lines = {scene.line, *(each.place.line for each in scene.later if name in each.message)}
    tokens = [t for t in source.named(name) if not is_declared or t.at.line in lines]
    for other in others:
        changes = [(token.at, other) for token in tokens]
        advice = f"Did you mean {code(other)}?"
        yield Guess("name", at, sentence, advice, changes, also=lines_of(changes))


def guesses(scene: Scene) -> Iterator[Guess]:
    if package := re.match(r"package ([\w.]+) does not exist", scene.message):
        yield from _foreign_annotations(scene)
        yield from _no_package(scene, package[1])
        return
    symbol = re.search(r"symbol:\s+(?:static )?(\w+) ([\w$]+)", scene.message)
    if not symbol:
        return
    kind, name = symbol.groups()
    place = re.search(
        r"location: (?:class|interface|package|.* of type) ([\w.\[\]]+)", scene.message
    )
    owner = place[1].rpartition(".")[2] if place else ""
    at = scene.name_here(name)
    if "import" in scene.source.words_on(scene.line)[:1]:
        yield from _no_package(scene, place[1] if place else "")
    elif scene.source.line(scene.line)[: at.start].rstrip().endswith("."):
        yield from _no_member(scene, kind, name, owner)
    elif kind == "method":
        yield from _no_method(scene, name)
    else:
        yield from _foreign_annotations(scene)
        yield from _no_variable_or_class(scene, kind, name)


def _no_variable_or_class(scene: Scene, kind: str, name: str) -> Iterator[Guess]:
    source, at = scene.source, scene.name_here(name)
    if name in PACKAGE_OF:
        whole = f"{PACKAGE_OF[name]}.{name}"
        rest = [n for n in source.by_line if source.words_on(n)[0] != "package"]
        first = source.span(source.find("import_declaration", "class_declaration")[0]).line
        sentence = f"{code(name)} is used here, but this file never imports it."
        advice = f"At the top of the file, import it by its whole name, {code(whole)}."
        changes = [line_above(source, first if first in rest else rest[0], f"import {whole};", "")]
        yield Guess("import", at, sentence, advice, changes)
        return
    classes = [*_classes([*scene.sources, *scene.provided]), *BUILT_IN, *PACKAGE_OF]
    names = [*PRIMITIVES, *classes]
    if kind == "variable":
        yield from _out_of_scope(scene, name)
        variables = [field(node, "name") for node in reversed(visible(source, scene.line))]
        is_dotted = source.line(scene.line)[at.end :].lstrip().startswith(".")
        names = [*variables, "true", "false", "null", *classes * is_dotted]
    sentence = f"Nothing is named {code(name)} here."
    near = [OTHER_WORDS[name]] if name in OTHER_WORDS else closest(name, names)
    yield from _renamed(scene, name, near, sentence)
    if kind == "variable":
        yield from _undeclared(scene, name)
    yield Guess("undefined", at, sentence)


def _as_field(scene: Scene, declaration: str) -> list[Change]:
    bodies = scene.find("class_body")[:1]
    starts = [scene.source.span(body.children[0]).after for body in bodies]
    return [(start, f"\n    static {declaration};") for start in starts]


def _out_of_scope(scene: Scene, name: str) -> Iterator[Guess]:
    source = scene.source
    found = [n for n in source.find("variable_declarator") if field(n, "name") == name]
    found = [n for n in found if n.parent and n.parent.type == "local_variable_declaration"]
    if not found:
        return
    method = next(iter(source.find(*METHODS, line=scene.line)), None)
    own = [node for node in found if enclosing(node, *METHODS) == method]
    nearest = min(own or found, key=lambda node: abs(line_of(node) - scene.line))
    kind, line = type_of(nearest), line_of(nearest)
    changes: list[Change] = []
    for node in own or found:
        assert node.parent
        start = source.span(node.parent).before.to(source.span(node).before)
        changes.append((start if field(node, "value") else source.span(node.parent), ""))
    if method and own:
        start = source.span(method.children[-1].children[0]).after
        indent = source.indent(next(iter(source.below(start.line)), 0))
        changes.append((start, f"\n{indent}{kind} {name} = {default_of(kind)};"))
        sentence = f"{code(name)} exists only in the block where line {line} declares it."
        advice = "Declare it before that block, so that both places can see it."
        if line > scene.line:
            sentence = f"{code(name)} is used before line {line} declares it."
            advice = "Declare it above the first line that uses it."
    else:
        changes += _as_field(scene, f"{kind} {name}")
        home = field(enclosing(nearest, *METHODS) or nearest, "name")
        sentence = f"{code(name)} exists only inside the method {code(home)}."
        advice = "Hand it over as an argument, or declare it in the class, outside any method."
    yield Guess("scope", scene.name_here(name), sentence, advice, changes)


def _undeclared(scene: Scene, name: str) -> Iterator[Guess]:
    source, at = scene.source, scene.name_here(name)
    used = {
        field(n, "name") for n in source.find("method_invocation") if field(n, "object") == name
    }
    is_changed = re.search(rf"\b{re.escape(name)}\s*(=[^=]|[-+]=|\+\+|--)", source.text)
    made = re.search(rf"\b{re.escape(name)}\s*=\s*new (\w+)\(", source.text)
    sentence = f"The variable {code(name)} is never declared."
    advice = "Before its first use, a variable is declared once, with its type."
    if made or (is_changed and not used):
        for kind in [made[1]] if made else ["int", "double", "String", "boolean"]:
            yield Guess("declare", at, sentence, advice, _as_field(scene, f"{kind} {name}"))
    for kind in _classes(scene.provided):
        if used and used <= set(_members(scene, kind)):
            changes = _as_field(scene, f"{kind} {name} = new {kind}()")
            yield Guess("declare", at, sentence, advice, changes)
    if used and used <= set(MEMBERS["Scanner"].split()):
        made_here = f"java.util.Scanner {name} = new java.util.Scanner(System.in)"
        yield Guess("declare", at, sentence, advice, _as_field(scene, made_here))


def _no_method(scene: Scene, name: str) -> Iterator[Guess]:
    source, at = scene.source, scene.name_here(name)
    sentence = f"This class has no method named {code(name)}."
    if name in (*_classes([*scene.sources, *scene.provided]), *PACKAGE_OF):
        sentence = f"{code(name)} is a class, and here it is called like a method."
        yield Guess("new", at, sentence, "An object is made with `new`.", [(at.before, "new ")])
    own = [field(node, "name") for node in source.find("method_declaration")]
    yield from _renamed(scene, name, closest(name, own), sentence)
    if name in ("print", "println", "printf"):
        calls = [n for n in source.find("method_invocation") if text_of(n).startswith(f"{name}(")]
        advice = "Java prints with `System.out.println(...)` and its like."
        for method in dict.fromkeys([name, "println"]):
            changes = [(source.span(call.children[0]), f"System.out.{method}") for call in calls]
            yield Guess("print", at, sentence, advice, changes, also=lines_of(changes))
    yield Guess("undefined", at, sentence)


def _no_member(scene: Scene, kind: str, name: str, owner: str) -> Iterator[Guess]:
    at, members = scene.name_here(name), _members(scene, owner)
    described = "An array" if owner.endswith("]") else code(owner) if owner else "This value"
    sentence = f"{described} has no {'method' if kind == 'method' else 'variable'} {code(name)}."
    if name in members and kind == "variable":
        advice = "It has a method of that name, and a call needs a pair of brackets."
        yield Guess("call", at, sentence, advice, [(at.after, "()")])
    elif owner.endswith("]") and name in ("length", "size"):
        changes = [(Span(at.line, at.start, at.end + 2), "length")]
        yield Guess("call", at, sentence, "Its size is `length`, without brackets.", changes)
    near = ["size"] if name == "length" and "size" in members else closest(name, members)
    yield from _renamed(scene, name, near, sentence)
    yield Guess("undefined", at, sentence)


def _no_package(scene: Scene, package: str) -> Iterator[Guess]:
    source = scene.source
    imports = source.find("import_declaration", line=scene.line)
    if not imports:
        name = package.partition(".")[0]
        yield from _no_variable_or_class(scene, "variable", name)
        return
    at = source.span(imports[0])
    whole = re.sub(r"^import|\s|;", "", text_of(imports[0]))
    name = whole.rpartition(".")[2]
    sentence = f"There is no {code(whole)} to import."
    near = [
        f"{PACKAGE_OF[each]}.{each}"
        for each in (name, *closest(name, PACKAGE_OF))
        if each in PACKAGE_OF
    ]
    near += [f"{each}.*" for each in closest(package, PACKAGES) if name == "*"]
    for other in near[:1]:
        yield Guess(
            "import", at, sentence, f"Did you mean {code(other)}?", [(at, f"import {other};")]
        )
    advice = "Only Java's own library and the files that you hand in can be imported."
    yield Guess("import", at, sentence, advice)


def _foreign_annotations(scene: Scene) -> Iterator[Guess]:
    """An editor offers these from a library of its own. They do nothing when a program runs."""
    source = scene.source
    declared = {field(node, "name") for node in source.find("annotation_type_declaration")}
    notes = [
        node
        for node in source.find("annotation", "marker_annotation")
        if field(node, "name") not in (*OWN_ANNOTATIONS, *declared)
        and node.start_point[0] == node.end_point[0]
    ]
    names = {field(node, "name") for node in notes}
    imports = [
        node
        for node in source.find("import_declaration")
        if re.split(r"[.;\s]+", text_of(node))[-2] in names
        or re.search(r"annotations?\.\*", text_of(node))
    ]
    changes = [(source.span(node), "") for node in (*imports, *notes)]
    if notes and scene.line in lines_of(changes):
        yield Guess(
            "annotation",
            next(at for at, _ in changes if at.line == scene.line),
            f"{code('@' + field(notes[0], 'name'))} comes from a library that is not part of Java, "
            "and the grader does not have it.",
            "Delete the annotations and their imports: the program runs the same without them.",
            changes,
            also=lines_of(changes),
        )
