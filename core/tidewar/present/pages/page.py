"""Builds a page as one file: its template, styles, scripts and data."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from importlib import resources
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tidewar._version import __version__
from tidewar.base.terminal import printable


def render(template: str, styles: Sequence[str], scripts: Sequence[str], **values: Any) -> str:
    """A whole page. Its policy lets it run its own script only, and fetch nothing."""
    script = '"use strict";\n' + assets(scripts)
    script_hash = b64encode(sha256(script.encode()).digest()).decode()
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    return environment.get_template(template).render(
        values,
        style=Markup(assets(styles)),
        script=Markup(script),
        script_hash=Markup(script_hash),
        version=__version__,
    )


def assets(names: Sequence[str]) -> str:
    """Style sheets or scripts, one after another."""
    folder = resources.files(__package__) / "assets"
    return "\n".join((folder / name).read_text("utf-8") for name in names)
