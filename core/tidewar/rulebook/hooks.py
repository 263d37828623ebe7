"""Calls the hooks through pluggy, one plugin at a time, and checks what comes back."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, get_args, get_origin

import pluggy

from tidewar.base.docstrings import summary
from tidewar.base.errors import PluginError
from tidewar.base.spelling import quoted, suggest
from tidewar.rulebook import hookspecs
from tidewar.rulebook.declarations import check_fields
from tidewar.rulebook.discovery import Plugin

HOOKS = tuple(name for name in vars(hookspecs) if name.startswith("tidewar_"))
_UNSUPPORTED = ("wrapper", "hookwrapper", "specname")


class Hooks:
    """The hooks of the plugins in play, answered in order of name whatever the load order."""

    def __init__(self, plugins: Sequence[Plugin]) -> None:
        plugins = sorted(plugins, key=lambda plugin: plugin.name)
        self._manager = pluggy.PluginManager("tidewar")
        self._manager.add_hookspecs(hookspecs)
        for plugin in plugins:
            self.register(plugin)
        abouts = self.one("tidewar_about", hookspecs.About)
        self.about = {it.name: _with_defaults(it, abouts.get(it.name)) for it in plugins}
        for plugin in plugins:
            # A plugin for another version may have hooks that this one lacks: say the cause first.
            _check_version(plugin.name, self.about[plugin.name].api)
            self._check_names(plugin)

    def one(self, hook: str, kind: Any) -> dict[str, Any]:
        """Each plugin's single answer, by plugin."""
        return {
            owner: _checked(owner, hook, answer, [kind]) for owner, answer in self._answers(hook)
        }

    def many(self, hook: str, *kinds: Any) -> list[tuple[str, Any]]:
        """Every (plugin, declaration) of a hook that returns a list."""
        found = []
        for owner, answer in self._answers(hook):
            if not isinstance(answer, list):
                raise _wrong(owner, hook, answer, "a list")
            found += [(owner, _checked(owner, hook, each, kinds)) for each in answer]
        return found

    def named(self, hook: str, *kinds: Any) -> dict[str, Any]:
        """Every declaration of a hook that returns a dict, by `PLUGIN.NAME`."""
        found = {}
        for owner, answer in self._answers(hook):
            if not isinstance(answer, Mapping):
                raise _wrong(owner, hook, answer, "a dict by name")
            for name, each in answer.items():
                found[f"{owner}.{name}"] = _checked(owner, hook, each, kinds)
        return found

    def _marked(self, plugin: Plugin) -> dict[str, Mapping[str, object]]:
        """The options of each of a plugin's functions that is under `@hookimpl`."""
        parse = self._manager.parse_hookimpl_opts
        return {name: found for name in dir(plugin.hooks) if (found := parse(plugin.hooks, name))}

    def register(self, plugin: Plugin) -> None:
        """Have one more plugin answer the hooks that are called from now on."""
        for name, options in self._marked(plugin).items():
            if used := [it for it in _UNSUPPORTED if options.get(it)]:
                raise PluginError(
                    f"plugin {plugin.name}: {name} uses pluggy's `{used[0]}`, which Tidewar does "
                    "not support. Use a bare @tidewar.hookimpl on a function named for its hook."
                )
        try:
            self._manager.register(plugin.hooks, plugin.name)
        except pluggy.PluginValidationError as error:
            raise PluginError(f"plugin {plugin.name}: hooks take no arguments. {error}") from None

    def _check_names(self, plugin: Plugin) -> None:
        """This does the work of pluggy's `check_pending`, and also finds an unmarked hook."""
        marked = self._marked(plugin)
        for name in dir(plugin.hooks):
            meant = name.startswith("tidewar_") and callable(getattr(plugin.hooks, name))
            if (meant or name in marked) and name not in HOOKS:
                raise PluginError(
                    f"plugin {plugin.name}: {name} is no hook. {suggest(name, HOOKS)}"
                )
            if meant and name not in marked:
                raise PluginError(f"plugin {plugin.name}: put @tidewar.hookimpl above {name}.")
        if not marked:
            raise PluginError(
                f"plugin {plugin.name} has no hooks, so it would do nothing. "
                "Add one, such as tidewar_systems under @tidewar.hookimpl."
            )

    def _answers(self, hook: str) -> Iterator[tuple[str, object]]:
        implementations = getattr(self._manager.hook, hook).get_hookimpls()
        for each in sorted(implementations, key=lambda each: each.plugin_name):
            try:
                answer = each.function()
                if isinstance(answer, list | tuple | Iterator):
                    answer = list(answer)
            except (Exception, SystemExit) as error:
                raise PluginError(
                    f"plugin {each.plugin_name}: {hook} failed: {type(error).__name__}: {error}"
                ) from error
            yield each.plugin_name, answer


def with_requirements(name: str, find: Callable[[str], Plugin | None]) -> dict[str, Plugin]:
    """A plugin and all that it requires, as far as `find` can supply them."""
    found, waiting = {}, [name]
    while waiting:
        if (each := waiting.pop()) not in found and (plugin := find(each)):
            found[each] = plugin
            waiting += Hooks([plugin]).about[each].requires
    return found


def _with_defaults(plugin: Plugin, about: hookspecs.About | None) -> hookspecs.About:
    about = about or hookspecs.About()
    requires = [about.requires] if isinstance(about.requires, str) else about.requires
    description = about.description or summary(plugin.hooks)
    return replace(about, description=description, requires=tuple(requires))


def _check_version(name: str, api: int) -> None:
    if api != (ours := hookspecs.API_VERSION):
        fix = "Upgrade Tidewar" if api > ours else f"Set api={ours}"
        raise PluginError(
            f"plugin {name} is written for API version {api}, and this Tidewar has "
            f"version {ours}. {fix}, or take the plugin out of play."
        )


def _checked(owner: str, hook: str, value: Any, kinds: Sequence[Any]) -> Any:
    """Each of `kinds` is a class of which it may be an instance, or a `type[Base]`."""
    bases = tuple(get_args(kind)[0] for kind in kinds if get_origin(kind) is type)
    classes = tuple(kind for kind in kinds if get_origin(kind) is not type)
    if not (isinstance(value, classes) or (isinstance(value, type) and issubclass(value, bases))):
        names = [*(f"subclass of {it.__name__}" for it in bases), *(it.__name__ for it in classes)]
        raise _wrong(owner, hook, value, f"a {' or '.join(names)}")
    check_fields(owner, value)
    return value


def _wrong(owner: str, hook: str, value: object, wanted: str) -> PluginError:
    return PluginError(f"plugin {owner}: {hook} returned {quoted(value)}. Return {wanted} there.")
