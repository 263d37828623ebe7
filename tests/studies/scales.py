"""A ruleset with known prices: a side's odds are its weight over its enemy's, to a power."""

import tidewar as tw


class Scales(tw.Settings):
    power: float = tw.setting(5, "How steeply the odds follow the weights")
    home: float = tw.setting(1, "What the first side's weight is multiplied by")
    broken: bool = tw.setting(False, "Whether every battle fails")


class Weight(tw.UnitType):
    weight: float = tw.setting(1, "What it is really worth")
    prey: str = tw.setting("", "A tag. Against an enemy with it, this weighs double")
    declares: bool = tw.setting(True, "Whether it tells of its weapon")
    timid: bool = tw.setting(False, "Whether a fleet of these alone always loses, harmlessly")
    hides: bool = tw.setting(False, "Whether a battle with one of these has no winner")

    def armament(self, rules):
        return [tw.Weapon("weight", 1000, points=1)] if self.declares else []

    def take_hit(self, battle, unit, hit):
        battle.retire(unit, "destroyed", "it was too light")


def weight(ours, theirs):
    if all(unit.type.timid for unit in ours):
        return 1e-9
    tags = {tag for unit in theirs for tag in unit.type.tags}
    return sum(unit.type.weight * (2 if unit.type.prey in tags else 1) for unit in ours)


def weigh(battle):
    scales = battle.options(Scales)
    if scales.broken:
        raise RuntimeError("the beam snapped")
    if any(unit.type.hides for unit in battle.units):
        return
    first, second = ([u for u in battle.units if u.side == side] for side in battle.scenario.sides)
    odds = (scales.home * weight(first, second) / weight(second, first)) ** scales.power
    for unit in second if battle.dice("scales.beam").between(0, 1) < odds / (1 + odds) else first:
        unit.damage_taken += 1
        battle.retire(unit, "destroyed", "it was too light")


@tw.hookimpl
def tidewar_options():
    return Scales


@tw.hookimpl
def tidewar_unit_types():
    return {"pound": Weight()}


@tw.hookimpl
def tidewar_systems():
    return [tw.System(weigh, "action")]
