"""Builds a page as one file: its template, styles, scripts and data."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from importlib import resources
from itertools import cycle
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tidewar._version import __version__
from tidewar.base.terminal import printable

SIDE_COLOURS = ("#e69f00", "#56b4e9", "#cc79a7", "#f0e442", "#009e73", "#d55e00", "#0072b2")
"""Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness."""

NEUTRAL_COLOUR = "#b9c2c7"


def side_colours(sides: Sequence[str]) -> dict[str, str]:
    """Each side's colour, the same on the table and in charts."""
    return dict(zip(sides, cycle(SIDE_COLOURS)))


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
