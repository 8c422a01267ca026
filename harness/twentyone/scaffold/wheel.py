"""Builds our own wheel from the running package.

The build backend cannot: an installed package has neither it nor a pyproject.toml.
"""

import base64
import csv
import hashlib
import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from importlib import metadata
from pathlib import Path

from twentyone.assignment.bundled import PACKAGE, bundled_assignment
from twentyone.errors import MachineError
from twentyone.scaffold.course import files_below
from twentyone.version import __version__

BUNDLED = "twentyone/_bundled/"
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


def _files(name: str, folder: Path) -> dict[str, bytes]:
    found = files_below(folder)
    return {f"{name}/{file.relative_to(folder).as_posix()}": file.read_bytes() for file in found}


def package_files() -> dict[str, bytes]:
    """The package without its assignment, by path in a wheel."""
    files = _files("twentyone", PACKAGE)
    return {name: data for name, data in files.items() if not name.startswith(BUNDLED)}


def own_wheel() -> tuple[str, bytes]:
    """Its file name and content."""
    files = package_files()
    for name in ("reference", "cases"):
        files |= _files(f"{BUNDLED}{name}", bundled_assignment().parent / name)
    return wheel_of(files, __version__)


def wheel_of(
    package: Mapping[str, bytes], version: str, without: Sequence[str] = ()
) -> tuple[str, bytes]:
    """`without` names dependencies that this wheel does not need."""
    try:
        installed = metadata.distribution("twentyone")
    except metadata.PackageNotFoundError:
        raise MachineError("twentyone is not installed. Install it with pip first.") from None
    files, stem = dict(package), f"twentyone-{version}"
    headers = (installed.read_text("METADATA") or "").partition("\n\n")[0]
    headers = re.sub("(?m)^Version: .*", f"Version: {version}", headers)
    for dependency in without:
        headers = re.sub(rf"(?i)\nRequires-Dist: {dependency}(?![\w.-]).*", "", headers)
    files[f"{stem}.dist-info/METADATA"] = f"{headers}\n".encode()
    entry_points = installed.read_text("entry_points.txt") or ""
    files[f"{stem}.dist-info/entry_points.txt"] = entry_points.encode()
    files[f"{stem}.dist-info/WHEEL"] = WHEEL
    record = io.StringIO()
    rows = csv.writer(record)
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
        rows.writerow([name, f"sha256={digest}", len(data)])
    rows.writerow([f"{stem}.dist-info/RECORD", "", ""])
    files[f"{stem}.dist-info/RECORD"] = record.getvalue().encode()
    return f"{stem}-py3-none-any.whl", zipped(files)
