"""Builds our own wheel from the running package.

The build backend cannot: an installed package has neither it nor a pyproject.toml.
"""

import base64
import csv
import hashlib
import io
import zipfile
from collections.abc import Mapping
from importlib import metadata

from twentyone.assignment.bundled import PACKAGE, bundled_assignment
from twentyone.errors import MachineError
from twentyone.scaffold.course import files_below

WHEEL = b"Wheel-Version: 1.0\nGenerator: twentyone\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files give the same bytes. Scripts are marked executable, also from Windows."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def own_wheel() -> tuple[str, bytes]:
    """Its file name and content."""
    try:
        installed = metadata.distribution("twentyone")
    except metadata.PackageNotFoundError:
        raise MachineError("twentyone is not installed. Install it with pip first.") from None
    folders = {"twentyone": PACKAGE}
    for name in ("reference", "cases"):
        folders[f"twentyone/_bundled/{name}"] = bundled_assignment().parent / name
    files = {
        f"{name}/{file.relative_to(folder).as_posix()}": file.read_bytes()
        for name, folder in folders.items()
        for file in files_below(folder)
    }
    stem = f"twentyone-{installed.version}"
    for name in ("METADATA", "entry_points.txt"):
        files[f"{stem}.dist-info/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{stem}.dist-info/WHEEL"] = WHEEL
    record = io.StringIO()
    rows = csv.writer(record)
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
        rows.writerow([name, f"sha256={digest}", len(data)])
    rows.writerow([f"{stem}.dist-info/RECORD", "", ""])
    files[f"{stem}.dist-info/RECORD"] = record.getvalue().encode()
    return f"{stem}-py3-none-any.whl", zipped(files)
