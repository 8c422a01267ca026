"""Remembers every object of the interpreter, to put back what a run changed or to say it cannot."""

from __future__ import annotations

from _operator import attrgetter, is_
from gc import collect, freeze, get_objects, get_referents
from itertools import chain

from .chance import real_id

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Contents = Callable[[list[Any]], list[Any]]

GROUP_SIZE = 32
BOUNDARY = {"boundary": None}  # Between a group's objects, so that a move to a neighbour shows.
BUILT_IN_PYTHON, IMMUTABLE = 1 << 9, 1 << 8  # flags of a type

# By the name of their type. What these refer to never changes.
FIXED = {
    *("str", "bytes", "int", "float", "bool", "NoneType", "tuple", "frozenset", "code", "method"),
    *("builtin_function_or_method", "wrapper_descriptor", "method_descriptor", "getset_descriptor"),
    *("member_descriptor", "classmethod_descriptor", "mappingproxy", "ReferenceType", "weakref"),
}
OUR_OWN_STACK = "frame"
SUBCLASS_CACHE = "_abc_data"  # It only remembers answers. Registering a class is a tripwire.
# The collector cannot see into these, but they show their state.
SHOWN = {"bytearray", "count", "Context", "lock", "RLock"}
NAMES = attrgetter("__name__", "__qualname__")  # Nor does it see these of a class.


def items(dictionaries: list[Any]) -> list[Any]:
    return [*chain(*dictionaries, *map(dict.values, dictionaries))]


def referents(things: list[Any]) -> list[Any]:
    return get_referents(*things)


def parts(instances: list[Any]) -> list[Any]:
    """Their referents would change with how the interpreter chooses to store their attributes."""
    instances = [each for each in instances if each is not BOUNDARY]
    return [*map(type, instances), *map(vars, instances)]


def is_plain(kind: type) -> bool:
    """Whether an instance is nothing but its class and its dictionary."""
    return kind is not object and all(
        base.__flags__ & (BUILT_IN_PYTHON | IMMUTABLE) == BUILT_IN_PYTHON
        and "__slots__" not in vars(base)
        and base.__basicsize__ <= Heap.__basicsize__
        and base.__dictoffset__
        for base in kind.__mro__[:-1]
    )


def same(now: list[Any], then: list[Any]) -> bool:
    """By identity: an equal object is another object, and comparing could run a student's code."""
    return len(now) == len(then) and all(map(is_, now, then))


def everything() -> list[Any]:
    """With the objects that the collector does not track, such as a dictionary of numbers."""
    collect()
    found = get_objects()
    seen = {real_id(found), *map(real_id, found)}
    for thing in found:
        if type(thing).__name__ == OUR_OWN_STACK:
            continue
        inside = get_referents(thing)
        if is_plain(type(thing)) or type(thing) is type(same):
            inside.append(vars(thing))  # It is made on first use, which must not count as a change.
        for each in inside:
            if real_id(each) not in seen:
                seen.add(real_id(each))
                found.append(each)
    return found


class Group:
    """Looking at many objects in one call is what makes it quick."""

    def __init__(self, contents: Contents, things: list[Any]) -> None:
        self.contents = contents
        self.each = [(thing, contents([thing])) for thing in things]
        self.things = [item for thing in things for item in (thing, BOUNDARY)]
        self.then = contents(self.things)

    def changed(self) -> list[tuple[Any, list[Any]]]:
        if same(self.contents(self.things), self.then):
            return []
        return [(each, then) for each, then in self.each if not same(self.contents([each]), then)]


class Heap:
    def __init__(self) -> None:
        caches = [each for each in get_objects() if type(each).__name__ == "_lru_cache_wrapper"]
        self.clear_caches = [cache.cache_clear for cache in caches]
        for clear in self.clear_caches:
            clear()
        del caches
        found = everything()
        self.classes = {
            real_id(get_referents(vars(each))[0]): each for each in found if isinstance(each, type)
        }
        self.shown = [each for each in found if type(each).__name__ in SHOWN]
        self.states = self.unseen_states()
        kinds: dict[Contents, list[Any]] = {items: [], parts: [], referents: []}
        for thing in found:
            kind = type(thing)
            if thing is self or thing is vars(self):
                continue
            if kind is dict:
                kinds[items].append(thing)
            elif is_plain(kind):
                kinds[parts].append(thing)
            elif kind.__name__ not in FIXED and kind.__name__ not in (
                OUR_OWN_STACK,
                SUBCLASS_CACHE,
            ):
                kinds[referents].append(thing)
        self.groups = [
            Group(contents, things[start : start + GROUP_SIZE])
            for contents, things in kinds.items()
            for start in range(0, len(things), GROUP_SIZE)
        ]
        freeze()  # From now on the collector lists only what a run made.

    def unseen_states(self) -> list[object]:
        return [*map(repr, self.shown), *map(NAMES, self.classes.values())]

    def restore(self) -> bool:
        """Whether every object now holds the very objects that it held, in the same order."""
        for clear in self.clear_caches:
            clear()
        changed = [(group, *change) for group in self.groups for change in group.changed()]
        for _, thing, then in changed:
            if type(thing) is dict:
                half = len(then) // 2
                self.restore_dictionary(thing, then[:half], then[half:])
            elif type(thing) is list:
                thing[:] = reversed(then)  # The collector visits a list from its end.
            elif type(thing) is set:
                thing.intersection_update(then)
                thing.update(then)
        collect()
        return self.states == self.unseen_states() and all(
            same(group.contents([thing]), then) or (type(thing) is set and thing == {*then})
            for group, thing, then in changed
        )

    def restore_dictionary(self, now: dict[Any, Any], keys: list[Any], values: list[Any]) -> None:
        then = dict(zip(keys, values, strict=True))
        owner = self.classes.get(real_id(now))  # A class must hear of each change.
        for key in [key for key in now if key not in then]:
            if owner is None:
                del now[key]
            else:
                type.__delattr__(owner, key)
        for key, value in then.items():
            if owner is None:
                now[key] = value
            elif key not in now or now[key] is not value:
                type.__setattr__(owner, key, value)
        if owner is None and not same([*now], keys):
            now.clear()
            now.update(then)
