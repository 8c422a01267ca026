"""The forms in which ids and names are compared."""

import re
import unicodedata

_NUMBER_FORMATTED = re.compile(r"(\d+|\d{1,3}(?:[,.'\s]\d{3})+)(?:[.,]00?)?")


def unformatted(identifier: str) -> str:
    """4101 for what a spreadsheet made of it: 4,101 or 4101.00."""
    match = _NUMBER_FORMATTED.fullmatch(identifier)
    return re.sub(r"\D", "", match[1]) if match else identifier


def is_rounded(identifier: str) -> bool:
    """Whether a spreadsheet has lost its last digits, as in 7.1E+11."""
    return bool(re.fullmatch(r"\d([.,]\d+)?E\+\d+", identifier, re.IGNORECASE))


def id_key(identifier: str) -> str:
    # Spreadsheets drop leading zeros.
    if identifier.isdecimal():
        return identifier.lstrip("0") or "0"
    return unicodedata.normalize("NFC", identifier).casefold()


def words(name: str) -> list[str]:
    # Vowel signs are marks, which \w would take for the end of a word.
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in folded).split()


def name_key(name: str) -> str:
    """The same for "Last, First" and "First Last". Swapped without a comma is someone else."""
    last, _, first = name.partition(",")
    return "".join(words(f"{first} {last}"))
