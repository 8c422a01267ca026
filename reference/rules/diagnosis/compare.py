"""The differences between the facts that were due and those that a turn showed."""

import functools
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from ..game import Facts

_Items = tuple[tuple[str, Any], ...]


class Difference(NamedTuple):
    kind: Literal["missing", "extra", "wrong"]
    due: Any = None
    shown: Any = None


Differences = Mapping[str, Difference]  # by the fact's name


def compare(due: Facts, shown: Facts) -> Differences:
    """None, on either side, agrees with any number. It does not excuse a missing line."""
    if due == shown:
        return {}
    due, shown = dict(due), dict(shown)
    for name in due.keys() & shown.keys():
        is_unknown = due[name] is None and not isinstance(shown[name], str)
        if is_unknown or shown[name] in (None, due[name]):  # What is left recurs in many turns.
            del due[name], shown[name]
    return {} if due == shown else _differences(tuple(due.items()), tuple(shown.items()))


@functools.lru_cache(8192)
def _differences(due: _Items, shown: _Items) -> Differences:
    from deepdiff import DeepDiff  # Slow to import, and slips of text alone never need it.

    found = {}
    tree = DeepDiff(dict(due), dict(shown), view="tree", threshold_to_diff_deeper=0)
    for report, levels in tree.items():
        for level in levels:
            name = level.path(output_format="list")[0]
            if report == "dictionary_item_removed":
                found[name] = Difference("missing", due=level.t1)
            elif report == "dictionary_item_added":
                found[name] = Difference("extra", shown=level.t2)
            else:
                found[name] = Difference("wrong", level.t1, level.t2)
    return found
