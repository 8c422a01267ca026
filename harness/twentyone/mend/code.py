"""A source file as blocks of statements, and the changes that can be made to it."""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from tree_sitter import Node

from twentyone.submission.syntax import line_of, parse, text_of

Kind = Literal["whole", "fraction", "flag", "text", "other"]  # of a value
StatementKind = Literal["simple", "declaration", "jump", "if", "loop", "function", "other"]

NUMERIC = ("whole", "fraction")
WHOLE_NUMBERS = ("integer", "decimal_integer_literal")
TEXTS = ("string", "string_literal")
CALLS = ("call", "method_invocation")
FLAG = "skipping_"  # the one variable that an edit may add


class Change(NamedTuple):
    """Bytes `start` to `end` become `text`."""

    start: int
    end: int
    text: str
    # Where all edits are compiled at once (see java/switches.py): insertions with the same effect
    # while the edit is switched on. None if it has to be compiled by itself.
    switched: tuple[tuple[int, int, str], ...] | None = ()


class Edit(NamedTuple):
    cost: float  # The lower, the likelier it is what a person would do.
    line: int
    changes: tuple[Change, ...]
    also: tuple[int, ...] = ()  # the copied places that get the same change
    advice: str = ""  # what a student needs to know about this kind of slip

    @property
    def stands_alone(self) -> bool:
        return any(change.switched is None for change in self.changes)

    @property
    def added(self) -> str:
        """Its text, if it only adds."""
        only_adds = all(change.start == change.end for change in self.changes)
        return " ".join(change.text for change in self.changes) if only_adds else ""


def edit_of(
    cost: float, line: int, *changes: Change | None, also: Iterable[int] = (), advice: str = ""
) -> list[Edit]:
    """One edit, or none if the language refuses a part of it."""
    if None in changes or not changes:
        return []
    others = tuple(number for number in also if number != line)
    return [Edit(cost, line, tuple(filter(None, changes)), others, advice)]


@dataclass(eq=False)
class Block:
    owner: "Statement | None"
    statements: "list[Statement]" = field(default_factory=list)

    @property
    def without_jump(self) -> "list[Statement]":
        ends_in_jump = self.statements and self.statements[-1].kind == "jump"
        return self.statements[:-1] if ends_in_jump else self.statements


class Clause(NamedTuple):
    """One branch of an `if` chain or a switch, or the body of a loop or a function."""

    node: Node
    condition: Node | None
    body: Block


@dataclass(eq=False)
class Statement:
    node: Node
    block: Block
    kind: StatementKind
    clauses: list[Clause] = field(default_factory=list)
    sites: "list[Site]" = field(default_factory=list)  # its own, not those of its blocks

    @cached_property
    def line(self) -> int:
        return line_of(self.node)

    @cached_property
    def lines(self) -> range:
        return range(self.line, self.node.end_point[0] + 2)

    @cached_property
    def index(self) -> int:
        return self.block.statements.index(self)

    @cached_property
    def text(self) -> str:
        """The same for copies that are laid out differently."""
        return re.sub(r"\s+", "", text_of(self.node))

    @cached_property
    def within(self) -> "list[Statement]":
        """Itself and all that it holds."""
        inner = (each for clause in self.clauses for each in clause.body.statements)
        return [self, *(nested for each in inner for nested in each.within)]

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset().union(*(site.names for each in self.within for site in each.sites))

    @cached_property
    def written(self) -> frozenset[str]:
        return frozenset().union(*(site.written for each in self.within for site in each.sites))

    @cached_property
    def function(self) -> "Statement | None":
        return self.enclosing("function")

    def enclosing(self, kind: str) -> "Statement | None":
        """The nearest of that kind, within the same function."""
        owner = self.block.owner
        while owner and owner.kind not in (kind, "function"):
            owner = owner.block.owner
        return owner if owner and owner.kind == kind else None


@dataclass(eq=False)
class Site:
    """A condition, a declared value or a simple statement, whose parts can be rewritten."""

    node: Node
    statement: Statement
    is_condition: bool = False
    variables: Sequence[Node] = ()
    written: frozenset[str] = frozenset()

    @cached_property
    def line(self) -> int:
        return line_of(self.node)

    @cached_property
    def parts(self) -> list[Node]:
        return list(below(self.node))

    @cached_property
    def text(self) -> str:
        return re.sub(r"\s+", "", text_of(self.node))

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(map(text_of, self.variables))

    @cached_property
    def assigned_value(self) -> Node | None:
        if self.statement.kind == "declaration":
            return self.node
        return self.node.named_children[0].child_by_field_name("right") if self.written else None


