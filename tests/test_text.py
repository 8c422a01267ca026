"""Text reads the same however it was saved."""

import pytest

from twentyone.text import decode


@pytest.mark.parametrize(
    "text", ["Jos\u00e9", "\u00c5sa", "1", "print('\u2014')\n", "O\u2019Neil\n"]
)
@pytest.mark.parametrize(
    "codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_short_text_is_never_misread(text, codec):
    assert decode(text.encode(codec)) == text


def test_a_byte_that_no_code_page_has_spoils_only_itself():
    assert decode(b"# \x81 caf\xe9\r\nprint(1)") == "# \ufffd caf\u00e9\nprint(1)"
