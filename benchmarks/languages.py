"""Writes a sketch out as Python or as Java, with one student's habits."""

import random
import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

PLACEHOLDER = re.compile(r"\{([^}:]+)(?::(\.\d)f)?\}")
LASTING = {"rng", "game", "wins", "losses", "ties", "hand"}  # from one call to the next
# Each variable's type in Java, and what it starts as.
VARIABLES = {
    **dict.fromkeys(("game", "wins", "losses", "ties", "played", "choice"), ("int", "0")),
    **dict.fromkeys(("hand", "dealer", "card", "value"), ("int", "0")),
    **dict.fromkeys(("over", "playing"), ("boolean", "false")),
    "name": ("String", '""'),
    "percent": ("double", "0"),
    "rng": ("P1Random", "new P1Random()"),
}
INTO_JAVA = (
    (r"\bnot ", "!"),
    (r" and ", " && "),
    (r" or ", " || "),
    (r"\bTrue\b", "true"),
    (r"\bFalse\b", "false"),
    (r" // ", " / "),
    (r"\bstr\(", "String.valueOf("),
    (r"\bexit\(\)", "System.exit(0)"),
    (r"\bP1Random\(", "new P1Random("),
    (r"random\.randrange\(", "new java.util.Random().nextInt("),
    (r"next_int", "nextInt"),
)


class Function(NamedTuple):
    name: str
    parameters: list[str]
    body: str

    @property
    def variables(self) -> list[str]:
        """Those that it uses, but for its parameters."""
        texts = re.sub(r'(?m)^ *#.*|"[^"]*"', _placeholders_in, self.body)
        words = set(re.findall(r"\w+", texts)).difference(self.parameters)
        return [name for name in VARIABLES if name in words]


def _placeholders_in(text: re.Match[str]) -> str:
    return " ".join(expression for expression, _ in PLACEHOLDER.findall(text[0]))


def _functions(sketch: str, chance: random.Random) -> tuple[list[Function], set[str]]:
    """With main last, and the variables that they share."""
    if chance.random() < 0.6:
        sketch = re.sub(r'(?m)^( *)(say\(".*)"\)\n\1blank\(\)$', r'\1\2\\n")', sketch)
    wordiness = chance.choice((0, 0.6, 1, 1))
    sketch = re.sub(r"(?m)^ *#.*\n", lambda m: m[0] * (chance.random() < wordiness), sketch)
    if chance.random() < 0.7:
        sketch = re.sub(r"(?m)^ *\w.*[^:\n]\n(?= *(#|while |choice = ))", r"\g<0>\n", sketch)
    functions = [
        Function(name, re.findall(r"\w+", parameters), textwrap.dedent(body))
        for name, parameters, body in re.findall(r"def (\w+)\((.*)\):\n((?: .*\n|\n)*)", sketch)
    ]
    return functions, {name for each in functions[:-1] for name in each.variables} & LASTING


def _joined(text: str, plain: str, rounded: str) -> str:
    """As a sum of texts. The two patterns say how a value is written."""

    def value(found: re.Match[str]) -> str:
        written = rounded.format(found[1], found[2][1:]) if found[2] else plain.format(found[1])
        return f'" + {written} + "'

    return f'"{PLACEHOLDER.sub(value, text)}"'.removesuffix(' + ""')


def in_python(sketch: str, chance: random.Random) -> str:
    functions, shared = _functions(sketch, chance)
    likes_f_strings, has_main = chance.random() < 0.5, chance.random() < 0.25

    def printed(found: re.Match[str]) -> str:
        if likes_f_strings and "{" in found[1]:
            return f'print(f"{found[1]}")'
        return f"print({_joined(found[1], 'str({})', 'str(round({}, {}))')})"

    pieces = ["import random\n" * ("random." in sketch) + "from p1_random import P1Random\n"]
    for function in functions:
        body = re.sub(r'say\("(.*)"\)', printed, function.body).replace("blank()", "print()")
        body = re.sub(r"read\((.*)\)", r"int(input(\1))", body)
        if function.name == "main" and not has_main:
            pieces.append(body)
            continue
        if used := [name for name in function.variables if name in shared]:
            body = f"global {', '.join(used)}\n{body}"
        head = f"def {function.name}({', '.join(function.parameters)}):\n"
        pieces.append(head + textwrap.indent(body, "    "))
    return "\n\n".join(pieces) + '\n\nif __name__ == "__main__":\n    main()\n' * has_main


