"""A ruleset for audits, with known odds: each side picks a stance, and one toss decides."""

from dataclasses import dataclass
from typing import Literal

import tidewar as tw
from tidewar.house import Reading


class Wager(tw.Settings):
    favour: Literal["nobody", "first"] = tw.setting("nobody", "W-1 (R): whose weight counts extra")
    extra: float = tw.setting(4, "What that side's weight is multiplied by", gt=0)
    coin: Literal["gold", "tin", "lead"] = tw.setting("gold", "W-2 (R): which fair coin is tossed")
    truce: float = tw.setting(0, "W-3 (H): the chance that nobody wins", ge=0, le=1)
    ensign: bool = tw.setting(False, "W-4 (R): read by no rule")
    duel: bool = tw.setting(False, "W-5 (R): whether the loser's second dies")
    bold: float = tw.setting(1, "What a bold stance multiplies a weight by", gt=0)
    timid: float = tw.setting(20, "What cowering divides a weight by", gt=0)
    jinx: str = tw.setting("", "A coin whose toss goes wrong")


@dataclass(slots=True)
class Bereaved:
    pass


class Player(tw.UnitType):
    def members(self, unit):
        return {"Second": "dead" if Bereaved in unit else "standing"}

    def armament(self, rules):
        return [tw.Weapon("luck", 1000, points=1)]


class Stance(tw.Decision):
    asked_of = Player


@dataclass(slots=True)
class Bold(tw.Order):
    decision, pattern, example = Stance, "bold", "bold"


@dataclass(slots=True)
class Cower(tw.Order):
    decision, pattern, example = Stance, "cower", "cower"


def toss(battle):
    wager, players, weights = battle.options(Wager), list(battle.units), []
    for player in players:
        orders = battle.ask(player, Stance())
        weight = wager.extra if wager.favour == "first" and player is players[0] else 1
        weights.append(
            weight
            * (wager.bold if Bold() in orders else 1)
            / (wager.timid if Cower() in orders else 1)
        )
    if wager.coin == wager.jinx:
        raise RuntimeError("the coin rolled away")
    left = battle.dice(f"wager.{wager.coin}").between(0, sum(weights))
    if battle.dice("wager.truce").between(0, 1) >= wager.truce:
        winner = next(
            it for it, own in zip(players, weights, strict=True) if (left := left - own) < 0
        )
        for player in players:
            if player is not winner:
                if wager.duel:
                    battle.attach(player, Bereaved())
                battle.retire(player, "destroyed", "it lost the toss")


def stance(view, me, decision):
    return [Cower()] if "coward" in me.tags else []


def no_truce_in_a_feud(scenario):
    if scenario.name == "Feud" and scenario.rules.options(Wager).truce:
        yield tw.Problem("wager.truce", "a feud has no truce")


@tw.hookimpl
def tidewar_options():
    return Wager


@tw.hookimpl
def tidewar_readings():
    return [*map(Reading, ("favour", "coin", "ensign", "duel")), Reading("truce", [0.5], True)]


@tw.hookimpl
def tidewar_unit_types():
    return {"player": Player()}


@tw.hookimpl
def tidewar_systems():
    return [tw.System(toss, "action")]


@tw.hookimpl
def tidewar_orders():
    return [Bold, Cower]


@tw.hookimpl
def tidewar_captains():
    coward = tw.Captain("coward", {Stance: lambda *_: [Cower()]})
    return [tw.Captain("tactician", {Stance: stance}), coward]


@tw.hookimpl
def tidewar_checks():
    return [no_truce_in_a_feud]
