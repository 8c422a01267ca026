"""The rest of an upload, which its program may open or import while it runs."""

import re
from collections.abc import Callable, Collection, Sequence
from pathlib import PurePosixPath

from twentyone import output_names
from twentyone.model import ListedFile, Upload
from twentyone.submission.paths import distance, join, name_of, source_name, suffix_of
from twentyone.submission.refusals import Refused, refusal
from twentyone.submission.source_files import Source
from twentyone.submission.uploads import loaded_files

MAX_DATA_KB = 2048
MAX_DATA_FILES = 200
MOST_REPORTED = 5

_NO_ROOM = f"a program is given only {MAX_DATA_FILES} other files, of {MAX_DATA_KB:,} KB in all"
_INSTRUCTORS_KEY = re.compile(
    rb"""^[{\s"']{0,9}(seed|overrides|extensions|entries|cases|inputs|waive)["' ]*:""", re.MULTILINE
)


def data_for(
    program: Sequence[Source], upload: Upload, withheld: Collection[str], provided: Collection[str]
) -> tuple[dict[str, bytes], list[str]]:
    """The files, and a sentence for each one that the program names but cannot have."""
    said = "\n".join(text for file in program for text in file.outline.strings)
    words = set(re.findall(r"[\w-]+", said))
    names = set(re.findall(r"[\w.-]+", said))
    modules = {text.rpartition(".")[2] for file in program for text in file.outline.strings}

    def is_named(path: str) -> bool:
        name = name_of(path)
        if source_name(path) and name.partition(".")[0] in modules:
            return True
        return name in names or (" " in name and name in said)

    def is_hinted_at(path: str) -> bool:
        """As by a name that is put together while the program runs."""
        place = PurePosixPath(path)
        return place.stem in words or place.parent.name in words

    taken = {*withheld, *(name for file in program for name in (file.path, file.saved_as))}
    graded = _graded_paths([*upload.others, *upload.neighbours])
    offered = [
        *loaded_files(upload),
        *(e for e in upload.others if is_named(e.path) or not _is_by_product(e)),
        *(e for e in upload.neighbours if is_named(e.path) or is_hinted_at(e.path)),
    ]
    offered = [
        listed
        for listed in offered
        if listed.path not in taken
        and name_of(listed.path) not in provided
        and not listed.path.startswith(graded)
    ]
    offered.sort(
        key=lambda listed: (
            not is_named(listed.path),
            not is_hinted_at(listed.path),
            distance(PurePosixPath(listed.path), program[0].place),
            listed.size,
            listed.path,
        )
    )
    return _read_in_turn(offered, is_named)


def _read_in_turn(
    offered: Sequence[ListedFile], is_named: Callable[[str], bool]
) -> tuple[dict[str, bytes], list[str]]:
    """As many as there is room for."""
    data: dict[str, bytes] = {}
    problems = []
    room = MAX_DATA_KB << 10
    for listed in offered:
        try:
            if listed.size > room or len(data) == MAX_DATA_FILES:
                raise Refused(_NO_ROOM)
            content = listed.read()
            room -= len(content)
            if suffix_of(listed.path) in (".yaml", ".yml") and _INSTRUCTORS_KEY.search(content):
                raise Refused("it looks like the instructor's")
            data[listed.path] = content
        except Refused as reason:
            if is_named(listed.path):
                problems.append(refusal(listed.path, reason))
    return dict(sorted(data.items())), problems[:MOST_REPORTED]


def _is_by_product(listed: ListedFile) -> bool:
    return listed.skipped or suffix_of(listed.path) in (".class", ".pyc")


def _graded_paths(files: Collection[ListedFile]) -> tuple[str, ...]:
    """How the paths of what `grade` wrote begin. They tell the seed and others' grades."""
    folders = [listed.path.rpartition("/") for listed in files]
    seeded = {folder for folder, _, name in folders if name == output_names.SEED}
    graded = {folder for folder, _, name in folders if name == output_names.RESULTS} & seeded
    return tuple(join(folder, name) for folder in graded for name in output_names.PREFIXES)
