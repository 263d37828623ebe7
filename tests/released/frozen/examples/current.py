"""A current carries everything afloat to the east."""

import tidewar as tw


class Current(tw.Settings):
    inches: float = tw.setting(2, "How far it carries a unit each turn", ge=0)


def drift(battle: tw.Battle) -> None:
    """The current carries every unit on the surface."""
    for unit in battle.units:
        if unit.layer == "surface":
            battle.move(unit, tw.ahead(unit.at, 90, battle.options(Current).inches))


@tw.hookimpl
def tidewar_options() -> type[tw.Settings]:
    return Current


@tw.hookimpl
def tidewar_systems() -> list[tw.System]:
    return [tw.System(drift, "post_move")]
