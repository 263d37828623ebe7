"""The form of each table's rows. The rows themselves are in `data/tables.toml`."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import Literal

import tidewar as tw
from tidewar_h2o.options import Compass

DATA = Path(__file__).with_name("data")


class EffectRow(tw.Settings):
    """A row of the FUBAR or weather table."""

    name: str = tw.setting("", "What the narration calls it; by default, its effect's name")
    effect: str = tw.setting(description="The effect that it has, from any plugin in play")

    @property
    def label(self) -> str:
        return self.name or self.effect.replace("_", " ")


class CritRow(tw.Settings):
    """A row of Table G."""

    damage: tw.DiceText | None = tw.setting(None, "Extra damage to the victim")
    bystander: tw.DiceText | None = tw.setting(None, "Damage to another punk on the same deck")
    stuns: bool = tw.setting(False, "Whether the victim loses its next action")
    more_rolls: int = tw.setting(0, "Further rolls on this table", ge=0, le=100)


ROWS: dict[str, object] = {
    "fubar": EffectRow,
    "crit_g": CritRow,
    "ability": int,
    "forecast": Literal["fair", "bad"],
    "weather": EffectRow,
    "wind": Literal["again", "calm", Compass],
    "flag_design": str,
    "flag_extra": str,
    "flag_colour": str,
}


@lru_cache(maxsize=256)
def spelling(name: str) -> str:
    """The form in which `Dense fog` and `dense_fog`, or a curly and a plain quote, are the same."""
    plain = unicodedata.normalize("NFKC", name).casefold().strip()
    return re.sub(r"[\s_\u2010-\u2014-]+", "_", re.sub(r"['\"\u2018-\u201e]", "", plain))


def read_tables() -> list[tw.Table]:
    """Every table, as printed."""
    data = tw.read_toml(DATA / "tables.toml")
    return [tw.Table(name, row, data[name]) for name, row in ROWS.items()]
