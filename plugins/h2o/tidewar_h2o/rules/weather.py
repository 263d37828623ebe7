"""H2O-18 and H2O-19: the weather and the wind, rolled once for the whole sea."""

from dataclasses import dataclass
from math import inf
from typing import get_args

import tidewar as tw
from tidewar_h2o.components import Deck, Elements
from tidewar_h2o.options import H2O, Compass
from tidewar_h2o.rules.crew.wounds import hurt_punk
from tidewar_h2o.tables import EffectRow, spelling

_DOWNWIND = {point: (index * 45.0 + 180) % 360 for index, point in enumerate(get_args(Compass))}
_MOST_WIND_ROLLS = 100


@dataclass(slots=True)
class WeatherSet(tw.Event):
    """`scores` are the forecast and the kind, or empty if the scenario chose."""

    rule = "H2O-18"
    scores: tuple[int, ...]
    weather: str

    def tell(self) -> str:
        return f"Weather{f' {list(self.scores)}' if self.scores else ''}: {self.weather}"


@dataclass(slots=True)
class WindSet(tw.Event):
    """`wind` is the point that it comes from, or `calm`."""

    rule = "H2O-19"
    scores: tuple[int, ...]
    wind: str

    def tell(self) -> str:
        wind = self.wind if self.wind == "calm" else f"from the {self.wind}"
        return f"Wind{f' {list(self.scores)}' if self.scores else ''}: {wind}"


def weather_choices(rules: tw.Rules) -> dict[str, EffectRow | None]:
    """What the option `weather` may say, other than `roll`, and the row that it means."""
    table: tw.Lookup[EffectRow] = rules.table("h2o.weather")
    unlisted = {name: EffectRow(effect=name) for name in table.effects}
    return {"fair": None, **unlisted, **{spelling(row.label): row for row in table}}


def roll_weather(battle: tw.Battle) -> None:
    """H2O-18: a d6 says whether the weather is bad, and a d4 says how."""
    chosen = spelling(battle.options(H2O).weather)
    scores: tuple[int, ...] = ()
    row: EffectRow | None = None
    if chosen == "roll":
        dice = battle.dice("h2o.weather")
        score, forecast = battle.table("h2o.forecast").roll(dice)
        scores = (score,)
        if forecast == "bad":
            score, row = battle.table("h2o.weather").roll(dice)
            scores += (score,)
    elif chosen != "fair":
        row = weather_choices(battle.rules)[chosen]
    label = row.label if row else "fair"
    battle.state(Elements).effect = row.effect if row else None
    battle.conditions["h2o.weather"] = tw.Condition(f"Weather: {label}")
    battle.emit(WeatherSet, scores, label)


def raise_wind(battle: tw.Battle) -> None:
    """H2O-19: the wind is rolled, unless the scenario sets it."""
    wind = battle.options(H2O).wind
    if wind == "roll":
        _roll_wind(battle)
    else:
        _set_wind(battle, wind, ())


def apply_weather(battle: tw.Battle) -> None:
    """H2O-18: at the start of each round, bad weather has its effect: `apply(battle)`."""
    elements = battle.state(Elements)
    if elements.felt not in (None, elements.effect):
        elements.handling, elements.to_hit, elements.sight = 0, 0, inf
    elements.felt = elements.effect
    if effect := elements.effect:
        battle.table("h2o.weather").effects[effect](battle)


def huge_swells(battle: tw.Battle) -> None:
    """1: handling and attacks are harder."""
    options, elements = battle.options(H2O), battle.state(Elements)
    elements.handling, elements.to_hit = options.swell_dc, -options.swell_to_hit


def dense_fog(battle: tw.Battle) -> None:
    """2: nothing far off can be targeted."""
    options = battle.options(H2O)
    battle.state(Elements).sight = options.fog_range / options.feet_per_inch


def crazy_winds(battle: tw.Battle) -> None:
    """3: the wind is rolled again."""
    _roll_wind(battle)


def acid_rain(battle: tw.Battle) -> None:
    """4: a random punk of each ship is burnt."""
    damage = battle.options(H2O).acid_damage
    for ship, deck in battle.query(Deck):
        if ship.active:
            victim = battle.dice("h2o.weather", ship).pick(deck.defenders)
            hurt_punk(battle, victim, damage, "H2O-18")


def _roll_wind(battle: tw.Battle) -> None:
    table, dice = battle.table("h2o.wind"), battle.dice("h2o.weather")
    scores: list[int] = []
    wind = "again"
    while wind == "again" and len(scores) < _MOST_WIND_ROLLS:
        score, wind = table.roll(dice)
        scores.append(score)
    _set_wind(battle, "calm" if wind == "again" else wind, tuple(scores))


def _set_wind(battle: tw.Battle, wind: str, scores: tuple[int, ...]) -> None:
    downwind = battle.state(Elements).downwind = _DOWNWIND.get(wind)
    text = "Wind: calm" if downwind is None else f"Wind: from the {wind}"
    battle.conditions["h2o.wind"] = tw.Condition(text, downwind)
    battle.emit(WindSet, scores, wind)


WEATHER_EFFECTS = [
    tw.Effect("h2o.weather", effect.__name__, effect)
    for effect in (huge_swells, dense_fog, crazy_winds, acid_rain)
]
