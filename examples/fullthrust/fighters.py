"""FT-4: fighter groups. A group is a craft with a free helm, and a hull box for each fighter."""

from dataclasses import dataclass
from math import dist

import tidewar as tw
from tidewar import parts
from tidewar.captains import foes
from tidewar.decisions import Fault

from .ships import BOX, Beam, Ship, Stores, defend

KILLS = {4: 1, 5: 1, 6: 2}


class Strafing(Beam):
    def shots_for(self, aim: parts.Aim) -> int:
        """A beam die for each fighter that is left."""
        hull = aim.unit[parts.Hull] if aim.unit else parts.Hull(6, (6,))
        return hull.boxes - hull.crossed

    def fire(self, battle: tw.Battle, unit: tw.Unit, target: tw.Unit, aim: parts.Aim) -> None:
        """FT-5: point defence fires first. (H) A group goes home after its last attack."""
        while unit.active and (face := defend(battle, target)):
            kills = KILLS.get(face, 0)
            battle.say(
                f"Point defence kills {kills} of {unit.name}: d6 [{face}]", "FT-5", unit=unit
            )
            battle.hit(tw.Hit(target, unit, kills * BOX, "point defence"))
        if self.shots_for(aim):
            super().fire(battle, unit, target, aim)
        if unit[parts.Guns].mounts[self.name].empty:
            battle.retire(unit, "withdrawn", "it is out of fuel", "FT-4")


class Group(parts.Craft):
    summoned, points_per_box = True, BOX
    shape = tw.Shape.mirrored((0, 0.5), (0.4, -0.4), (0, -0.1))

    attacks: int = tw.setting(3, "FT-4 (H): attacks before it goes home", ge=1, le=100)

    def guns(self) -> list[parts.Gun]:
        return [Strafing(name="Guns", range=6, arc=45, ammo=self.attacks)]


class OpenBays(tw.Decision):
    """Whether to launch fighters, now that the ships have moved."""

    asked_of = Ship


@dataclass(slots=True)
class Launch(tw.Order):
    """Launch one fighter group, which moves this turn."""

    decision, once = OpenBays, True

    def check(self, battle: tw.Battle, unit: tw.Unit) -> Fault | None:
        return None if unit[Stores].groups else Fault("it has no fighters aboard", "FT-4")

    def worth_giving(self, view: tw.View, me: tw.Contact) -> bool:
        return any(dist(me.at, foe.at) <= 48 for foe in foes(view))

    def carry_out(self, battle: tw.Battle, unit: tw.Unit) -> None:
        unit[Stores].groups -= 1
        name = f"{unit.name} flight"
        group = battle.spawn(
            "fullthrust.fighters", unit.at, unit.heading, side=unit.side, name=name
        )
        battle.say(f"{unit.name} launches {group.name}", "FT-4", unit=unit)
