"""Light reading of Python source. It must work on programs that do not compile."""

import re

_PYTHON_IMPORT = re.compile(
    r"(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*"
    r"(\([^()]{0,2000}\)|(?:\\\n|[^\n#;])*)",
    re.MULTILINE,
)
_PYTHON_NOISE = re.compile(
    r"""#[^\n]*|("{3}|'{3}).*?(?:\1|\Z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?""", re.DOTALL
)


def python_imports(text: str) -> set[str]:
    """Dotted names: `from a import b` gives `a.b`, whether b is a module or not."""
    found = set()
    for package, names in _PYTHON_IMPORT.findall(text):
        for name in names.strip("()").replace("\\", " ").split(","):
            if words := name.split():
                found.add(f"{package}.{words[0]}".strip("."))
    return found


def python_code(text: str) -> str:
    """The text without its comments and literals."""
    return _PYTHON_NOISE.sub(" ", text)
