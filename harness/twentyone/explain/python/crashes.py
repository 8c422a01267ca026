"""Why a Python program crashed, from the exception and the line that raised it."""

import re
from collections.abc import Iterator

from twentyone.explain import crashes
from twentyone.explain.guess import Guess, Scene, code
from twentyone.explain.python import names, type_errors
from twentyone.explain.python.bindings import FUNCTION
from twentyone.explain.python.type_errors import KINDS, OPERATIONS
from twentyone.explain.source import Span, field, parts_of


def guesses(scene: Scene) -> Iterator[Guess]:
    error, message = scene.error, scene.message
    quoted = re.findall(r"'([\w.]+)'", message)
    if error == "NameError" and quoted:
        yield from names.undefined(scene, quoted[0])
    elif error == "UnboundLocalError" and quoted:
        yield from names.unbound(scene, quoted[0])
    elif error == "ModuleNotFoundError" and quoted:
        yield from names.no_module(scene, quoted[0])
    elif error == "ImportError" and message.startswith("cannot import name") and quoted[1:]:
        yield from names.no_attribute(scene, quoted[1], quoted[0], f"The module {code(quoted[1])}")
    elif error == "AttributeError" and "has no attribute" in message and quoted[1:]:
        yield from type_errors.class_for_object(scene)
        owner, name = quoted[0], quoted[-1]
        if owner == "NoneType":
            yield from type_errors.none_used(scene)
        described = KINDS.get(owner) or f"a {code(owner)}"
        described = f"the module {code(owner)}" if "module '" in message else described
        yield from names.no_attribute(scene, owner, name, described[0].upper() + described[1:])
    elif error == "TypeError":
        yield from type_errors.guesses(scene, quoted)
    elif error == "ValueError":
        yield from _wrong_value(scene)
    elif error == "ZeroDivisionError":
        yield from _by_zero(scene)
    elif error in ("IndexError", "KeyError"):
        yield from _not_there(scene)
    elif error == "RecursionError":
        for function in scene.find(FUNCTION)[-1:]:
            yield crashes.endless_recursion(scene, function, "function")
    elif error == "FileNotFoundError":
        yield crashes.missing_file(scene)
    elif error == "TclError":
        yield crashes.opens_window(scene)


def _wrong_value(scene: Scene) -> Iterator[Guess]:
    source, message = scene.source, scene.message
    if found := re.match(
        r"invalid literal for (int)\(\).*?: (.*)|could not .* (float): (.*)", message
    ):
        function, text = found[1] or found[3], found[2] or found[4]
        calls = [node for node in scene.find("call") if field(node, "function") == function]
        sentence = f"{code(function)} cannot make a number of the text {code(text)}."
        yield Guess("number", scene.the_one(calls), sentence)
    elif re.match("incomplete format|unsupported format character", message):
        lone = [
            Span(scene.line, token.at.start + each.start(), token.at.start + each.end())
            for token in source.on(scene.line)
            if token.kind == "text"
            for each in re.finditer(r"%%|%[-+0]?\d*\.?\d*[dfsrgie]|%", token.text)
            if each[0] == "%"
        ]
        for at in lone[:1]:
            sentence = (
                "In a text that is formatted with `%`, a lone `%` starts a place for a value."
            )
            advice = "For the percent sign itself, write it twice."
            yield Guess("percent", at, sentence, advice, [(each, "%%") for each in lone])
    elif found := re.match(r"Unknown format code '(.)' for object of type '(\w+)'", message):
        sentence = f"The format {code(found[1])} does not fit {KINDS.get(found[2], 'this value')}."
        advice = "`d` is for whole numbers, and `f` for any number."
        yield Guess("format", scene.statement, sentence, advice)
    elif re.match(
        "Invalid format specifier|Format specifier missing|Precision not allowed", message
    ):
        sentence = "Python cannot use the format that follows the colon here."
        advice = "A number with two decimals is `{value:.2f}`. Other signs go after the `}`."
        yield Guess("format", scene.the_one(scene.find("format_specifier")), sentence, advice)
    elif "values to unpack" in message:
        sentence = "The names on the left and the values on the right differ in number."
        yield Guess("unpack", scene.statement, sentence)


def _by_zero(scene: Scene) -> Iterator[Guess]:
    divisors = [
        parts_of(node)[-1]
        for node in scene.find(*OPERATIONS)
        if field(node, "operator").rstrip("=") in ("/", "//", "%")
        and parts_of(node)[-1].type not in ("integer", "float")
        and parts_of(node)[0].type != "string"
    ]
    yield crashes.by_zero(scene, divisors)


def _not_there(scene: Scene) -> Iterator[Guess]:
    lookups = scene.find("subscript")
    name = code(field(lookups[0], "value")) if len(lookups) == 1 else ""
    at = scene.the_one(lookups)
    if "Replacement index" in scene.message:
        yield Guess("format", scene.statement, "This text has more `{}` than `format` has values.")
    elif scene.error == "KeyError" and lookups:
        sentence = f"{name or 'The dictionary'} has no key {code(scene.message)}."
        yield Guess("key", at, sentence)
    elif "index out of range" in scene.message and lookups:
        sentence = f"This asks for a position past the end of {name or 'a list'}."
        advice = "Positions count from 0, so the last one is one less than the length."
        yield Guess("index", at, sentence, advice)
    elif "empty" in scene.message:
        yield Guess("empty", scene.statement, "This takes an item from a list that is empty.")
