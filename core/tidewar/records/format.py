"""The lines of a record: a head, an entry for each event, and a foot.

Every later release must read this format. Add keys with defaults; change none.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from tidewar.engine.events.display import (
    Checklist,
    Condition,
    Count,
    Mark,
    Number,
    Point,
    Shape,
    SheetPart,
    Size,
)
from tidewar.scenario.reading.files import check_nesting

FORMAT = 2
SIGNATURE = "battle record"
MOST_LEGS = 50


def _shallow(data: dict[str, Any]) -> dict[str, Any]:
    check_nesting(data)
    return data


def _whole_numbers(data: Any) -> Any:
    """A JSON tool may write 2.0 for 2."""
    if isinstance(data, dict):
        return {key: _whole_numbers(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_whole_numbers(value) for value in data]
    return int(data) if isinstance(data, float) and abs(data) < 2**53 and data % 1 == 0 else data


Data = Annotated[dict[str, Any], AfterValidator(_shallow)]
Tagged = Field(discriminator="kind")


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)

    def written(self) -> dict[str, Any]:
        """The keys that were given, as JSON data."""
        return self.model_dump(mode="json", exclude_unset=True)


class UnitState(Model):
    """A unit in full when it first appears, and after that only the keys that changed.

    In `sheet`, None stands for a part that is as it was. A long sheet gives only what changed,
    by place: whole `parts`, and the `items` of its checklists.
    """

    side: str | None = None
    type: str = ""
    kind: str = "vessel"
    layer: str = "surface"
    length: Size = 2
    beam: Size = 1
    at: Point = (0, 0)
    heading: Number = 0
    status: str = "active"
    on_table: bool = True
    strength: Number = 1
    damage_taken: Number = 0
    badge: str = ""
    sheet: tuple[Annotated[SheetPart, Tagged] | None, ...] = ()
    parts: dict[int, Annotated[SheetPart, Tagged]] = Field(default_factory=dict)
    items: dict[int, dict[int, tuple[str, bool]]] = Field(default_factory=dict)

    def then(self, change: "UnitState") -> "UnitState":
        """The unit after a later entry's change."""
        update = {key: getattr(change, key) for key in change.model_fields_set}
        parts, items = update.pop("parts", {}), update.pop("items", {})
        if "sheet" in update:
            old = dict(enumerate(self.sheet))
            update["sheet"] = tuple(part or old.get(at) for at, part in enumerate(change.sheet))
        elif parts or items:
            sheet = [parts.get(at, part) for at, part in enumerate(self.sheet)]
            for at, new in items.items():
                if 0 <= at < len(sheet) and isinstance(part := sheet[at], Checklist):
                    listed = tuple(new.get(place, it) for place, it in enumerate(part.items))
                    sheet[at] = replace(part, items=listed)
            update["sheet"] = tuple(sheet)
        return self.model_copy(update=update)


class GivenOrder(Model):
    """An order by its class, `PLUGIN.NAME`, and its unrounded fields."""

    kind: str
    fields: Data


class Given(Model):
    """An answer to a decision, exactly. With `more`, the decision was then put again."""

    unit: str
    decision: str
    orders: tuple[GivenOrder, ...]
    by: str
    more: bool


class Entry(Model):
    """One event, with all that is needed to show it. `via` is the middle of a move's path."""

    event: str
    turn: Count
    rule: str = ""
    text: str = ""
    data: Data = Field(default_factory=dict)
    about: tuple[str, ...] = ()
    via: tuple[Point, ...] = ()
    marks: tuple[Annotated[Mark, Tagged], ...] = ()
    units: dict[str, UnitState] = Field(default_factory=dict)
    shapes: dict[str, Shape] = Field(default_factory=dict)
    conditions: dict[str, Condition] | None = None
    answer: Given | None = None


class Scenery(Model):
    name: str
    points: tuple[Point, ...]
    layers: tuple[str, ...]
    slows: Size = 1
    low: bool = False


class Sea(Model):
    width: Annotated[Size, Field(ge=1)]
    height: Annotated[Size, Field(ge=1)]
    edges: str
    scenery: tuple[Scenery, ...]


class Side(Model):
    name: str
    captain: str
    edge: str


class Plugin(Model):
    version: str
    fingerprint: str


Reseeds = tuple[tuple[Count, Count], ...]
"""Where a game's dice were made fresh: after so many answers, by such a seed."""


class Played(Model):
    """What decides a battle, apart from its answers.

    `in_force` has every option, table and type, and `order` the keys of the scenario's tables
    whose order counts. A record from before these were kept names its `release` instead.
    """

    scenario: Annotated[Data, AfterValidator(_whole_numbers)]
    seed: Count
    battle: Count
    in_force: Data = Field(default_factory=dict)
    order: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    release: str = ""


class Leg(Played):
    """Another battle's first `played` turns, which lead to the start of turn `until`."""

    answers: tuple[Given, ...]
    reseeds: Reseeds
    played: Count
    until: Count


class _Label(Model):
    """The keys that a file begins with, so that even a scrap of it is known for a record."""

    tidewar: str
    format: int
    title: str


class Head(Played, _Label):
    """The first line: what was played, and with what."""

    command: str
    versions: dict[str, str]
    plugins: dict[str, Plugin]
    sea: Sea
    sides: tuple[Side, ...]
    reseeds: Reseeds = ()
    players: tuple[str, ...] | None = None
    delegated: tuple[tuple[str, str, str], ...] = ()
    legs: Annotated[tuple[Leg, ...], Field(max_length=MOST_LEGS)] = ()
    briefing: str = ""
    options: tuple[str, ...] = ()


class Person(Model):
    name: str
    aboard: str
    fate: str


class Ending(Model):
    winner: str | None
    outcome: str
    turns: Count
    digest: str
    people: tuple[Person, ...] = ()


class Foot(Model):
    """The last line: how the battle ended, why it failed, or that it waits for an order."""

    result: Ending | None = None
    failure: str | None = None
    paused: bool = False

    @property
    def cut_off(self) -> bool:
        """Whether the file stopped before its last line."""
        return not (self.result or self.paused or self.failure is not None)

    @property
    def caveat(self) -> str:
        """What a reader must be told if this is not a whole battle."""
        if self.failure is not None:
            return f"This battle is incomplete: {self.failure}".splitlines()[0]
        return "" if self.result else "This record is incomplete: it stops before the battle's end."


def standing(entries: Iterable[Entry]) -> dict[str, UnitState]:
    """Every unit as it is after these entries."""
    units: dict[str, UnitState] = {}
    for entry in entries:
        advance(units, entry)
    return units


def advance(units: dict[str, UnitState], entry: Entry) -> None:
    """Bring units up to date with one more entry."""
    for name, change in entry.units.items():
        units[name] = units.get(name, UnitState()).then(change)
