"""Python source, for mending. Compiling is quick, so each edit is sent to the program as text."""

import functools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from tree_sitter import Node

from twentyone.mend.code import (
    FLAG,
    Block,
    Change,
    Clause,
    Code,
    Edit,
    Gap,
    Kind,
    Site,
    Statement,
    StatementKind,
    applied,
    before,
    name_called,
)
from twentyone.mend.python import slips
from twentyone.submission.syntax import text_of

KINDS: dict[str, StatementKind] = {
    "if_statement": "if",
    "while_statement": "loop",
    "for_statement": "loop",
    "function_definition": "function",
    "expression_statement": "simple",
    "pass_statement": "simple",
    **dict.fromkeys(("break_statement", "continue_statement", "return_statement"), "jump"),
}
# It stands before the source, which is kept so that the host prepares the same imports.
DRIVER = """\
import sys
source, (changes, fuel) = {data!r}, eval(input())
for start, end, text in changes:
    source = source[:start] + text.encode() + source[end:]
shown, reports = {{}}, {reports}
def step(frame, event, _):
    global fuel, reports
    if frame.f_code.co_filename != __file__:
        return None
    fuel -= 1
    if fuel < 0:
        raise TimeoutError
    if reports and event == "line":
        reports -= 1
        values = {{**frame.f_globals, **frame.f_locals}}
        for name, owner in list(values.items()):
            if type(owner).__module__ == "__main__":
                fields = getattr(owner, "__dict__", {{}})
                values |= {{f"{{name}}.{{k}}": v for k, v in fields.items()}}
        news = {{k: v for k, v in values.items()
                if type(v) in (int, float, bool, str) and k[0] != "_" and shown.get(k, ()) != v}}
        shown.update(news)
        fields = [f"{{k}}={{v!r:.30}}" for k, v in news.items()]
        sys.stderr.write("\\1".join(["", str(frame.f_lineno), *fields]))
    return step
code = compile(source.decode(), __file__, "exec")
sys.settrace(step)
exec(code, {{"__name__": "__main__", "__file__": __file__}})
raise SystemExit
"""