def in_java(sketch: str, chance: random.Random) -> str:
    functions, shared = _functions(sketch, chance)
    likes_printf = chance.random() < 0.3
    members = ["static Scanner keyboard = new Scanner(System.in);"]
    members += [f"static {_declared(name)}" for name in sorted(shared)]
    for function in functions:
        own = [name for name in function.variables if name not in shared]
        # One that is first set outside any block is declared on the spot.
        body, undeclared = function.body, []
        for name in own:
            first = re.search(rf"(?m)^(?!.*#).*\b{name}\b", body)
            if first and first[0] == name:
                body = f"{body[: first.start()]}{VARIABLES[name][0]} {body[first.start() :]}"
            else:
                undeclared.append(_declared(name))
        parameters = ", ".join(f"{VARIABLES[name][0]} {name}" for name in function.parameters)
        kind = "String" if "return" in body else "void"
        if function.name == "main":
            parameters = "String[] args"
        head = f"public static {kind} {function.name}({parameters}) {{"
        lines = [*undeclared, *_with_braces(body, likes_printf)]
        members += ["", head, textwrap.indent("\n".join(lines), "    "), "}"]
    inside = textwrap.indent("\n".join(members), "    ")
    source = f"import java.util.Scanner;\n\npublic class Blackjack {{\n{inside}\n}}\n"
    if chance.random() < 0.5:
        source = re.sub(r"\}\n\s*else", "} else", source)
    return source.replace(" += 1;", "++;") if chance.random() < 0.6 else source


def _declared(name: str) -> str:
    return "{1} {0} = {2};".format(name, *VARIABLES[name])


def _with_braces(body: str, likes_printf: bool) -> Iterator[str]:
    closers: list[str] = []  # a line for each open block
    for line in [*body.splitlines(), "end"]:
        code = line.lstrip()
        indent = line.removesuffix(code)
        while code and len(closers) > len(indent) // 4:
            yield from filter(None, [closers.pop()])
        if code.endswith(":") and not code.startswith("#"):
            opener, closer = _block(code[:-1])
            closers.append(closer and indent + closer)
            yield indent + opener
        elif code not in ("end", "pass"):
            yield textwrap.indent(_statement(code, likes_printf), indent)


def _block(head: str) -> tuple[str, str]:
    """How it opens and how it closes. "unbroken 3" is a case without its break."""
    word, _, rest = head.partition(" ")
    if word in ("case", "unbroken"):
        return "default:" if rest == "_" else f"case {rest}:", "    break;" * (word == "case")
    keyword = {"elif": "else if", "match": "switch"}.get(word, word)
    return f"{keyword} ({_expression(rest)}) {{" if rest else f"{keyword} {{", "}"


def _statement(code: str, likes_printf: bool) -> str:
    if not code or code.startswith("#"):
        return code.replace("#", "//")
    if code == "blank()":
        return "System.out.println();"
    if asked := re.fullmatch(r"choice = read\((.*)\)", code):
        return f"System.out.print({asked[1]});\nchoice = keyboard.nextInt();"
    if not (said := re.fullmatch(r'say\("(.*)"\)', code)):
        return f"{_expression(code)};"
    if likes_printf and (found := PLACEHOLDER.search(said[1])):
        form = PLACEHOLDER.sub(f"%{found[2]}f" if found[2] else "%s", said[1].replace("%", "%%"))
        return f'System.out.printf("{form}%n", {found[1]});'
    rounded = 'String.format("%.{1}f", {0})'
    return f"System.out.println({_joined(said[1], '{}', rounded)});"


def _expression(code: str) -> str:
    for pattern, java in INTO_JAVA:
        code = re.sub(pattern, java, code)
    return code
