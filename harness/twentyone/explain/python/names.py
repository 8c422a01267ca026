"""Names that Python cannot find: variables, attributes and modules."""

import builtins
import re
import sys
from collections.abc import Iterator

from tree_sitter import Node

from twentyone.explain.guess import (
    Change,
    Guess,
    Scene,
    closest,
    code,
    line_above,
    line_below,
    lines_of,
)
from twentyone.explain.python.bindings import (
    FUNCTION,
    LISTED_MODULES,
    Binding,
    bindings,
    definitions,
    is_global,
    members,
    module_name,
)
from twentyone.explain.source import Source, enclosing, field, parts_of
from twentyone.submission.syntax import line_of, text_of

JAVA_WORDS = {"true": "True", "false": "False", "null": "None"}
FROM_LIBRARY = {
    **dict.fromkeys(("randint", "randrange", "shuffle"), "random"),
    **dict.fromkeys(("floor", "ceil", "sqrt"), "math"),
    **{"sleep": "time", "Enum": "enum", "dataclass": "dataclasses", "Decimal": "decimal"},
}
JAVA_METHODS = {
    "length": "In Python, `len(...)` gives the length.",
    "size": "In Python, `len(...)` gives the length.",
    "equals": "In Python, `==` compares texts.",
    "toString": "In Python, `str(...)` makes a text.",
    "add": "A list grows with `append`.",
    "push": "A list grows with `append`.",
}


def _renamed(source: Source, old: str, new: str, is_member: bool = False) -> list[Change]:
    def is_after_dot(node: Node) -> bool:
        return node.parent is not None and node == node.parent.child_by_field_name("attribute")

    uses = [node for node in source.find("identifier") if text_of(node) == old]
    return [(source.span(node), new) for node in uses if is_after_dot(node) == is_member]


def _at_top(source: Source, statement: str, after_imports: bool = False) -> Change:
    skipped = ["comment", "future_import_statement"]
    skipped += ["import_statement", "import_from_statement"] * after_imports
    rest = (node for node in source.root.named_children if node.type not in skipped)
    return line_above(source, next(map(line_of, rest), 1), statement, "")


def undefined(scene: Scene, name: str) -> Iterator[Guess]:
    source, at = scene.source, scene.name_here(name)
    functions = source.find(FUNCTION, line=scene.line)
    bound = bindings(source)
    visible = [each for each in bound if each.function is None or each.function in functions]
    known = [each.name for each in visible if not each.is_update]
    if source.find("wildcard_import"):
        for node in source.find("import_from_statement"):
            known += members(scene, field(node, "module_name"))
    near = closest(name, [*known, *dir(builtins), "__name__", "exit", "quit"])
    given = [each for each in bound if each.name == name and not each.is_update]
    otherwise = f" Or did you mean {code(near[0])}?" if near else ""

    if given:
        for guess in _out_of_reach(scene, name, given, functions):
            yield guess._replace(advice=guess.advice + otherwise)
    else:
        yield from _java_name(scene, name)
        yield from _not_imported(scene, name)
        owner = enclosing(functions[-1], "class_definition") if functions else None
        if owner and name in members(scene, field(owner, "name")):
            sentence = f"{code(name)} belongs to the object, so it is not found by its name alone."
            advice = f"Did you mean {code('self.' + name)}?"
            yield Guess("self", at, sentence, advice, [(at.before, "self.")])
    sentence = f"Nothing is named {code(name)} here."
    for other in near:
        changes = _renamed(source, name, other)
        advice = f"Did you mean {code(other)}?"
        yield Guess("name", at, sentence, advice, changes, also=lines_of(changes))
    yield from _never_made(scene, name)
    if any(each.name == name for each in bound) and not given:
        sentence = f"{code(name)} is changed here before it has a value."
        advice = "Give it a first value above, before any loop."
        yield Guess("first-value", at, sentence, advice, [_first_value(scene, name)], invents=True)
    yield Guess("undefined", at, sentence)


def _first_value(scene: Scene, name: str) -> Change:
    functions = scene.find(FUNCTION)
    if functions and not is_global(name, functions[-1]):
        return opening(scene.source, functions[-1], f"{name} = 0")
    return _at_top(scene.source, f"{name} = 0", after_imports=True)


def opening(source: Source, function: Node, statement: str) -> Change:
    """The statement as the function's first."""
    start = source.span(function.child_by_field_name("body") or function)
    return start.before, f"{statement}\n{source.indent(start.line)}"


