"""Compiling Java is slow, so many edits go into one class, each behind a switch.

An edit becomes insertions alone, which leave the program as it is unless the edit is chosen.
"""

import re
from collections.abc import Iterable, Mapping, Sequence

from twentyone.mend.code import FLAG, Edit

Insertion = tuple[int, int, str]  # an offset, a rank among those at that offset, and a text

SWITCH = "\0"  # stands for "this edit is chosen"
ENDS_STATEMENT, NEW_STATEMENT, BEGINS_STATEMENT = range(3)
HELPER = """
class Mend$ {
    static int chosen = read(), fuel = read(), reports = MOST_REPORTS;
    static boolean flag, skip;
    static java.util.Map<Object, String> shown;
    static int read() {
        int number = 0;
        try {
            for (int c; (c = System.in.read()) >= '0'; ) number = 10 * number + c - '0';
        } catch (java.io.IOException impossible) {}
        return number;
    }
    static boolean on(int edit) { return edit == chosen; }
    static void step() { if ((fuel -= 20) < 0) throw new AssertionError(); }
    static boolean at(int line, Object... variables) {
        if (shown == null) shown = new java.util.HashMap<>();
        StringBuilder report = new StringBuilder("\\1").append(line);
        for (int i = 0; i < variables.length; i += 2) {
            Object value = variables[i + 1];
            String text = value instanceof String ? "\\"" + value + "\\"" : String.valueOf(value);
            if (!text.equals(shown.put(variables[i], text)))
                report.append("\\1").append(variables[i]).append("=").append(text);
        }
        if (reports-- > 0) System.err.print(report.toString());
        return true;
    }
}
"""


def with_insertions(data: bytes, insertions: Iterable[Insertion], most_reports: int) -> str:
    pieces, at = [], 0
    for offset, _, text in sorted(insertions, key=lambda insertion: insertion[:2]):
        pieces += [data[at:offset].decode(), text]
        at = offset
    return "".join([*pieces, data[at:].decode(), HELPER.replace("MOST_REPORTS", str(most_reports))])


def switched(edits: Sequence[Edit], declares_flag: bool) -> Iterable[Insertion]:
    """Each on lines of its own, so that a compile error says whose it is."""
    for number, edit in enumerate(edits, 1):
        for change in edit.changes:
            for offset, rank, text in change.switched or ():
                text = text.replace(SWITCH, f"Mend$.on({number})")
                text = text if declares_flag else text.replace(FLAG, "Mend$.flag")
                yield offset, rank, f"\n/*+{number}*/{text}\n/*-*/"


def owners_of_lines(text: str, edits: Sequence[Edit]) -> Mapping[int, Edit]:
    owners, number = {}, 0
    for line_number, line in enumerate(text.split("\n"), 1):
        if mark := re.match(r"/\*(?:\+(\d+)|-)\*/", line):
            number = int(mark[1] or 0)
        if 0 < number <= len(edits):
            owners[line_number] = edits[number - 1]
    return owners
