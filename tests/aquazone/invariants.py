"""What must hold in every battle with AquaZone units, as an observer."""

from math import ceil

import tidewar as tw
from tidewar_aquazone import (
    Animal,
    AquaZone,
    Dsv,
    Missile,
    MissileLaunched,
    MissileSpent,
    RamTried,
    RepairTried,
    Tubes,
)


class AquaZoneInvariants:
    def __init__(self):
        self.before = {}
        self.crew = {}
        self.launched = {}
        self.spent = set()

    def __call__(self, battle, event):
        if isinstance(event, tw.Moved) and event.rule == "AZ-3":
            self._check_move(battle, battle[event.unit], event)
        elif isinstance(event, MissileLaunched | RamTried | RepairTried):
            assert battle[event.unit].active, f"{event} by a unit that is not active"
        if isinstance(event, MissileLaunched):
            assert 1 <= event.speed <= battle.options(AquaZone).top_missile_speed
            self.launched[event.missile] = event.unit, battle.turn, event.speed
        elif isinstance(event, MissileSpent):
            assert event.missile not in self.spent
            self.spent.add(event.missile)
        elif isinstance(event, tw.Decided) and event.decision == "WriteOrders":
            unit = battle[event.unit]
            assert unit.active
            self.before[unit.name] = unit.speed, unit.heading, unit.thrust
        elif isinstance(event, tw.TurnBegan | tw.BattleEnded):
            self._take_stock(battle, battle.turn - isinstance(event, tw.TurnBegan))

    def _check_move(self, battle, unit, event):
        assert isinstance(unit.type, Dsv | Animal)
        assert 0 <= unit.speed <= unit.type.fastest(battle.options(AquaZone))
        if unit.name in self.before:
            speed, heading, thrust = self.before.pop(unit.name)
            points = round(abs((event.heading - heading + 180) % 360 - 180) / 30)
            if speed or unit.speed or not battle.options(AquaZone).free_pivot:
                assert abs(unit.speed - speed) + points <= thrust
                assert points <= ceil(thrust / 2)

    def _take_stock(self, battle, turns_played):
        self.before.clear()
        flying = {unit.name: unit for unit in battle.units_with(Missile)}
        assert set(flying) == set(self.launched) - self.spent
        for name, missile in flying.items():
            _, turn, speed = self.launched[name]
            assert turns_played < turn + battle.options(AquaZone).missile_life
            assert missile.speed == speed
        for unit in battle.units_with(Tubes):
            tubes = unit[Tubes]
            gone = sum(launcher == unit.name for launcher, _, _ in self.launched.values())
            assert tubes.rack >= 0
            assert tubes.rack + sum(map(bool, tubes.loaded.values())) + gone == unit.type.missiles
            assert 0 <= unit.crew <= self.crew.get(unit.name, unit.type.crew)
            self.crew[unit.name] = unit.crew
