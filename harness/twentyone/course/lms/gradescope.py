"""Gradescope: submission_N folders, with their submitters in one YAML file."""

import re
from collections.abc import Sequence

from twentyone.course.lms.claims import Claim
from twentyone.course.lms.download import Download, Item, read_file
from twentyone.course.lms.times import parse_time
from twentyone.course.roster import student
from twentyone.errors import InputError
from twentyone.result import Note
from twentyone.submission.refusals import Refused
from twentyone.text import decode

METADATA = "submission_metadata.yml"
MAX_METADATA_MB = 64

_FOLDER = re.compile(r"submission_\d+")
_NO_SUBMITTER = Note(code="no-submitter", message="The export does not say who submitted this.")


def gradescope_claims(download: Download, items: Sequence[Item]) -> list[Claim]:
    metadata = next((item for item in items if item.name == METADATA), None)
    if metadata is None:
        return []
    records = _read_metadata(download, metadata)
    folders = {item.name: item for item in items if item.is_folder}
    claims = []
    for name in sorted(filter(_FOLDER.fullmatch, {*folders, *records})):
        record = records.get(name)
        students = tuple(
            student(name=_text(one, ":name"), sid=_text(one, ":sid"), email=_text(one, ":email"))
            for one in _list(record, ":submitters")
        )
        # A name alone could be two people's.
        keys = sorted(one["email"] or one["sid"] or name for one in students)
        created = _text(record, ":created_at")
        claims.append(
            Claim(
                folders.get(name),
                owner=tuple(keys or [name]),
                id=name,
                students=students,
                name="",
                attempt=name,
                time=parse_time(created),
                attempts=len(_list(record, ":history")) + 1,
                notes=() if students else (_NO_SUBMITTER,),
            )
        )
    return claims


def _read_metadata(download: Download, item: Item) -> dict[str, object]:
    import yaml

    file = download.path / item.location
    remedy = "Export the submissions from Gradescope again"
    # The base loader keeps 0042 as text and is not troubled by Ruby's tags.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        records = yaml.load(decode(read_file(download, item, MAX_METADATA_MB << 20)), loader)
    except Refused as reason:
        raise InputError.at(file, None, str(reason), remedy) from reason
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        raise InputError.at(file, mark and mark.line + 1, "this is not YAML", remedy) from error
    if not isinstance(records, dict):
        raise InputError.at(file, None, "it lists no submissions", remedy)
    return records


def _text(record: object, key: str) -> str:
    value = record.get(key) if isinstance(record, dict) else None
    return value.strip() if isinstance(value, str) and value not in ("~", "null") else ""


def _list(record: object, key: str) -> list[object]:
    value = record.get(key) if isinstance(record, dict) else None
    return value if isinstance(value, list) else []
