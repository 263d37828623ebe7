"""`tidewar new`."""

import re
import shutil
from pathlib import Path
from string import Template
from typing import Annotated

from typer import Argument, Option

from tidewar.base.errors import InputError
from tidewar.base.spelling import fold, quoted
from tidewar.cli.common import show

TEMPLATE = Path(__file__).with_name("template")
LONGEST_NAME = 30


def new(
    name: Annotated[str, Argument(metavar="NAME", help="The plugin's name, such as rogue-waves.")],
    ruleset: Annotated[
        bool, Option("--ruleset", help="Start a whole game made of parts, and not one rule.")
    ] = False,
) -> None:
    """Write a working plugin package into ./NAME."""
    plugin, folder = _plugin_name(name), Path(name)
    words = {"plugin": plugin, "package": f"tidewar_{plugin}", "dashed": plugin.replace("_", "-")}
    try:
        folder.mkdir()
    except FileExistsError:
        raise InputError(f"{name} is already here. Choose another name, or move it.") from None
    except OSError as error:
        raise InputError(f"cannot make the folder {name}: {error.strerror}.") from None
    try:
        for template in ("shared", "ruleset" if ruleset else "rule"):
            _fill_in(TEMPLATE / template, folder, words)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    holds = "Its ships and rules are in {}/" if ruleset else "Its rule is in {}/rules.py"
    show(f"Wrote the plugin {plugin} in {name}. {holds.format(words['package'])}. Next:")
    show(f"  cd {name}\n  tidewar run scenario.toml --plugin .")
    show("  pip install -e '.[test]'\n  pytest")


def _fill_in(template: Path, folder: Path, words: dict[str, str]) -> None:
    for source in sorted(template.rglob("*.tmpl")):
        inside = source.relative_to(template).with_suffix("").as_posix()
        target = folder / inside.replace("package/", f"{words['package']}/")
        target.parent.mkdir(exist_ok=True)
        target.write_text(Template(source.read_text("utf-8")).substitute(words), "utf-8")


def _plugin_name(name: str) -> str:
    """The name is also a folder's, a package's and a distribution's, so it must suit them all."""
    from tidewar.rulebook import discovery

    plugin = fold(name).removeprefix("tidewar_")
    plain = re.fullmatch(r"[A-Za-z][A-Za-z0-9]*([-_][A-Za-z0-9]+)*", name)
    if not plain or len(plugin) > LONGEST_NAME:
        raise InputError(
            f"a plugin cannot be called {quoted(name)}. Use up to {LONGEST_NAME} letters (a to z) "
            "and digits, starting with a letter, with - or _ between words."
        )
    if discovery.check_name(plugin) in discovery.installed():
        raise InputError(f"a plugin called {plugin!r} is already installed. Choose another name.")
    return plugin
