"""Why a Python program raised TypeError: a value or a call of the wrong kind."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from twentyone.explain.guess import Change, Guess, Scene, closest, code, lines_of, wrapped
from twentyone.explain.python import names
from twentyone.explain.python.bindings import FUNCTION, bindings, definitions
from twentyone.explain.source import Source, field, parts_of
from twentyone.submission.syntax import line_of, text_of, within

KINDS = {
    **{"int": "a whole number", "float": "a number", "str": "a text", "bool": "True or False"},
    **{"list": "a list", "tuple": "a tuple", "dict": "a dictionary", "NoneType": "None"},
    **dict.fromkeys(("function", "method", "builtin_function_or_method"), "a function"),
}
OPERATIONS = ("binary_operator", "comparison_operator", "augmented_assignment")
MIXED = (
    r"unsupported operand type\(s\) for (?P<sign>\S+).*: '(?P<left>\w+)' and '(?P<right>\w+)'",
    r"'(?P<sign>\S+)' not supported between instances of '(?P<left>\w+)' and '(?P<right>\w+)'",
    r'can only (?P<sign>concatenate) (?P<left>\w+) \(not "(?P<right>\w+)"\)',
)


def guesses(scene: Scene, quoted: list[str]) -> Iterator[Guess]:
    """`quoted` are the names that the message has in quotes."""
    yield from class_for_object(scene)
    yield from _not_callable(scene, quoted)
    yield from _arguments(scene)
    yield from _mixed(scene)
    yield from _wrong_kind(scene, quoted)


def _values_of(source: Source, name: str) -> list[Node]:
    assignments = (n for n in source.find("assignment") if field(n, "left") == name)
    return list(filter(None, (node.child_by_field_name("right") for node in assignments)))


def class_for_object(scene: Scene) -> Iterator[Guess]:
    """`thing = Thing`, and then `thing.method()`."""
    source = scene.source
    classes = {
        field(node, "name"): node
        for each in (*scene.provided, *scene.sources)
        for node in each.find("class_definition")
    }
    for call in scene.find("call"):
        owner, _, method = field(call, "function").rpartition(".")
        for value in _values_of(source, owner):
            if (kind := text_of(value).rpartition(".")[2]) in classes:
                yield Guess(
                    "class",
                    source.span(value),
                    f"Without brackets, {code(owner)} is the class {code(kind)} itself, and not "
                    "an object of it.",
                    "To make an object, put a pair of brackets after the name of its class.",
                    [(source.end_of(value), "()")],
                )
        kind = owner.rpartition(".")[2]
        if kind in classes and re.search(rf"def {re.escape(method)}\(self", text_of(classes[kind])):
            sentence = (
                f"{code(method)} is called on the class {code(kind)}, not on an object of it."
            )
            advice = f"Make one {code(kind)}, keep it in a variable, and call the method on that."
            yield Guess("class", source.span(call.children[0]), sentence, advice)


def _not_callable(scene: Scene, quoted: list[str]) -> Iterator[Guess]:
    if "object is not callable" not in scene.message or not quoted:
        return
    source, calls = scene.source, scene.find("call")
    for call in calls:
        yield from names.shadowed(scene, field(call, "function"))
    if quoted[0] == "module":
        for module in scene.provided:
            for kind in definitions(module, "class_definition")[:1]:
                imported = [each.name for each in bindings(source) if "import" in each.node.type]
                for call in (each for each in calls if field(each, "function") in imported):
                    at = source.span(call.children[0])
                    sentence = f"{code(source.text_at(at))} is a module, which cannot be called."
                    advice = f"The class in it is {code(kind)}: name it after a dot."
                    yield Guess("module", at, sentence, advice, [(at.after, f".{kind}")], False)
    variables = {each.name for each in bindings(source) if each.node.type == "assignment"}
    values = [
        call.children[0]
        for call in calls
        if call.children[0].type not in ("identifier", "attribute")
        or field(call, "function") in variables
    ]
    what = KINDS.get(quoted[0], f"a {code(quoted[0])}")
    advice = "Is an operator or a comma missing before the bracket?" if values else ""
    sentence = f"Brackets call a function, but what stands before them here is {what}."
    yield Guess("call", scene.the_one(values), sentence, advice)


def _arguments(scene: Scene) -> Iterator[Guess]:
    source, message = scene.source, scene.message
    if re.match(r"(keyboard_)?input(\(\) takes| expected at most)", message):
        for call in (each for each in scene.find("call") if field(each, "function") == "input"):
            sentence = "`input` takes one text as its prompt, and here it gets several values."
            advice = "Join them into one text first."
            yield Guess("arguments", source.span(call), sentence, advice)
        return
    found = re.match(r"(?:[\w.<>]+\.)?(\w+)\(\) (missing|takes|got an unexpected)", message)
    keyword = re.search(r"keyword argument '(\w+)'|'(\w+)' is an invalid keyword", message)
    name = found[1] if found else "".join(re.findall(r"for (\w+)\(\)", message))
    defined = [
        node
        for each in (*scene.sources, *scene.provided)
        for node in each.find(FUNCTION)
        if field(node, "name") == name
    ]
    parameters = [
        re.split(r"\W", text_of(each))[0]
        for node in defined[:1]
        for each in parts_of(node.child_by_field_name("parameters"))
    ]
    if keyword:
        word = keyword[1] or keyword[2]
        at, sentence = scene.name_here(word), f"{code(name)} has no parameter named {code(word)}."
        usual = {"print": ["end", "sep", "file", "flush"], "round": ["ndigits"]}.get(name, [])
        own = re.findall(r"Did you mean '(\w+)'", message)
        for other in [*own, *closest(word, parameters or usual)]:
            yield Guess("keyword", at, sentence, f"Did you mean {code(other)}?", [(at, other)])
        yield Guess("keyword", at, sentence)
        return
    if not found:
        return
    calls = [n for n in scene.find("call") if field(n, "function").split(".")[-1] == name]
    at = scene.the_one(calls)
    is_method = bool(re.match(r"\w+\.\w+\(\)", message))
    if found[2] == "missing":
        missing = re.findall(r"'(\w+)'", message)
        changes: list[Change] = []
        for arguments in (call.children[-1] for call in calls[:1]):
            passed = ", " * bool(parts_of(arguments)) + ", ".join(missing)
            changes.append((source.span(arguments.children[-1]).before, passed))
        sentence = f"This call of {code(name)} gives no value for {code(', '.join(missing))}."
        advice = "Pass one value for each parameter in its `def`."
        yield Guess("arguments", at, sentence, advice, changes)
    elif (
        is_method and defined and parameters[:1] != ["self"] and defined[0] in source.find(FUNCTION)
    ):
        opener = source.span(defined[0].child_by_field_name("parameters") or defined[0])
        changes = [(opener._replace(end=opener.start + 1), "(self" + ", " * bool(parameters))]
        sentence = f"The method {code(name)} has no parameter for the object that it is called on."
        yield Guess("self", opener, sentence, "A method's first parameter is `self`.", changes)
    else:
        sentence = f"This call gives {code(name)} another number of values than it takes."
        yield Guess("arguments", at, sentence, "Pass one value for each of its parameters.")


def _terms(node: Node) -> list[Node]:
    """Of a sum, in order."""
    terms = []
    while node.type == "binary_operator" and field(node, "operator") == "+":
        node, *_, right = parts_of(node)
        terms.append(right)
    return [node, *reversed(terms)]


def _is_text(source: Source, node: Node) -> bool:
    def plainly(value: Node) -> bool:
        is_made = value.type == "call" and field(value, "function") in ("str", "input", "format")
        return is_made or value.type in ("string", "concatenated_string")

    values = _values_of(source, text_of(node))
    return plainly(node) or (bool(values) and all(map(plainly, values)))


def _unconverted(source: Source, sums: list[Node]) -> list[Node]:
    """What is added to a written text without being one for sure."""
    outermost = [node for node in sums if node.parent and node.parent.type != "binary_operator"]
    return [
        term
        for terms in map(_terms, outermost)
        if any(term.type == "string" for term in terms)
        for term in terms
        if not _is_text(source, term)
    ]


def _mixed(scene: Scene) -> Iterator[Guess]:
    found = next(filter(None, (re.search(each, scene.message) for each in MIXED)), None)
    if not found:
        return
    source, kinds = scene.source, {found["left"], found["right"]}
    operations = scene.find(*OPERATIONS)
    operands = [part for node in operations for part in parts_of(node)]
    if "NoneType" in kinds:
        yield from none_used(scene)
    if any(KINDS.get(kind) == "a function" for kind in kinds):
        functions = {
            field(node, "name")
            for each in (*scene.sources, *scene.provided)
            for node in each.find(FUNCTION)
        }
        for node in operands:
            if text_of(node).rpartition(".")[2] in (*functions, "input"):
                sentence = f"{code(text_of(node))} is a function, and here it is not called."
                advice = "To get its result, put brackets after its name."
                changes = [(source.end_of(node), "()")]
                yield Guess("uncalled", source.span(node), sentence, advice, changes)
    if "str" in kinds and kinds & {"int", "float"}:
        own = _unconverted(source, scene.find("binary_operator"))
        if own and found["sign"] in ("+", "concatenate"):
            everywhere = _unconverted(source, source.find("binary_operator"))
            same = [node for node in everywhere if text_of(node) in map(text_of, own)]
            changes = [change for node in same for change in wrapped(source, node, "str(", ")")]
            what = f", and {code(text_of(own[0]))} is one" if len(own) == 1 else ""
            sentence = f"`+` cannot join a text and a number{what}."
            advice = "Make a text of the number with `str(...)`, or use an f-string."
            also = lines_of(changes) if len(own) == 1 else []
            yield Guess("join", scene.the_one(own), sentence, advice, changes, also=also)
        for node in operands:
            for value in _values_of(source, text_of(node)):
                if value.type == "call" and field(value, "function") == "input":
                    yield Guess(
                        "input-text",
                        source.span(node),
                        f"{code(text_of(node))} is a text, as all that `input` reads on line "
                        f"{line_of(value)} is, and here it is used as a number.",
                        "Make a number of it with `int(...)` where you read it.",
                    )
    left, right = (KINDS.get(found[side], f"a {code(found[side])}") for side in ("left", "right"))
    sign = "+" if found["sign"] == "concatenate" else found["sign"]
    same_sign = [node for node in operations if sign in map(text_of, node.children)]
    sentence = f"{code(sign)} cannot work on {left} and {right}."
    yield Guess("mixed", scene.the_one(same_sign), sentence)


def none_used(scene: Scene) -> Iterator[Guess]:
    """A value on this line that comes from a function which may return nothing."""
    source = scene.source
    functions = {field(node, "name"): node for node in source.find(FUNCTION)}
    used = [node for node in scene.find("identifier", "call") if line_of(node) == scene.line]
    for node in used:
        is_used = node.parent is not None and node.parent.type != "expression_statement"
        for call in [node] * is_used if node.type == "call" else _values_of(source, text_of(node)):
            name = field(call, "function")
            if name == "print" or (name in functions and _never_returns_value(functions[name])):
                sentence = f"{code(name)} returns nothing, so {code(text_of(node))} is None."
                advice = "A function hands back its result with `return`."
                if name == "print":
                    advice = "Keep all that belongs to the `print` inside its brackets."
                yield Guess("none", source.span(node), sentence, advice)
            elif name in functions and not _always_returns(functions[name].children[-1]):
                sentence = (
                    f"A value here is None, and {code(name)} gives None whenever it ends without "
                    "reaching a `return`."
                )
                advice = "See that every way through that function returns a value."
                yield Guess("none", source.span(node), sentence, advice)


def _never_returns_value(function: Node) -> bool:
    return not any(n.type == "return_statement" and parts_of(n) for n in within(function))


def _always_returns(block: Node) -> bool:
    last = parts_of(block)[-1]
    if last.type != "if_statement":
        return last.type not in ("expression_statement", "for_statement")
    branches = [last.child_by_field_name("consequence") or last]
    branches += [each.children[-1] for each in last.children_by_field_name("alternative")]
    return last.children[-1].type == "else_clause" and all(map(_always_returns, branches))


def _wrong_kind(scene: Scene, quoted: list[str]) -> Iterator[Guess]:
    message, kind = scene.message, quoted[0] if quoted else ""
    what = KINDS.get(kind, f"a {code(kind)}")
    if "NoneType" in message:
        yield from none_used(scene)
    if "not subscriptable" in message:
        at = scene.the_one(scene.find("subscript"))
        advice = "A call takes round brackets." if what == "a function" else ""
        yield Guess("subscript", at, f"Square brackets cannot pick from {what}.", advice)
    elif "object is not iterable" in message:
        loops = [n for n in scene.find("for_statement") if line_of(n) == scene.line]
        counts = list(filter(None, (loop.child_by_field_name("right") for loop in loops)))
        is_count = kind == "int" and bool(counts)
        advice = "To repeat so many times, loop over `range(...)`." * is_count
        changes = wrapped(scene.source, counts[0], "range(", ")") if is_count else []
        sentence = f"This goes through the items of {what}, which has none."
        yield Guess("iterate", scene.the_one(counts), sentence, advice, changes)
    elif "cannot unpack" in message:
        yield Guess("unpack", scene.statement, "Several names are given one single value here.")
    elif "interpreted as an integer" in message or "indices must be integers" in message:
        is_divided = "float" in message and "/" in scene.source.words_on(scene.line)
        advice = "`/` never gives a whole number, and `//` does." * is_divided
        yield Guess("whole", scene.statement, "A whole number is needed here.", advice)
    elif re.search("not all arguments converted|not enough arguments for format", message):
        sentence = "The `%` places in this text and the values for them differ in number."
        yield Guess("format", scene.statement, sentence)
    elif "doesn't define __round__" in message:
        yield Guess(
            "round", scene.name_here("round"), "`round` is given something that is no number."
        )
