"""From the slips that the games show to one finding for each, where its text is written."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from twentyone.diagnose.causes import Sighting
from twentyone.diagnose.conclusions import covered
from twentyone.diagnose.findings import source_around
from twentyone.diagnose.general.versions import Explainer, Version
from twentyone.mend.code import Change
from twentyone.mend.rewording import Rewording, find_rewording
from twentyone.model import Place
from twentyone.result import Mistake, SourcePlace

MOST_PLACED = 80  # Each row of a board may show a slip anew.
MOST_FINDINGS = 20


class Slip(NamedTuple):
    mistake: Mistake
    key: str  # of its fault
    changes: Sequence[Change]  # to the mended program's entry file; none if they are not known


def slips_of(first: Version, mended: Version, explainer: Explainer) -> list[Slip]:
    """A slip that went away with a mistake of logic was only a sign of that."""
    own = _sightings(first)
    slips: dict[object, Slip] = {}
    for name, seen in list(_sightings(mended).items())[:MOST_PLACED]:
        printed_at = explainer.place(mended, seen)
        rewording = _rewording(mended, seen, printed_at, explainer)
        place = Place(printed_at.file, rewording.line) if printed_at and rewording else printed_at
        is_entry = place is not None and place.file == mended.program.entry
        is_ours = place is not None and is_entry and mended.origins[place.line].is_new
        # Lines and gaps that only the mended program lacks may be the edit's doing.
        if name not in own and (is_ours or not seen.fault.rewording):
            continue
        place = mended.own(place)
        group = _group(seen, place, explainer)
        if group not in slips:
            if name in own:
                mistake = explainer.finding(first, explainer.shortest(first, own[name]), place)
            else:
                mistake = covered(explainer.finding(mended, seen, place))
                mistake["source"] = source_around(first.program, place)
            slips[group] = Slip(mistake, name, rewording.changes if rewording and is_entry else ())
        copies = [Place(place.file, n) for n in rewording.also] if place and rewording else []
        if not seen.hidden or slips[group].mistake["hidden"]:
            _add_places(slips[group].mistake, [place, *map(mended.own, copies)])
    return list(_first_few(_without_repeats(list(slips.values()))))


def _sightings(version: Version) -> dict[str, Sighting]:
    """The best of each slip."""
    every = (
        version.sighting(game, fault)
        for game, reading in enumerate(version.readings)
        for fault in reading.slips
    )
    best: dict[str, Sighting] = {}
    for seen in sorted(every, key=Sighting.rank):
        best.setdefault(seen.fault.key, seen)
    return best


def _rewording(
    version: Version, seen: Sighting, place: Place | None, explainer: Explainer
) -> Rewording | None:
    if seen.fault.rewording is None or place is None:
        return None
    source, (shown, due) = version.program.sources[place.file], seen.fault.rewording
    if not _is_drawn(seen, explainer):
        return find_rewording(source, version.program.language, place.line, shown, due)
    # A board's symbol is written where the piece is chosen, far from where it is printed.
    ours, theirs = "".join(due.split()), "".join(shown.split())
    pairs = zip(ours, theirs, strict=True) if len(ours) == len(theirs) else ()
    data = source.encode()
    found = [
        Change(each.start(), each.end(), right)
        for right, wrong in sorted({pair for pair in pairs if pair[0] != pair[1]})
        for each in re.finditer(rb"""(?<=['"])%b(?= ?['"])""" % re.escape(wrong.encode()), data)
    ]
    lines = sorted({data.count(b"\n", 0, change.start) + 1 for change in found})
    return Rewording(lines[0], lines[1:], found) if found else None


def _is_drawn(seen: Sighting, explainer: Explainer) -> bool:
    repertoire, due = explainer.reader.repertoire, (seen.fault.rewording or ("", ""))[1]
    return bool(due) and repertoire.is_drawing(due) and not repertoire.is_frame(due)


def _group(seen: Sighting, place: Place | None, explainer: Explainer) -> object:
    """Equal for the sightings that one edit would mend."""
    fault = seen.fault
    following = fault.key.rpartition("|")[2]
    if fault.code.endswith("blank-line") and following:  # Such as before the menu, wherever from.
        return fault.code, following
    if _is_drawn(seen, explainer):
        return fault.rule, place
    return fault.code, place, fault.families[0] if fault.rewording else None


def _add_places(mistake: Mistake, places: Sequence[Place | None]) -> None:
    for file, line in filter(None, places):
        place = SourcePlace(file=file, line=line)
        if (file, line) != (mistake["file"], mistake["line"]) and place not in mistake["also"]:
            mistake["also"].append(place)


def _without_repeats(slips: Sequence[Slip]) -> Iterator[Slip]:
    """One print may be followed by several others, and a blank line be missing before each."""
    named: set[object] = set()
    for slip in slips:
        mistake = slip.mistake
        places = [mistake, *mistake["also"]]
        own = {(mistake["code"], each["file"], each["line"]) for each in places}
        if not (mistake["code"].endswith("blank-line") and own <= named):
            yield slip
        named |= own


def _first_few(slips: Iterator[Slip]) -> Iterator[Slip]:
    rules: set[str] = set()
    for number, slip in enumerate(slips):
        if number < MOST_FINDINGS or slip.mistake["rule"] not in rules:
            rules.add(slip.mistake["rule"])
            yield slip
