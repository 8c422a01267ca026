"""Reads the fingerprints of an assignment's published programs."""

import base64
import json
from collections.abc import Mapping
from pathlib import Path

from twentyone.errors import InputError

FILE_NAME = "fingerprints.json"
HASH_BYTES = 3


def load_fingerprints(folder: Path) -> Mapping[str, frozenset[int]]:
    """The file maps each program's name to its hashes, end to end in base64."""
    path = folder / FILE_NAME
    try:
        return {name: _unpack(text) for name, text in json.loads(path.read_bytes()).items()}
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, TypeError, AttributeError) as error:
        problem = f"The fingerprints cannot be read ({error})"
        remedy = "Restore the file, or delete it to grade without looking for near-copies"
        raise InputError.at(path, None, problem, remedy) from error


def _unpack(text: str) -> frozenset[int]:
    data = base64.b64decode(text, validate=True)
    starts = range(0, len(data), HASH_BYTES)
    return frozenset(int.from_bytes(data[start : start + HASH_BYTES], "big") for start in starts)
