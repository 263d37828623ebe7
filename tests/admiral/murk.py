"""A plugin that hides every unit of the second side from the first, and all that it launches."""

import tidewar as tw


def hide(battle, sighting):
    first, second, *_ = battle.scenario.sides
    if (sighting.side, sighting.unit.side) == (first, second):
        sighting.seen = False


@tw.hookimpl
def tidewar_modifiers():
    return [tw.Modifier(tw.Sighting, hide)]