class Gap(NamedTuple):
    """The place before a block's statement with this index, or after its last."""

    block: Block
    position: int

    @property
    def neighbour(self) -> Statement:
        return self.block.statements[max(self.position - 1, 0)]

    @property
    def following(self) -> Statement | None:
        statements = self.block.statements
        return statements[self.position] if self.position < len(statements) else None

    @property
    def line(self) -> int:
        return self.neighbour.lines[-1 if self.position else 0]

    @property
    def offset(self) -> int:
        node = self.neighbour.node
        return node.end_byte if self.position else node.start_byte


def before(statement: Statement) -> Gap:
    return Gap(statement.block, statement.index)


def after(statement: Statement) -> Gap:
    return Gap(statement.block, statement.index + 1)


def below(node: Node) -> Iterator[Node]:
    """The node and all within it, in the order of the text."""
    pending = [node]
    while pending:
        yield (node := pending.pop())
        pending += reversed(node.children)


def name_called(call: Node) -> str:
    called = call.child_by_field_name("function") or call.child_by_field_name("name")
    return text_of(called).rpartition(".")[2]


def applied(data: bytes, changes: Iterable[Change]) -> bytes:
    for start, end, text in sorted((change[:3] for change in changes), reverse=True):
        data = data[:start] + text.encode() + data[end:]
    return data


