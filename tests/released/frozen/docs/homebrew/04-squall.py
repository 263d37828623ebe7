import tidewar as tw


class Squall(tw.Settings):
    strikes_on: int = tw.setting(6, "The d6 score on which a squall strikes", ge=1, le=7)


def blow(battle: tw.Battle) -> None:
    """A squall may strike each unit on the surface."""
    dice, needs = battle.dice("squall.wind"), battle.options(Squall).strikes_on
    for unit in battle.units:
        if unit.layer == "surface" and dice.d(6) >= needs:
            battle.say(f"A squall strikes {unit.name}")
            battle.hit(tw.Hit(None, unit, dice.roll("d4").total, "squall"))


@tw.hookimpl
def tidewar_options():
    return Squall


@tw.hookimpl
def tidewar_systems():
    return [tw.System(blow, "end", before="tidewar.harm_done")]