def _java_name(scene: Scene, name: str) -> Iterator[Guess]:
    source, at = scene.source, scene.name_here(name)
    if name in JAVA_WORDS:
        changes = _renamed(source, name, JAVA_WORDS[name])
        sentence = f"Python does not know {code(name)}."
        advice = f"Did you mean {code(JAVA_WORDS[name])}?"
        yield Guess("java-word", at, sentence, advice, changes, also=lines_of(changes))
    elif name == "System":
        changes = []
        for call in source.find("call"):
            function, arguments = call.children[0], call.children[-1]
            if text_of(function) in ("System.out.println", "System.out.print"):
                changes.append((source.span(function), "print"))
                if text_of(function).endswith("print") and parts_of(arguments):
                    changes.append((source.span(arguments.children[-1]).before, ', end=""'))
        sentence = "`System` is a part of Java, and this file is Python."
        advice = "Python prints with `print(...)` and reads with `input(...)`."
        yield Guess("java-word", at, sentence, advice, changes, also=lines_of(changes))


def _taken_from(source: Source, name: str) -> set[str]:
    """The words that follow this name and a dot."""
    return {field(n, "attribute") for n in source.find("attribute") if field(n, "object") == name}


def _not_imported(scene: Scene, name: str) -> Iterator[Guess]:
    source, at = scene.source, scene.name_here(name)
    is_dotted = bool(re.search(rf"\b{re.escape(name)}\s*\.", source.line(scene.line)))
    others = [each for each in (*scene.provided, *scene.sources) if each is not source]
    homes = [
        module_name(each)
        for each in others
        if name in definitions(each, FUNCTION, "class_definition")
    ]
    statements = [f"from {home} import {name}" for home in homes]
    if is_dotted and name in (*map(module_name, others), *sys.stdlib_module_names):
        statements.append(f"import {name}")
    elif name in FROM_LIBRARY:
        statements.append(f"from {FROM_LIBRARY[name]} import {name}")
    if is_dotted:  # as in `m.Thing()`, where `import module as m` is missing
        used = _taken_from(source, name)
        statements += [
            f"import {module_name(each)} as {name}"
            for each in scene.provided
            if used.intersection(definitions(each, "class_definition"))
        ]
    for statement in statements[:1]:
        sentence = f"{code(name)} is used here, but this file never imports it."
        how, module = statement.split()[:2]
        what = "it from the module" if how == "from" else "the module"
        advice = f"At the top of the file, import {what} {code(module)}."
        yield Guess("import", at, sentence, advice, [_at_top(source, statement)])


def _never_made(scene: Scene, name: str) -> Iterator[Guess]:
    """A variable that is used as an object of a provided class."""
    source = scene.source
    used = _taken_from(source, name)
    for module in scene.provided:
        for kind in definitions(module, "class_definition"):
            if used and used <= set(members(scene, kind)):
                made = f"from {module_name(module)} import {kind}\n{name} = {kind}()"
                yield Guess(
                    "never-made",
                    scene.name_here(name),
                    f"{code(name)} is used as a {code(kind)}, but it is never made.",
                    f"Make one {code(kind)} near the top of the file, and give it that name.",
                    [_at_top(source, made, after_imports=True)],
                )


def _out_of_reach(
    scene: Scene, name: str, given: list[Binding], functions: list[Node]
) -> Iterator[Guess]:
    source, at = scene.source, scene.name_here(name)
    reachable = [each for each in given if each.function is None or each.function in functions]
    if not reachable:
        home = given[0].function
        assert home is not None
        yield Guess(
            "scope",
            at,
            f"{code(name)} exists only inside the function {code(field(home, 'name'))}.",
            "Hand it over as an argument, or return it from that function.",
            [opening(source, home, f"global {name}")],
        )
        return
    first = reachable[0].node
    if first.type in (FUNCTION, "class_definition"):
        # A lone call that starts the program can wait until the end of the file.
        calls = [n for n in source.root.named_children if re.fullmatch(r"\w+\(\)", text_of(n))]
        changes: list[Change] = []
        for call in [each for each in calls if line_of(each) < line_of(first)][-1:]:
            last = max(source.by_line)
            changes = [(source.span(call), ""), line_below(source, last, f"\n{text_of(call)}")]
        sentence = f"{code(name)} is used before line {line_of(first)} has defined it."
        advice = "Python runs a file from the top. Put the definition above the code that uses it."
        yield Guess("order", at, sentence, advice, changes)
    else:
        sentence = f"{code(name)} has no value yet: line {line_of(first)}, which gives it one, "
        advice = "Give it a first value that every way to this line passes."
        changes = [_first_value(scene, name)]
        yield Guess("order", at, f"{sentence}has not run.", advice, changes, invents=True)