class Code(ABC):
    """A method that makes a change gives None where the language does not allow it."""

    language: str
    AND: str
    OR: str
    NOT: str
    TRUE: str
    FALSE: str
    LEAST: str  # the function that gives the smaller of two numbers
    END: str  # of a statement
    READ_LINE: str
    fuel_per_turn = 600  # lines, so that an edit which makes a loop endless costs no time
    most_reports = 2500  # in a trace

    def __init__(self, text: str) -> None:
        self.text, self.data = text, text.encode()
        self.root = parse(text, self.language)
        self.statements: list[Statement] = []
        self.sites: list[Site] = []
        self.sites_at: dict[int, list[Site]] = defaultdict(list)  # by their first line
        self._read()

    @abstractmethod
    def _read(self) -> None:
        """Call `_add_statement` and `_add_site` for each."""

    def _add_statement(self, node: Node, block: Block, kind: StatementKind) -> Statement:
        block.statements.append(statement := Statement(node, block, kind))
        self.statements.append(statement)
        return statement

    def _add_site(self, node: Node, statement: Statement, is_condition: bool = False) -> None:
        site = Site(node, statement, is_condition, list(self.variables_in(node)))
        site.written = frozenset(self._written_by(site))
        for sites in (self.sites, self.sites_at[site.line], statement.sites):
            sites.append(site)

    @abstractmethod
    def _written_by(self, site: Site) -> Iterable[str]: ...

    def variables_in(self, node: Node) -> Iterator[Node]:
        """Names, and fields such as `account.balance`, but not what is called."""
        is_field = node.type in ("attribute", "field_access")
        if node.type == "identifier" or (is_field and re.fullmatch(r"\w+\.\w+", text_of(node))):
            yield node
            return
        skipped = [node.child_by_field_name(role) for role in ("name", "attribute", "field")]
        for child in node.named_children:
            if child == node.child_by_field_name("function"):
                owner = child.child_by_field_name("object")
                yield from self.variables_in(owner) if owner else ()
            elif child not in skipped:
                yield from self.variables_in(child)

    @cached_property
    def functions(self) -> dict[str, Statement]:
        functions = (each for each in self.statements if each.kind == "function")
        return {text_of(each.node.child_by_field_name("name")): each for each in functions}

    def kinds_at(self, site: Site) -> Mapping[str, Kind]:
        return self.visible_at(before(site.statement))

    def kind_of(self, node: Node, kinds: Mapping[str, Kind]) -> Kind:
        """Of an expression, given its variables'. "other" where that cannot be told."""
        parts = [part for part in node.named_children if "comment" not in part.type]
        if node.type in WHOLE_NUMBERS:
            return "whole"
        if "float" in node.type:
            return "fraction"
        if node.type in (*TEXTS, "true", "false"):
            return "text" if node.type in TEXTS else "flag"
        if node.type.startswith("parenthesized") and parts:
            return self.kind_of(parts[0], kinds)
        if node.type.startswith("binary"):
            operands = {self.kind_of(part, kinds) for part in parts}
            if text_of(node.child_by_field_name("operator")) not in ("+", "-", "*", "/", "//", "%"):
                return "flag"
            order: tuple[Kind, ...] = ("text", "other", "flag", "fraction", "whole")
            return next(kind for kind in order if kind in operands)
        return kinds.get(text_of(node)) or self._kind_of_other(node)

    @abstractmethod
    def _kind_of_other(self, node: Node) -> Kind:
        """Of a call, a cast or the like."""

    def source_of(self, statements: Sequence[Statement]) -> str:
        """Consecutive statements, without the indentation of the first."""
        first, last = statements[0].node, statements[-1].node
        head, *rest = self.data[first.start_byte : last.end_byte].decode().split("\n")
        indent = self.indent_of(first)
        return "\n".join([head, *(line.removeprefix(indent) for line in rest)])

    def indent_of(self, node: Node) -> str:
        line = self.data[node.start_byte - node.start_point[1] : node.start_byte].decode()
        return line[: len(line) - len(line.lstrip())]

    def inserted(self, gap: Gap, text: str) -> Change:
        indent = self.indent_of(gap.neighbour.node)
        text = text.replace("\n", f"\n{indent}")
        text = f"\n{indent}{text}" if gap.position else f"{text}\n{indent}"
        return Change(gap.offset, gap.offset, text)

    @abstractmethod
    def visible_at(self, gap: Gap) -> Mapping[str, Kind]:
        """The variables that may be read and assigned to."""

    @abstractmethod
    def can_copy(self, statements: Sequence[Statement], gap: Gap) -> bool: ...

    @abstractmethod
    def jumps_at(self, gap: Gap) -> list[str]: ...

    @abstractmethod
    def rewrite(self, site: Site, parts: Mapping[Node, str]) -> Change | None:
        """New texts for some parts of a site."""

    @abstractmethod
    def delete(self, statement: Statement) -> Change | None: ...

    @abstractmethod
    def insert(self, gap: Gap, text: str) -> Change | None: ...

    @abstractmethod
    def add_branch(self, chain: Statement, condition: str, body: str) -> Change | None:
        """As the chain's last, or just before its `else`. No condition makes it the `else`."""

    @abstractmethod
    def add_first_branch(self, chain: Statement, condition: str, body: str) -> Change | None:
        """So that the chain's own branches are taken only if this one is not."""

    @abstractmethod
    def guard(self, statements: Sequence[Statement], condition: str) -> Change | None:
        """Run these consecutive statements only if the condition holds."""

    @abstractmethod
    def declare_flag(self, gap: Gap) -> Change | None:
        """FLAG, as false."""

    @abstractmethod
    def conditional(self, condition: str, body: str) -> str: ...

    @abstractmethod
    def joined(self, pieces: Sequence[str]) -> str:
        """An expression for texts and the values of expressions, which alternate."""

    @abstractmethod
    def printing(self, pieces: Sequence[str]) -> str:
        """A statement that prints them."""

    @abstractmethod
    def with_decimals(self, expression: str, decimals: int) -> str: ...

    @abstractmethod
    def as_fraction(self, name: str) -> str:
        """A variable, so that dividing it keeps the fraction."""

    @abstractmethod
    def read_each(self, loop: Statement) -> list[Change | None]:
        """Make a loop over a list endless, and read its variable where that is first used."""

    @abstractmethod
    def own_edits(self, costs: Mapping[int, float], provided: Sequence[Path]) -> Iterator[Edit]:
        """For the slips that only this language invites. `provided` has the handed-out files."""

    @abstractmethod
    def for_tracing(self) -> str:
        """A program that first reads an order, and then reports its lines as lab.py expects."""

    @abstractmethod
    def for_trying(self, edits: Sequence[Edit]) -> tuple[str, Mapping[int, Edit]]:
        """A program that first reads an order; and the edit that each of its lines belongs to."""

    @abstractmethod
    def order(self, edit: Edit | None, number: int, fuel: int) -> str:
        """`number` is the edit's index. The program ends itself after about `fuel` lines."""