class PythonCode(Code):
    language = "python"
    AND, OR, NOT, TRUE, FALSE = "and", "or", "not ", "True", "False"
    LEAST, END, READ_LINE = "min", "", "input()"

    def _read(self) -> None:
        self._block(self.root, None)

    def _block(self, node: Node, owner: Statement | None) -> Block:
        block = Block(owner)
        for child in node.named_children:
            if child.type != "comment":
                statement = self._add_statement(child, block, KINDS.get(child.type, "other"))
                if statement.kind in ("simple", "jump"):
                    self._add_site(child, statement)
                self._clauses(child, statement)
        return block

    def _clauses(self, node: Node, statement: Statement) -> None:
        for child in node.named_children:
            if child.type == "block" and node.type != "match_statement":
                if condition := node.child_by_field_name("condition"):
                    self._add_site(condition, statement, True)
                statement.clauses.append(Clause(node, condition, self._block(child, statement)))
            elif child.type.endswith(("block", "_clause", "_definition")):
                self._clauses(child, statement)

    def _written_by(self, site: Site) -> Iterable[str]:
        assignments = (n for n in site.node.named_children if n.type.endswith("assignment"))
        targets = filter(None, (node.child_by_field_name("left") for node in assignments))
        return [text_of(name) for target in targets for name in self.variables_in(target)]

    @functools.cached_property
    def _kinds(self) -> dict[Statement | None, dict[str, Kind]]:
        """For each function, and for the module, its variables. Literals tell what they hold."""
        kinds: dict[Statement | None, dict[str, Kind]] = {None: {}}
        for function in self.functions.values():
            parameters = function.node.child_by_field_name("parameters") or function.node
            kinds[function] = dict.fromkeys(map(text_of, self.variables_in(parameters)), "whole")
        for site in self.sites:
            for name in sorted(site.written):
                scope = kinds.setdefault(None if "." in name else site.statement.function, {})
                if site.assigned_value and scope.get(name, "whole") == "whole":
                    kind = self.kind_of(site.assigned_value, kinds[None] | scope)
                    scope[name] = "whole" if kind == "fraction" else kind
        return kinds

    def _kind_of_other(self, node: Node) -> Kind:
        if node.type == "call":
            called = name_called(node)
            if called in ("input", "str", "format", "strip", "lower", "upper"):
                return "text"
            return "other" if called[:1].isupper() or called == "print" else "whole"
        if node.type.startswith(("comparison", "boolean", "not")):
            return "flag"
        is_number = node.type.startswith(("identifier", "attribute", "subscript", "cond", "unary"))
        return "whole" if is_number or node.type == "none" else "other"

    def visible_at(self, gap: Gap) -> Mapping[str, Kind]:
        return self._kinds[None] | self._kinds.get(gap.neighbour.function, {})

    def can_copy(self, statements: Sequence[Statement], gap: Gap) -> bool:
        return all(statement.kind not in ("function", "other") for statement in statements)

    def jumps_at(self, gap: Gap) -> list[str]:
        jumps = ["break", "continue"] if gap.neighbour.enclosing("loop") else []
        return [*jumps, *["return"] * bool(gap.neighbour.function), "raise SystemExit"]

    def rewrite(self, site: Site, parts: Mapping[Node, str]) -> Change:
        start, end = min(p.start_byte for p in parts), max(p.end_byte for p in parts)
        changes = [Change(part.start_byte, part.end_byte, text) for part, text in parts.items()]
        return Change(start, end, applied(self.data[:end], changes)[start:].decode())

    def delete(self, statement: Statement) -> Change:
        return Change(statement.node.start_byte, statement.node.end_byte, "pass")

    def _has_own_line(self, statement: Statement) -> bool:
        return len(self.indent_of(statement.node).encode()) == statement.node.start_point[1]

    def insert(self, gap: Gap, text: str) -> Change | None:
        if self._has_own_line(gap.neighbour):
            return self.inserted(gap, text)
        if "\n" in text:  # The block shares its line with its `if`.
            return None
        return Change(gap.offset, gap.offset, f"; {text}" if gap.position else f"{text}; ")

    def add_branch(self, chain: Statement, condition: str, body: str) -> Change | None:
        last, indent = chain.clauses[-1], self.indent_of(chain.node)
        branch = f"el{self.conditional(condition, body)}".replace("elif :", "else:", 1)
        branch = branch.replace("\n", f"\n{indent}")
        if last.condition:
            return Change(chain.node.end_byte, chain.node.end_byte, f"\n{indent}{branch}")
        at = last.node.start_byte
        return Change(at, at, f"{branch}\n{indent}") if condition else None

    def add_first_branch(self, chain: Statement, condition: str, body: str) -> Change:
        branch = f"{self.conditional(condition, body)}\nel"
        at = chain.node.start_byte
        return Change(at, at, branch.replace("\n", f"\n{self.indent_of(chain.node)}"))

    def guard(self, statements: Sequence[Statement], condition: str) -> Change | None:
        first, last = statements[0].node, statements[-1].node
        text = self.conditional(condition, self.source_of(statements))
        text = text.replace("\n", f"\n{self.indent_of(first)}")
        change = Change(first.start_byte, last.end_byte, text)
        return change if self._has_own_line(statements[0]) else None

    def declare_flag(self, gap: Gap) -> Change | None:
        return self.insert(gap, f"{FLAG} = False")

    def conditional(self, condition: str, body: str) -> str:
        return f"if {condition}:\n{body}".replace("\n", "\n    ")

    def joined(self, pieces: Sequence[str]) -> str:
        terms = [f"str({p})" if n % 2 else repr(p) for n, p in enumerate(pieces) if p]
        return " + ".join(terms) or repr("")

    def printing(self, pieces: Sequence[str]) -> str:
        *first, last = pieces
        end = "" if last.endswith("\n") else ", end=''"
        text = self.joined([*first, last.removesuffix("\n")])
        return f"print({text}{end})"

    def with_decimals(self, expression: str, decimals: int) -> str:
        return f"format({expression}, '.{decimals}f')"

    def as_fraction(self, name: str) -> str:
        return name

    def read_each(self, loop: Statement) -> list[Change | None]:
        name, listed = (loop.node.child_by_field_name(role) for role in ("left", "right"))
        users = [each for each in loop.clauses[0].body.statements if text_of(name) in each.names]
        if listed is None or not users:
            return [None]
        read = self.insert(before(users[0]), f"{text_of(name)} = {self.READ_LINE}")
        return [Change(loop.node.start_byte, listed.end_byte, "while True"), read]

    def own_edits(self, costs: Mapping[int, float], provided: Sequence[Path]) -> Iterator[Edit]:
        yield from slips.undeclared_globals(self, costs, self._kinds[None].keys())
        yield from slips.idle_comparisons(self, costs)
        yield from slips.texts_against_numbers(self)
        yield from slips.library_generator(self, provided)

    @functools.cached_property
    def _after_a_driver(self) -> str:
        """The source, without the imports that may only stand first in a file."""
        futures = (n for n in self.root.named_children if n.type == "future_import_statement")
        return applied(
            self.data, [Change(n.start_byte, n.end_byte, "pass") for n in futures]
        ).decode()

    def for_tracing(self) -> str:
        return DRIVER.format(data=self.data, reports=self.most_reports) + self._after_a_driver

    def for_trying(self, edits: Sequence[Edit]) -> tuple[str, Mapping[int, Edit]]:
        return DRIVER.format(data=self.data, reports=0) + self._after_a_driver, {}

    def order(self, edit: Edit | None, number: int, fuel: int) -> str:
        changes = sorted((change[:3] for change in edit.changes), reverse=True) if edit else []
        return ascii((changes, fuel))