def unbound(scene: Scene, name: str) -> Iterator[Guess]:
    source, at = scene.source, scene.name_here(name)
    function = next(reversed(source.find(FUNCTION, line=scene.line)), None)
    bound = [each for each in bindings(source) if each.name == name]
    yield from shadowed(scene, name)
    if function and any(each.function is None for each in bound):
        # Every function that changes it has the same mistake, whether or not it ran yet.
        updates = [each for each in bound if each.is_update and each.function]
        lacking = {function: scene.line}
        for each in updates:
            own = [other for other in bound if other.function == each.function]
            if each.function and own[0] is each:
                lacking.setdefault(each.function, line_of(each.node))
        yield Guess(
            "global",
            at,
            f"{code(field(function, 'name'))} gives {code(name)} a value, so Python takes it for "
            "a new variable of that function, which has no value yet.",
            "To change the outer variable, declare it `global` at the top of the function. Or "
            "pass it in and return the new value.",
            [opening(source, each, f"global {name}") for each in lacking],
            also=list(lacking.values()),
        )
    else:
        yield from undefined(scene, name)


def shadowed(scene: Scene, name: str) -> Iterator[Guess]:
    """A variable with the name of a function that this line calls."""
    source = scene.source
    calls = [n for n in source.find("call", line=scene.line) if field(n, "function") == name]
    functions = source.find(FUNCTION, line=scene.line)
    bound = [each for each in bindings(source) if each.name == name]
    variables = [
        each
        for each in bound
        if each.node.type not in (FUNCTION, "class_definition", "import_from_statement")
        and (each.function is None or each.function in functions)
    ]
    is_builtin = hasattr(builtins, name)
    if not calls or not variables or not (is_builtin or len(variables) < len(bound)):
        return
    uses = [
        node
        for node in source.find("identifier")
        if text_of(node) == name
        and node.parent
        and node.parent.type not in ("call", FUNCTION, "class_definition", "dotted_name")
        and node != node.parent.child_by_field_name("attribute")
    ]
    first = next((node for node in uses if line_of(node) == line_of(variables[0].node)), calls[0])
    whose = "Python's own" if is_builtin else "your"
    yield Guess(
        "shadow",
        source.span(first),
        f"The variable {code(name)} takes the place of {whose} function of that name, which can "
        "then no longer be called.",
        "Give the variable another name.",
        [(source.span(node), f"{name}_value") for node in uses],
    )


def no_attribute(scene: Scene, owner: str, name: str, described: str) -> Iterator[Guess]:
    at = scene.name_here(name)
    sentence = f"{described} has nothing named {code(name)}."
    names = [each for each in members(scene, owner) if each[:1] != "_" or name[:1] == "_"]
    is_import = scene.error == "ImportError"
    for other in closest(name, names):
        changes = _renamed(scene.source, name, other, not is_import)
        advice = f"Did you mean {code(other)}?"
        yield Guess("name", at, sentence, advice, changes, also=lines_of(changes))
    for module in (each for each in scene.provided if module_name(each) == owner):
        for kind in definitions(module, "class_definition"):
            if name in members(scene, kind):
                advice = f"It belongs to a {code(kind)}. Make one, and use that."
                yield Guess("attribute", at, sentence, advice)
    is_java = name in JAVA_METHODS and (owner == "list" or name not in ("add", "push"))
    yield Guess("attribute", at, sentence, JAVA_METHODS[name] if is_java else "")


def no_module(scene: Scene, name: str) -> Iterator[Guess]:
    source, at = scene.source, scene.name_here(name)
    sentence = f"There is no module named {code(name)}."
    if name == "java":
        sentence = "This imports a part of Java, and this file is Python."
        yield Guess("module", scene.statement, sentence, "Delete it.", [(scene.statement, "")])
    if name.endswith(".py"):
        advice = "An import names a file without its `.py`."
        yield Guess("module", at, sentence, advice, [(at, name.removesuffix(".py"))])
    for module in scene.provided:
        if name in definitions(module, "class_definition") and "from" not in source.words_on(
            at.line
        ):
            is_dotted = f"{name}.{name}" in source.text or "as" in source.words_on(at.line)
            right = f"from {module_name(module)} import {name}"
            change = (
                (at, f"{module_name(module)} as {name}") if is_dotted else (scene.statement, right)
            )
            sentence = f"{code(name)} is a class, and its module is {code(module_name(module))}."
            yield Guess("module", at, sentence, "Import it from that module.", [change])
    modules = [
        module_name(each) for each in (*scene.provided, *scene.sources) if each is not source
    ]
    for other in closest(name, [*modules, *LISTED_MODULES]):
        advice = f"Did you mean {code(other)}?"
        yield Guess("module", at, sentence, advice, _renamed(source, name, other))
    advice = "Only the standard library and the files that you hand in can be imported."
    yield Guess("module", at, sentence, advice)
