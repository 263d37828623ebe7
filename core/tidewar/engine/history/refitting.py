"""Brings a battle under other rules, including what its set-up copied out of the old ones."""

from tidewar.engine.battle import Battle
from tidewar.engine.ecs import actions
from tidewar.engine.ecs.components import Position
from tidewar.engine.ecs.types import BODIES
from tidewar.engine.ecs.units import Unit, secret_kinds
from tidewar.engine.history.forking import copier_for
from tidewar.engine.history.merging import Merger

_TRAITS = ("length", "beam", "bulk")


def refit(position: Battle, was: Battle, new: Battle) -> tuple[Battle, list[str]]:
    """A copy of a position under the rules of `new`, and why any change cannot be made in it.

    `was` and `new` are its battle as set up under each of the rules, on the same dice.
    """
    made = position._snapshot()
    made.scenario, made.rules = new.scenario, new.rules
    state, old, fresh = made._state, was._state, new._state
    if _places(was) != _places(new):
        return made, ["it changes which pieces are set up, or where"]
    merger, faults = Merger(copier_for(made)), []
    for unit in state.table.named.values():
        if not (unit.on_table or unit.kind in BODIES):
            continue
        if unit.name in old.table.named:
            before, after = was[unit.name], new[unit.name]
        else:
            before, after = _built_again(position, unit), _built_again(made, unit)
        _refit_unit(merger, unit, before, after)
        if secrets := secret_kinds(*after._components()):
            state.table.secret_holders[unit.name] = secrets
        if unit.on_table or unit.status == "due":
            faults += [f"{it} of {unit.name}" for it in merger.conflicts]
        merger.conflicts.clear()
    _merge_by_class(merger, state.plugins, old.plugins, fresh.plugins)
    merger.merge(state.conditions, old.conditions, fresh.conditions, "conditions")
    faults += merger.conflicts
    return made, [f"it sets up {it}, which play has changed since" for it in faults]


def _places(battle: Battle) -> object:
    units = battle._state.table.named.values()
    return {it.name: (it.side, it.blueprint.name, it.status, it.at, it.heading) for it in units}


def _built_again(battle: Battle, unit: Unit) -> Unit:
    """A unit that came into play later, such as a missile, as a battle's rules would build it."""
    declared = battle.rules.types.get(unit.blueprint.name)
    kind = declared.name if declared and declared.type == unit.type else unit.type
    with battle.sandbox() as spare:
        blueprint = actions._blueprint(spare, kind)
        twin = Unit(unit.name, unit.side, blueprint, Position(unit.at, unit.heading))
        actions.build(spare, twin, ())
    return twin


def _refit_unit(merger: Merger, unit: Unit, was: Unit, new: Unit) -> None:
    unit.blueprint, unit.type = new.blueprint, new.type
    for name in _TRAITS:
        now, old, fresh = (getattr(it, name) for it in (unit, was, new))
        setattr(unit, name, merger.merge(now, old, fresh, f"the {name}"))
    _merge_by_class(merger, unit._components(), was._components(), new._components())
    unit._carry(unit._components())


def _merge_by_class(merger: Merger, *held: dict[type, object]) -> None:
    """Merge components or states, as they are now, were set up, and would be set up."""
    for kind in held[1] | held[2]:
        now, was, new = ({kind.__name__: it[kind]} if kind in it else {} for it in held)
        if merged := merger.merge(now, was, new, ""):
            held[0][kind] = merged[kind.__name__]
        else:
            held[0].pop(kind, None)
