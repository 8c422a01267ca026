"""What a source file declares and refers to. It works on programs that do not compile."""

import functools
import re
from collections.abc import Iterator

from tree_sitter import Node

from twentyone.submission.syntax.trees import parse, text_of, within

_JAVA_TYPES = {
    f"{kind}_declaration" for kind in ("class", "interface", "enum", "record", "annotation_type")
}
_JAVA_VARIABLES = {"variable_declarator", "formal_parameter", "enhanced_for_statement"}
_JAVA_QUALIFIED = {"method_invocation", "field_access", "method_reference"}
_LOOPS = {f"{kind}_statement" for kind in ("while", "for", "enhanced_for", "do")}
_LITERALS = {"integer", "decimal_integer_literal", "character_literal", "string", "string_literal"}
_PYTHON_BLOCKS = {f"{kind}_statement" for kind in ("while", "for", "if", "try", "with")}


class Outline:
    """What one file declares, refers to and does, as far as its source shows."""

    def __init__(self, text: str, language: str) -> None:
        self.identifiers: set[str] = set()
        self.strings: list[str] = []
        self.numbers: set[int] = set()  # written alone, in quotes or not
        self.loops = 0
        # Dotted. `from a import b` gives `a.b`, whether b is a module or not.
        self.imports: set[str] = set()
        self.types: set[str] = set()  # the classes that it declares, at any depth
        self.reads = False  # from the keyboard
        self.prints = False
        self.may_start = False  # running it would do something
        self.can_start = False  # it looks like a whole program
        # Python
        self.sure_imports: set[str] = set()  # those at the top level
        self.writes_sets = False  # in braces
        self.annotates_early = False  # with a class that is not yet defined
        # Java
        self.package = ""
        self.top_types: set[str] = set()
        self.public_type = ""
        self.type_uses: set[str] = set()

        root = parse(text, language)
        self.is_broken = root.has_error
        if language == "java":
            self._read_java(root)
        else:
            self._read_python(root)

    def _tally(self, node: Node) -> None:
        self.loops += node.type in _LOOPS
        if node.type in _LITERALS and (number := re.fullmatch(r"\W?(\d{1,9})\W?", text_of(node))):
            self.numbers.add(int(number[1]))

    def _read_python(self, root: Node) -> None:
        functions = set()
        for node in within(root):
            self._tally(node)
            if node.type == "identifier":
                self.identifiers.add(text_of(node))
            elif node.type == "string_content":
                self.strings.append(text_of(node))
            elif node.type in ("set", "set_comprehension"):
                self.writes_sets = True
            elif node.type == "class_definition":
                self.types.add(text_of(node.child_by_field_name("name")))
            elif node.type == "function_definition":
                functions.add(text_of(node.child_by_field_name("name")))
            elif node.type == "call":
                called = node.child_by_field_name("function")
                if called and called.type == "identifier":
                    self.prints |= called.text == b"print"
                    self.reads |= called.text == b"input"
            else:
                self.imports.update(_python_imports(node))
        self.reads |= "stdin" in self.identifiers
        if self.types and not self.is_broken:
            self.annotates_early = _annotates_early(root)
        self._read_python_top_level(root, functions)

    def _read_python_top_level(self, root: Node, functions: set[str]) -> None:
        """What running the file would do. `functions` are those that it defines."""
        self.may_start = self.is_broken
        for statement in root.named_children:
            self.sure_imports.update(_python_imports(statement))
            if statement.type in _PYTHON_BLOCKS:
                condition = text_of(statement.child_by_field_name("condition"))
                self.may_start = True
                self.can_start |= statement.type == "while_statement" or "__name__" in condition
            elif statement.type in ("expression_statement", "raise_statement"):
                called_names = {
                    text_of(node.child_by_field_name("function"))
                    for node in within(statement)
                    if node.type == "call" and node.end_byte - node.start_byte < 1000
                }
                self.can_start |= not functions.isdisjoint(called_names)
                is_call = any(child.type == "call" for child in statement.named_children)
                self.may_start |= is_call or self.can_start

    def _read_java(self, root: Node) -> None:
        qualifiers, variables = set(), set()
        for node in within(root):
            self._tally(node)
            kind = node.type
            if kind == "identifier":
                self.identifiers.add(text_of(node))
            elif kind == "type_identifier":
                self.type_uses.add(text_of(node))
            elif kind in ("string_fragment", "multiline_string_fragment"):
                self.strings.append(text_of(node))
            elif kind in _JAVA_TYPES or kind == "type_parameter":
                self.types.add(text_of(node.child_by_field_name("name") or node.named_child(0)))
            elif kind in _JAVA_VARIABLES:
                variables.add(text_of(node.child_by_field_name("name")))
            elif kind == "method_declaration":
                self.can_start |= text_of(node.child_by_field_name("name")) == "main"
            elif kind in ("annotation", "marker_annotation"):
                self.type_uses.add(text_of(node.child_by_field_name("name")))
            elif kind == "import_declaration":
                names = [_dotted(n) for n in node.named_children if "comment" not in n.type]
                self.imports.add(".".join(names))
            elif kind == "package_declaration":
                names = [_dotted(n) for n in node.named_children if "identifier" in n.type]
                self.package = "".join(names)
            elif kind in _JAVA_QUALIFIED:
                qualifiers.add(_java_qualifier(node))
        self.identifiers |= self.type_uses
        if not self.identifiers.isdisjoint(("forName", "loadClass")):
            self.type_uses |= {text.rpartition(".")[2] for text in self.strings}
        self.type_uses |= qualifiers - variables - {""}
        if self.is_broken:  # What a name stands for is then a guess, so go by its capital.
            self.type_uses |= {name for name in self.identifiers if name[:1].isupper()}
            self.can_start |= "main" in self.identifiers
        for node in root.named_children:
            if node.type in _JAVA_TYPES:
                name = text_of(node.child_by_field_name("name"))
                self.top_types.add(name)
                if any(word.type == "public" for word in node.children[0].children):
                    self.public_type = self.public_type or name
        self.may_start = self.can_start
        self.prints = not self.identifiers.isdisjoint(("print", "println", "printf"))
        self.reads = not self.identifiers.isdisjoint(("in", "console", "readln"))


