"""Where a generated file installs twentyone from."""

import re

from twentyone.errors import InputError
from twentyone.text import quote

ARCHIVE = r".*\.(whl|tar\.gz|zip)"
FORMS = (
    rf"https?://{ARCHIVE}([?#].*)?",
    r"(git\+(https?|ssh|file)|file)://.+",
    r"(\.\.?)?/.+",
    r"\w[^:@]*\.(whl|tar\.gz)",
)


def checked_location(location: str) -> str:
    """Refuses whatever pip would look up by name: that name on PyPI is not ours."""
    if not location.isprintable() or not any(re.fullmatch(form, location) for form in FORMS):
        raise InputError(
            f"--from: {quote(location)} is not a place to install from, and twentyone is not on "
            "PyPI. Give git+https://HOST/OWNER/REPO@TAG, or the URL or path of a wheel."
        )
    if re.match(r"[\w+]+://[^/@]*:[^/]*@|[\w+]*https?://[^/]*@", location):
        raise InputError(
            "--from: the URL holds a login, which students would read. Give a public location."
        )
    return location
