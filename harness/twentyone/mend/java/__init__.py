"""Java source, for mending."""

import json
import re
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
    after,
    applied,
    before,
    below,
    name_called,
)
from twentyone.mend.java import slips
from twentyone.mend.java.scopes import (
    JUMPS,
    LOOPS,
    TYPES,
    Variable,
    completes,
    modifiers_of,
    variables_of,
    zero_of,
)
from twentyone.mend.java.switches import (
    BEGINS_STATEMENT,
    ENDS_STATEMENT,
    NEW_STATEMENT,
    SWITCH,
    Insertion,
    owners_of_lines,
    switched,
    with_insertions,
)
from twentyone.submission.syntax import parse, text_of

KINDS: dict[str, StatementKind] = {
    "if_statement": "if",
    "expression_statement": "simple",
    "local_variable_declaration": "declaration",
    **dict.fromkeys(LOOPS, "loop"),
    **dict.fromkeys(JUMPS, "jump"),
}
LIBRARY: dict[str, Kind] = {
    **dict.fromkeys(("nextInt", "parseInt", "size", "length"), "whole"),
    **dict.fromkeys(("round", "floor", "ceil", "rint", "nextDouble"), "fraction"),
    **dict.fromkeys(("next", "nextLine", "trim"), "text"),
}


def _with_braces(text: str) -> str:
    """Every branch and loop body as a block, on the same lines."""
    changes = []
    for node in below(parse(text, "java")):
        roles = ("consequence", "alternative") if node.type == "if_statement" else ("body",)
        for role in roles if node.type in ("if_statement", *LOOPS) else ():
            body = node.child_by_field_name(role)
            is_chain = role == "alternative" and body and body.type == "if_statement"
            if body and body.type != "block" and not is_chain:
                changes.append(Change(body.start_byte, body.start_byte, "{ "))
                changes.append(Change(body.end_byte, body.end_byte, " }"))
    return applied(text.encode(), changes).decode()