outline = functools.lru_cache(256)(Outline)  # Choosing a program and building it both ask.


def _dotted(node: Node | None) -> str:
    return "".join(text_of(node).replace("\\", "").split())


def _python_imports(node: Node) -> Iterator[str]:
    if node.type not in ("import_statement", "import_from_statement"):
        return
    module = _dotted(node.child_by_field_name("module_name"))
    prefix = module if not module or module.endswith(".") else f"{module}."
    names = node.children_by_field_name("name")
    yield from (prefix + _dotted(name.child_by_field_name("name") or name) for name in names)
    if not names:
        yield f"{prefix}*"


def _annotates_early(root: Node) -> bool:
    """Whether a top-level class is first named in an annotation that is evaluated at once."""
    undefined = {
        text_of(definition.child_by_field_name("name"))
        for statement in root.named_children
        for definition in (statement, statement.child_by_field_name("definition"))
        if definition and definition.type == "class_definition"
    }
    for statement in root.named_children:
        pending, named = [(statement, False)], set()
        for node, is_annotation in pending:
            if node.type in ("future_import_statement", "wildcard_import"):
                return False
            if node.type == "identifier" and text_of(node) in undefined:
                if is_annotation:
                    return True
                named.add(text_of(node))
            # A function's body runs later, and the name after a dot is no variable.
            field = {"function_definition": "body", "attribute": "attribute"}.get(node.type)
            skipped = node.child_by_field_name(field) if field else None
            pending += [
                (child, is_annotation or child.type == "type")
                for child in node.named_children
                if child != skipped
            ]
        undefined -= named
    return False


def _java_qualifier(node: Node) -> str:
    """The name before the dot, which is a type's unless it is a variable's."""
    is_reference = node.type == "method_reference"
    before = node.named_child(0) if is_reference else node.child_by_field_name("object")
    if before and before.type == "field_access":  # as in shapes.Circle.draw()
        name = text_of(before.child_by_field_name("field"))
        return name if name[:1].isupper() else ""
    return text_of(before) if before and before.type == "identifier" else ""
