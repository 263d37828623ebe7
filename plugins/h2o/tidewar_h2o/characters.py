"""A named punk, as a scenario copies it from a DCC character sheet."""

import re
from collections.abc import Callable
from typing import Annotated, Literal, Self

from pydantic import Discriminator, Field, Tag, WrapValidator, model_validator

import tidewar as tw
from tidewar_h2o.components import DEED

_DEED_TERM = re.compile(r"\+\s*deed(?: die)?\b|^\s*deed(?: die)?\s*\+", re.IGNORECASE)


def _with_deed(written: object, read_dice: Callable[[object], str]) -> str:
    dice, deeds = _DEED_TERM.subn("", written, 1) if isinstance(written, str) else (written, 0)
    return read_dice(dice) + DEED * deeds


Damage = Annotated[tw.DiceText, WrapValidator(_with_deed)]
BonusOrDie = Annotated[
    Annotated[int, Field(ge=-20, le=100), Tag("bonus")] | Annotated[tw.DiceText, Tag("die")],
    Discriminator(lambda written: "die" if "d" in str(written).lower() else "bonus"),
]
Score = Annotated[int, Field(ge=-20, le=18)]
"""From 3 to 18. A lower figure is a modifier, which `check_characters` explains and refuses."""


class NamedPunk(tw.Settings):
    """A punk with its own scores. What is left out is as for the rest of the crew."""

    name: str = tw.setting(description="What it is called", min_length=1, max_length=100)
    agility: Score | None = tw.setting(None, "Its Agility score, from 3 to 18 (DCC)")
    intelligence: Score | None = tw.setting(None, "Its Intelligence score, from 3 to 18 (DCC)")
    hp: int | None = tw.setting(None, "Its hit points", ge=1)
    ac: int | None = tw.setting(None, "Its Armour Class")
    level: int = tw.setting(
        0, "H2O-22: rounds for which it bleeds; at 0 it dies (DCC)", ge=0, le=100
    )
    strength: Score | None = tw.setting(None, "Its Strength score, from 3 to 18, for melee (DCC)")
    luck: int = tw.setting(10, "H2O-22: its Luck score, as it now stands (DCC)", ge=0, le=30)
    attack: BonusOrDie = tw.setting(0, "Its attack bonus before abilities, or its deed die (DCC)")
    damage: Damage | None = tw.setting(None, "Its damage with every bonus, as in d8+2+deed (DCC)")
    wounds: int = tw.setting(0, "Hit points that it has already lost", ge=0)
    fate: Literal["down", "bled out", "dead"] | None = tw.setting(
        None, "H2O-22: what has become of it, if it has fallen and no longer bleeds"
    )
    bleeds_until: int | None = tw.setting(
        None, "H2O-22: the round after which it bleeds out, if it has fallen", ge=1
    )

    @model_validator(mode="after")
    def _has_one_fate(self) -> Self:
        if self.fate and self.bleeds_until:
            raise ValueError(f"is {self.fate}, so it no longer bleeds. Leave out `bleeds_until`")
        return self

    @model_validator(mode="after")
    def _has_its_deed_die(self) -> Self:
        if DEED in (self.damage or "") and isinstance(self.attack, int):
            raise ValueError('adds a deed to its damage, and has no deed die. Write attack = "d3"')
        return self

    def hp_left(self, usual: int) -> int:
        """What its wounds leave it, where the rest of the crew have `usual` hit points."""
        return 0 if self.fate or self.bleeds_until else (self.hp or usual) - self.wounds
