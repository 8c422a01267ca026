"""Compiles the student's files, plainly or with probes. Every line keeps its number."""

from __future__ import annotations

import _ast

from .probes import Condition

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection
    from types import CodeType
    from typing import Any

ast: Any = _ast  # The module `ast` takes longer to import than a run does.
MOST_CONDITIONS = 2500
TESTS = ("test", "ifs", "guard")
UNTOUCHED = ("annotation", "returns", "pattern", "ctx", "op", "ops")
SCOPES = (ast.FunctionDef, ast.ClassDef)
LEAVES = (ast.Name, ast.Constant)


def at(node: Any) -> dict[str, int]:
    line, column = node.lineno, node.col_offset
    return {"lineno": line, "end_lineno": line, "col_offset": column, "end_col_offset": column}


def excusing(node: Any, excused: Collection[tuple[int, int]]) -> list[Any]:
    """An import becomes one statement for each of its names."""
    if not isinstance(node, ast.Import | ast.ImportFrom):
        return [node]
    steps, place = [], at(node)
    fields = {name: getattr(node, name) for name in node._fields}
    for alias in node.names:
        step = type(node)(**{**fields, "names": [alias]}, **place)
        if (alias.lineno, alias.col_offset) in excused:
            anything = ast.ExceptHandler(None, None, [ast.Pass(**place)], **place)
            step = ast.Try([step], [anything], [], [], **place)
        steps.append(step)
    return steps


def parse(source: str, path: str, excused: Collection[tuple[int, int]]) -> Any:
    """The imported names that stand at an `excused` line and column may be missing."""
    tree: Any = compile(source, path, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
    waiting = [tree] if excused else []
    for block in waiting:
        block.body = [step for node in block.body for step in excusing(node, excused)]
        waiting += [node for node in block.body if isinstance(node, SCOPES)]
    return tree


def plain(source: str, path: str, excused: Collection[tuple[int, int]]) -> CodeType:
    tree = parse(source, path, excused) if excused else source
    code: CodeType = compile(tree, path, "exec", dont_inherit=True)
    return code


class Prober:
    """Numbers the conditions of one program. Each is a constant of the code, and has no name."""

    def __init__(self) -> None:
        self.conditions: dict[str, Condition] = {}  # by the text that holds its place

    def compile(self, source: str, path: str, excused: Collection[tuple[int, int]]) -> CodeType:
        tree = self.visit(parse(source, path, excused), tested=False)
        return self.link(compile(tree, path, "exec", dont_inherit=True))

    def link(self, code: CodeType) -> CodeType:
        constants: list[object] = []
        for constant in code.co_consts:
            if isinstance(constant, str):
                constant = self.conditions.get(constant, constant)
            constants.append(self.link(constant) if isinstance(constant, type(code)) else constant)
        return code.replace(co_consts=tuple(constants))

    def new(self, operator: str = "") -> str:
        key = f"\0twentyone condition {len(self.conditions)}"
        self.conditions[key] = Condition(len(self.conditions), operator)
        return key

    def call(self, key: str, method: str, node: Any, *arguments: Any) -> Any:
        place = at(node)
        function = ast.Attribute(ast.Constant(key, **place), method, ast.Load(), **place)
        return ast.Call(function, list(arguments), [], **place)

    def visit(self, node: Any, tested: bool) -> Any:
        """`tested` says that only the node's truth matters."""
        kind = type(node)
        if not isinstance(node, ast.AST) or len(self.conditions) >= MOST_CONDITIONS:
            return node
        logical = kind is ast.BoolOp or (kind is ast.UnaryOp and type(node.op) is ast.Not)
        for field in () if kind in LEAVES else node._fields:
            if field not in UNTOUCHED:
                inner = field in TESTS or (logical and (tested or kind is ast.UnaryOp))
                value = getattr(node, field, None)
                if type(value) is list:
                    value[:] = [self.visit(item, inner) for item in value]
                elif isinstance(value, ast.AST):
                    setattr(node, field, self.visit(value, inner))
        if kind is ast.Compare:
            return self.comparison(node)
        if kind is ast.Match:
            self.cases(node)
        elif tested and not logical and kind is not ast.Constant:
            return self.call(self.new(), "truth", node, node)
        return node

    def comparison(self, node: Any) -> Any:
        left, links = node.left, []
        for operator, right in zip(node.ops, node.comparators, strict=True):
            key, last = self.new(type(operator).__name__), right is node.comparators[-1]
            links.append(self.call(key, "compare" if last else "link", node, left, right))
            left = self.call(key, "operand", node)
        return links[0] if len(links) == 1 else ast.BoolOp(ast.And(), links, **at(node))

    def cases(self, node: Any) -> None:
        def matched(key: str, outcome: bool, where: Any) -> Any:
            call = self.call(key, "matched", where, ast.Constant(outcome, **at(where)))
            return ast.Expr(call, **at(where))

        earlier: list[Condition] = []
        for case in node.cases:
            key = self.new()
            self.conditions[key].earlier_cases = list(earlier)
            earlier.append(self.conditions[key])
            case.body.insert(0, matched(key, True, case.pattern))
        if case.guard or not always_matches(case.pattern):
            anything = ast.MatchAs(None, None, **at(node))
            node.cases.append(ast.match_case(anything, None, [matched(key, False, node)]))


def always_matches(pattern: Any) -> bool:
    if type(pattern) is ast.MatchOr:
        return always_matches(pattern.patterns[-1])
    return type(pattern) is ast.MatchAs and (not pattern.pattern or always_matches(pattern.pattern))
