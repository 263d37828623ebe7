"""The rule itself."""

from dataclasses import dataclass

import tidewar as tw


class Options(tw.Settings):
    wave_on: int = tw.setting(19, "The d20 score on which a wave strikes", ge=1, le=21)
    damage: tw.DiceText = tw.setting("d6", "Points of damage from a wave")


@dataclass(slots=True)
class WaveStruck(tw.Event):
    unit: str
    face: int
    points: int

    def tell(self) -> str:
        return f"A rogue wave strikes {self.unit} for {self.points}: d20 [{self.face}]"


def roll_for_waves(battle: tw.Battle) -> None:
    """Each turn, a wave may strike any unit on the surface that cannot right itself."""
    options = battle.options(Options)
    dice = battle.dice("rogue_waves.waves")
    for unit in battle.units:
        if unit.layer == "surface" and "self-righting" not in unit.tags:
            face = dice.d(20)
            if face >= options.wave_on:
                points = dice.roll(options.damage).total
                battle.emit(WaveStruck, unit.name, face, points)
                battle.hit(tw.Hit(None, unit, points, "wave"))
