"""What the HTML pages share: their templates, inlined files and content security policy."""

import base64
import hashlib
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from twentyone.report import class_wording, wording
from twentyone.text import count, inputs_text, printable

TEMPLATES = Path(__file__).parent / "templates"


@cache
def template(name: str) -> Template:
    """Whatever a template writes out is escaped, and has its control characters spelt out."""
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        finalize=_spelt_out,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(number="{:g}".format, counted=count, inputs_text=inputs_text)
    environment.globals.update(
        wording=wording, class_wording=class_wording, inlined=inlined, allowed=allowed
    )
    return environment.get_template(name)


@cache
def inlined(*names: str) -> Markup:
    return Markup("".join((TEMPLATES / name).read_text("utf-8") for name in names))


@cache
def allowed(*names: str) -> Markup:
    """The policy's source expression that admits these inlined files and nothing else."""
    digest = hashlib.sha256(inlined(*names).encode()).digest()
    return Markup(f"'sha256-{base64.b64encode(digest).decode()}'")


def _spelt_out(value: object) -> object:
    # Markup is a subclass of str, and is ours.
    return printable(value) if type(value) is str and not value.isprintable() else value