class JavaCode(Code):
    language = "java"
    AND, OR, NOT, TRUE, FALSE = "&&", "||", "!", "true", "false"
    LEAST, END, READ_LINE = "Math.min", ";", "new java.util.Scanner(System.in).nextLine()"

    def __init__(self, text: str) -> None:
        self._scopes: dict[Gap, dict[str, Variable]] = {}
        self._visible: dict[Gap, dict[str, Kind]] = {}
        super().__init__(_with_braces(text))

    def _read(self) -> None:
        self._variables = list(variables_of(self.root))
        top = Block(None)
        for node in below(self.root):
            body = node.child_by_field_name("body")
            if node.type in ("method_declaration", "constructor_declaration") and body:
                function = self._add_statement(node, top, "function")
                function.clauses.append(Clause(node, None, self._block(body.children, function)))
            elif node.type == "field_declaration":
                top.statements.append(Statement(node, top, "declaration"))
                self._add_values(top.statements[-1])

    def _add_values(self, declaration: Statement) -> None:
        for declarator in declaration.node.children_by_field_name("declarator"):
            if value := declarator.child_by_field_name("value"):
                self._add_site(value, declaration)

    def _block(self, children: Iterable[Node], owner: Statement) -> Block:
        block = Block(owner)
        for node in children:
            is_call_of_super = node.type == "explicit_constructor_invocation"
            if not node.is_named or node.type.endswith(("comment", "label")) or is_call_of_super:
                continue
            inner = node.named_children[-1] if node.type == "labeled_statement" else node
            statement = self._add_statement(node, block, KINDS.get(inner.type, "other"))
            if statement.kind in ("simple", "jump"):
                self._add_site(inner, statement)
            elif statement.kind == "declaration":
                self._add_values(statement)
            else:
                self._clauses(inner, statement)
        return block

    def _clauses(self, node: Node, statement: Statement) -> None:
        if node.type in ("block", "switch_block_statement_group"):
            inner = [part for part in node.named_children if not part.type.endswith("label")]
            children = inner[0].children if [p.type for p in inner] == ["block"] else node.children
            statement.clauses.append(Clause(node, None, self._block(children, statement)))
            return
        condition = node.child_by_field_name("condition") if node.type in KINDS else None
        if condition and condition.type == "parenthesized_expression":
            condition = condition.named_children[0]
        if condition and condition.type != "true":  # The compiler relies on `while (true)`.
            self._add_site(condition, statement, True)
        body = node.child_by_field_name("consequence") or node.child_by_field_name("body")
        if body and node.type in KINDS:
            statement.clauses.append(Clause(node, condition, self._block(body.children, statement)))
        for child in node.named_children:
            nests = child.type.startswith(("block", "switch_", "catch", "finally", *KINDS))
            is_part = node.type in KINDS and child != node.child_by_field_name("alternative")
            if nests and not is_part and child.type not in ("expression_statement", "switch_label"):
                self._clauses(child, statement)

    def _written_by(self, site: Site) -> Iterable[str]:
        if site.statement.kind == "declaration" and site.node.parent:
            return [text_of(site.node.parent.child_by_field_name("name"))]
        updates = (
            p for p in site.parts if p.type in ("assignment_expression", "update_expression")
        )
        targets = (update.named_children[0] for update in updates)
        return [text_of(name) for target in targets for name in self.variables_in(target)]

    def _in_scope(self, gap: Gap) -> dict[str, Variable]:
        if gap not in self._scopes:
            function, offset = gap.neighbour.function, gap.offset
            is_static = function is None or "static" in modifiers_of(function.node)
            found = {
                each.name: each
                for each in self._variables
                if offset in each.scope and not (each.owner and is_static)
            }
            self._scopes[gap] = found | {
                f"{name}.{member.name}": member
                for name, holder in found.items()
                for member in self._variables
                if member.owner == holder.type and not member.is_private
            }
        return self._scopes[gap]

    def visible_at(self, gap: Gap) -> Mapping[str, Kind]:
        if gap not in self._visible:
            free = (item for item in self._in_scope(gap).items() if not item[1].is_final)
            self._visible[gap] = {name: TYPES.get(each.type, "other") for name, each in free}
        return self._visible[gap]

    def _kind_of_other(self, node: Node) -> Kind:
        if node.type == "method_invocation":
            if (function := self.functions.get(name_called(node))) is None:
                return LIBRARY.get(name_called(node), "other")
            node = function.node
        if node.type in ("cast_expression", "method_declaration"):
            return TYPES.get(text_of(node.child_by_field_name("type")), "other")
        constants = (each for each in self._variables if each.name == text_of(node))
        return next((TYPES.get(each.type, "other") for each in constants), "other")

    def _declared_in(self, statements: Sequence[Statement]) -> set[str]:
        start, end = statements[0].node.start_byte, statements[-1].node.end_byte
        return {each.name for each in self._variables if start < each.scope.start <= end}

    def can_copy(self, statements: Sequence[Statement], gap: Gap) -> bool:
        there, here = self._in_scope(before(statements[0])), self._in_scope(gap)
        used = frozenset().union(*(each.names for each in statements)) & there.keys()
        if any(name not in here or here[name].type != there[name].type for name in used):
            return False
        jumps = {s.text for each in statements for s in each.within if s.kind == "jump"}
        if statements[0].function is gap.neighbour.function:
            jumps = {jump for jump in jumps if not jump.startswith("return")}
        allowed = {jump.replace(" ", "") for jump in self.jumps_at(gap)} if jumps else set()
        return jumps <= allowed and self._declared_in(statements).isdisjoint(here)

    def jumps_at(self, gap: Gap) -> list[str]:
        jumps = []
        owner = gap.block.owner
        while owner and owner.kind != "function":
            if owner.kind == "loop":
                jumps += ["break;", "continue;"]
            if owner.kind == "loop" and owner.node.type == "labeled_statement":
                label = text_of(owner.node.named_children[0])
                jumps += [f"break {label};", f"continue {label};"]
            if owner.node.type.startswith("switch"):
                jumps.append("break;")
            owner = owner.block.owner
        jumps += ["return;"] * self._returns_nothing(gap.neighbour)
        return [*dict.fromkeys(jumps), "System.exit(0);"]

    def _returns_nothing(self, statement: Statement) -> bool:
        function = statement.function
        return function is not None and text_of(function.node.child_by_field_name("type")) == "void"

    def rewrite(self, site: Site, parts: Mapping[Node, str]) -> Change | None:
        start, end = site.node.start_byte, site.node.end_byte
        changes = [Change(part.start_byte, part.end_byte, text) for part, text in parts.items()]
        whole = applied(self.data[:end], changes)[start:].decode()
        if site.is_condition:
            choice = f"{SWITCH} ? ({whole}) : "
        elif site.statement.kind != "declaration":
            choice = f"if ({SWITCH}) {{ {whole} }} else "
        elif self._is_switchable(site):
            type_name = text_of(site.statement.node.child_by_field_name("type"))
            choice = f"{SWITCH} ? ({type_name}) ({whole}) : "
        else:
            return Change(start, end, whole, None)
        return Change(start, end, whole, ((start, BEGINS_STATEMENT, choice),))

    def _is_switchable(self, declared: Site) -> bool:
        node = declared.statement.node
        is_typed = text_of(node.child_by_field_name("type")) != "var"
        is_constant = "final" in modifiers_of(node)  # It may label a case.
        return is_typed and not is_constant and declared.node.type != "array_initializer"

    def delete(self, statement: Statement) -> Change | None:
        node = statement.node
        is_needed = not (completes(node) or self._returns_nothing(statement))
        is_needed &= "return" in statement.text or "throw" in statement.text
        if statement.kind in ("declaration", "function") or is_needed:
            return None
        skipped = ((node.start_byte, BEGINS_STATEMENT, f"if ({SWITCH}) {{}} else "),)
        above = self.data[: node.start_byte].rstrip(b" \t")
        rest_of_line = self.data[node.end_byte :].partition(b"\n")[0]
        has_own_lines = above.endswith(b"\n") and not rest_of_line.strip()
        start = len(above) - 1 if has_own_lines else node.start_byte  # Leave no blank line.
        return Change(start, node.end_byte, "", skipped)

    def insert(self, gap: Gap, text: str) -> Change | None:
        if gap.position and not completes(gap.neighbour.node):
            return None
        if gap.following and re.search(r"\b(break|continue|return)\b[^;]*;$", text):
            return None  # What follows would be unreachable.
        insertion = gap.offset, NEW_STATEMENT, f"if ({SWITCH}) {{ {text} }}"
        return self.inserted(gap, text)._replace(switched=(insertion,))

    def add_branch(self, chain: Statement, condition: str, body: str) -> Change | None:
        last = chain.clauses[-1]
        if last.condition is None:
            return self._branch_before(last.node, chain, condition, body) if condition else None
        at, (branch, choice) = chain.node.end_byte, self._branch(chain, condition, body)
        return Change(at, at, f" else {branch}", ((at, ENDS_STATEMENT, f" else {choice}"),))

    def add_first_branch(self, chain: Statement, condition: str, body: str) -> Change | None:
        return self._branch_before(chain.node, chain, condition, body)

    def _branch(self, chain: Statement, condition: str, body: str) -> tuple[str, str]:
        """As it is written, and behind a switch."""
        written = self.conditional(condition, body).removeprefix("if () ")
        choice = f"if ({SWITCH} && ({condition or 'true'})) {{ {body} }}"
        return written.replace("\n", f"\n{self.indent_of(chain.node)}"), choice

    def _branch_before(
        self, node: Node, chain: Statement, condition: str, body: str
    ) -> Change | None:
        at, (branch, choice) = node.start_byte, self._branch(chain, condition, body)
        change = Change(at, at, f"{branch} else ", ((at, BEGINS_STATEMENT, f"{choice} else "),))
        return change if completes(chain.node) else None

    def guard(self, statements: Sequence[Statement], condition: str) -> Change | None:
        first, last = statements[0], statements[-1]
        later = first.block.statements[last.index + 1 :]
        declared = self._declared_in(statements) & self._in_scope(after(last)).keys()
        if not completes(last.node) or any(declared & (s.names | s.written) for s in later):
            return None
        start, is_off = first.node.start_byte, f"{SWITCH} && Mend$.skip"
        insertions = [(start, NEW_STATEMENT, f"if ({SWITCH}) Mend$.skip = !({condition});")]
        for each in statements:
            if each.kind != "declaration":
                insertions.append(
                    (each.node.start_byte, BEGINS_STATEMENT, f"if ({is_off}) {{}} else ")
                )
                continue
            if not all(map(self._is_switchable, each.sites)):
                return None
            zero = zero_of(text_of(each.node.child_by_field_name("type")))
            skipped = f"{is_off} ? {zero} : "
            insertions += [(site.node.start_byte, BEGINS_STATEMENT, skipped) for site in each.sites]
        text = self.conditional(condition, self.source_of(statements))
        text = text.replace("\n", f"\n{self.indent_of(first.node)}")
        return Change(start, last.node.end_byte, text, tuple(insertions))

    def declare_flag(self, gap: Gap) -> Change:
        return self.inserted(gap, f"boolean {FLAG} = false;")

    def conditional(self, condition: str, body: str) -> str:
        return f"if ({condition}) {{\n{body}".replace("\n", "\n    ") + "\n}"

    def joined(self, pieces: Sequence[str]) -> str:
        terms = [f"({p})" if n % 2 else json.dumps(p) for n, p in enumerate(pieces) if p or not n]
        return " + ".join(terms)

    def printing(self, pieces: Sequence[str]) -> str:
        return f"System.out.print({self.joined(pieces)});"

    def with_decimals(self, expression: str, decimals: int) -> str:
        return f'String.format("%.{decimals}f", (double) ({expression}))'

    def as_fraction(self, name: str) -> str:
        return f"(double) {name}"

    def read_each(self, loop: Statement) -> list[Change | None]:
        name, body = (loop.node.child_by_field_name(role) for role in ("name", "body"))
        users = [each for each in loop.clauses[0].body.statements if text_of(name) in each.names]
        if body is None or not users:
            return [None]
        read = self.inserted(before(users[0]), f"String {text_of(name)} = {self.READ_LINE};")
        return [
            Change(loop.node.start_byte, body.start_byte, "for (; System.in != null; ) ", None),
            read,
        ]

    def own_edits(self, costs: Mapping[int, float], provided: Sequence[Path]) -> Iterator[Edit]:
        yield from slips.idle_increments(self, costs)
        yield from slips.compared_texts(self, costs)
        yield from slips.made_anew(self, costs)
        yield from slips.library_classes(self, provided)

    def _with_insertions(self, insertions: Iterable[Insertion]) -> str:
        # An edit that is switched off must not leave a variable possibly unassigned.
        zeros = [
            (each.unassigned_at, ENDS_STATEMENT, f" = {zero_of(each.type)}")
            for each in self._variables
            if each.unassigned_at
        ]
        fuelled = [
            (clause.body.statements[0].node.start_byte, ENDS_STATEMENT, "Mend$.step();")
            for statement in self.statements
            for clause in statement.clauses
            if statement.kind in ("loop", "function") and clause.body.statements
        ]
        return with_insertions(self.data, [*zeros, *fuelled, *insertions], self.most_reports)

    def for_tracing(self) -> str:
        def report(line: int, statement: Statement) -> str:
            names = (n for n, kind in self.visible_at(before(statement)).items() if kind != "other")
            pairs = (
                f', "{name}", {f"{holder} == null ? null : " * bool(dot)}{name}'
                for name in names
                for holder, dot, _ in [name.partition(".")]
            )
            return f"Mend$.at({line}{''.join(pairs)})"

        insertions = [
            (each.node.start_byte, NEW_STATEMENT, f"{report(each.line, each)};")
            for each in self.statements
            if each.kind not in ("function", "if")
        ]
        insertions += [
            (
                site.node.start_byte,
                NEW_STATEMENT,
                f"!{report(site.line, site.statement)} ? false : ",
            )
            for site in self.sites
            if site.is_condition
        ]
        return self._with_insertions(insertions)

    def for_trying(self, edits: Sequence[Edit]) -> tuple[str, Mapping[int, Edit]]:
        if edits and edits[0].stands_alone:
            return JavaCode(applied(self.data, edits[0].changes).decode()).for_trying(())
        text = self._with_insertions(switched(edits, FLAG in self.text))
        return text, owners_of_lines(text, edits)

    def order(self, edit: Edit | None, number: int, fuel: int) -> str:
        return f"{number + 1 if edit else 0} {fuel}"
