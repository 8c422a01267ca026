"""Our example programs as a class, and ways to disguise one."""

import ast
import functools
import itertools
import re

from support import SUBMISSIONS
from twentyone.text import decode

SUFFIX = {"python": ".py", "java": ".java"}
STRING = r'f?"(?:\\.|[^"\\\n])*"'


@functools.cache
def examples():
    """The text of each example that is one file, by its name."""
    found = {}
    for folder in sorted(SUBMISSIONS.iterdir()):
        suffix = SUFFIX.get(language_of(folder.name))
        files = [file for file in folder.rglob(f"*{suffix}") if file.is_file()]
        if len(files) == 1:
            found[folder.name] = decode(files[0].read_bytes())
    return found


def language_of(name):
    return name.split("-")[0]


def renamed(text, language, mark="my"):
    if language == "python":
        tree = ast.parse(text)
        nodes = list(ast.walk(tree))
        own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        own |= {n.name for n in nodes if isinstance(n, ast.FunctionDef)} - {"main"}
        own |= {n.arg for n in nodes if isinstance(n, ast.arg)}
        for node, field in itertools.product(nodes, ("id", "name", "arg")):
            if getattr(node, field, None) in own:
                setattr(node, field, f"{mark}_{getattr(node, field)[::-1]}")
        return ast.unparse(tree)
    own = set(re.findall(r"\b(?:int|void|String|boolean|double|Scanner) (\w+)", text)) - {"main"}
    return re.sub(rf"{STRING}|\w+", lambda m: mark + m[0][::-1] if m[0] in own else m[0], text)


def reformatted(text, language):
    if language == "python":
        return ast.unparse(ast.parse(text)).replace("    ", "\t")
    spread = {"(": " (\n", ",": "\n, ", "{": "\n{\n", ";": " ;\n"}
    return re.sub(rf"{STRING}|//.*|[(,{{;]", lambda m: spread.get(m[0], m[0]), text)


def commented(text, language):
    mark = "#" if language == "python" else "//"
    return text.replace("\n", f'  {mark} it\'s all "my own" work\n')


def reordered(text, language):
    function = r"^def .*\n(?:[ \t].*\n|\n)+" if language == "python" else r"^    static \w+ \w+\("
    if language == "java":
        function += r"(?s:.*?)^    }\n"
    functions = re.findall(function, text, re.M)
    assert len(functions) > 1
    return re.sub(function, lambda _: functions.pop(), text, flags=re.M)


def padded(text, language, start=100):
    """Unused code, and before every third simple statement one that looks used."""
    numbers = itertools.count(start)
    if language == "python":
        simple, lines = (
            r"^( +)(?=print|show|\w+ \+?= )",
            ["spare{0} = {0}", "steps.append({0})", ""],
        )
        unused = "".join(
            f"def extra{n}(a):\n    print(a * {n})\n" for n in range(start, start + 40)
        )
        text = f"steps = []\n{unused}{text}"
    else:
        simple, lines = r"^( {8,})(?=System|int )", ["int spare{0} = {0};", "Math.abs({0});", ""]
        unused = "".join(f"int extra{n}(int a) {{ return a * {n}; }}\n" for n in range(40))
        text = f"{text}\nclass Extra {{\n{unused}}}\n"

    def before(found):
        number = next(numbers)
        return f"{found[1]}{lines[number % 3].format(number)}\n{found[1]}"

    return re.sub(simple, before, text, flags=re.M)


DISGUISES = (reordered, padded, renamed, reformatted, commented)


def disguised(text, language):
    for disguise in DISGUISES:
        text = disguise(text, language)
    return text
