"""Who owns each name. A name is declared once and replaced at most once."""

from tidewar.base.errors import PluginError
from tidewar.base.spelling import unknown


class Claims:
    """The owners of tables, systems or statistics. Take all originals before any replacement."""

    def __init__(self, what: str) -> None:
        self._what = what
        self._owners: dict[str, str] = {}
        self._replacers: dict[str, str] = {}

    def take(self, owner: str, name: str, replaces: str | None = None) -> str:
        """Record a declaration, and return the full name that it goes by."""
        what = self._what
        if replaces is None:
            full = f"{owner}.{name}"
            if full in self._owners:
                raise PluginError(f"plugin {owner} has two {what}s called {name}. Rename one.")
            self._owners[full] = owner
            return full
        if replaces not in self._owners:
            raise PluginError(
                f"plugin {owner} replaces an {unknown(what, replaces, self._owners)} "
                "Its owner must be in `rulesets`."
            )
        if replaces in self._replacers:
            raise PluginError(
                f"plugins {self._replacers[replaces]} and {owner} both replace the {what} "
                f"{replaces}. Take one of them out of play, or merge them."
            )
        self._replacers[replaces] = owner
        return replaces
