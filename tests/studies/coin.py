"""A ruleset with known odds: one toss decides the battle. It can also be told to go wrong."""

import os
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import tidewar as tw


class Coin(tw.Settings):
    bias: float = tw.setting(1, "The weight of each unit of the first side; others weigh 1", ge=0)
    calm: float = tw.setting(0, "The chance that nobody wins", ge=0, le=1)
    tide: float = tw.setting(1, "What the western half of the table multiplies weights by", ge=0)
    nap: float = tw.setting(0, "Seconds that a battle takes", ge=0)
    trouble: Literal["raise", "exit", "die", "nan", "loop"] = tw.setting("raise", "How to go wrong")
    troubled: tuple[int, ...] = tw.setting((), "The battles that go wrong")
    once: str = tw.setting("", "A file to make on going wrong, and then never to do so again")
    register_in: str = tw.setting("", "A folder in which each process that plays leaves its id")


class Token(tw.UnitType):
    passengers: tuple[str, ...] = tw.setting((), "The names of those aboard")

    def armament(self, rules):
        return [tw.Weapon("luck", 1000, points=1)]

    def members(self, unit):
        """The first passenger dies with a lost token, and the others are only knocked down."""
        lost = ["dead", *["down"] * len(self.passengers)]
        return {
            name: "standing" if unit.active else fate
            for name, fate in zip(self.passengers, lost, strict=False)
        }

    def take_hit(self, battle, unit, hit):
        battle.retire(unit, "destroyed", "it lost the toss")


@dataclass(slots=True)
class Tossed(tw.Event):
    winner: str
    luck: float


def go_wrong(battle, coin):
    if coin.once:
        if Path(coin.once).exists():
            return
        Path(coin.once).touch()
    if coin.trouble == "nan":
        battle.emit(Tossed, "nobody", float("nan"))
    elif coin.trouble == "loop":
        while True:
            with suppress(Exception):
                battle.dice("coin.spin").d(2)
    elif coin.trouble == "die":
        if coin.register_in:
            Path(coin.register_in, f"death of {os.getpid()}").touch()
        os._exit(9)
    elif coin.trouble == "exit":
        sys.exit(3)
    else:
        raise RuntimeError("the coin rolled away")


def toss(battle):
    coin, dice = battle.options(Coin), battle.dice("coin.toss")
    if coin.register_in:
        Path(coin.register_in, str(os.getpid())).touch()
    if coin.nap:
        time.sleep(coin.nap)
    if battle.number in coin.troubled:
        go_wrong(battle, coin)
    luck, calm = dice.between(0, 1), dice.between(0, 1)
    if calm < coin.calm:
        return
    weights = dict.fromkeys(battle.scenario.sides, 0.0)
    first = next(iter(weights))
    for unit in battle.units:
        west = unit.at[0] < battle.scenario.sea.width / 4
        weights[unit.side] += (coin.bias if unit.side == first else 1) * (coin.tide if west else 1)
    left = luck * sum(weights.values())
    winner = next(side for side, weight in weights.items() if (left := left - weight) < 0)
    battle.emit(Tossed, winner, luck)
    for unit in list(battle.units):
        if unit.side != winner:
            unit.damage_taken += 3
            battle.retire(unit, "destroyed", "it lost the toss")


@tw.hookimpl
def tidewar_options():
    return Coin


@tw.hookimpl
def tidewar_unit_types():
    return {"token": Token()}


@tw.hookimpl
def tidewar_systems():
    return [tw.System(toss, "action")]


@tw.hookimpl
def tidewar_statistics():
    return [tw.Statistic("luck", Tossed, lambda toss: {toss.winner: toss.luck}, "The toss")]
