"""Everything about a battle that changes as it is played."""

from collections import defaultdict
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any

from tidewar.engine.dice import Dice
from tidewar.engine.ecs.tabletop import Tabletop
from tidewar.engine.events.display import Condition
from tidewar.engine.referee import Referee
from tidewar.engine.result import Result


@dataclass(slots=True, eq=False, repr=False)
class BattleState:
    """Between turns, this and the scenario are the whole battle."""

    dice_key: str
    """What every stream of dice is seeded from."""
    turn: int = 0
    in_turn: bool = False
    table: Tabletop = field(default_factory=Tabletop)
    referee: Referee = field(default_factory=Referee)
    streams: dict[str, Dice] = field(default_factory=dict)
    plugins: dict[type, Any] = field(default_factory=dict)
    """What `battle.state` holds."""
    conditions: dict[str, Condition] = field(default_factory=dict)
    memories: dict[str | None, dict[Any, Any]] = field(default_factory=dict)
    """Each side's `view.memory`."""
    masked_for: tuple[str | None, ...] = ()
    """The one side whose knowledge is all that is left here, within `fog.known_to`."""
    tallies: defaultdict[str, dict[str, float]] = field(default_factory=lambda: defaultdict(dict))
    unit_turns: int = 0
    trail: list[float] = field(default_factory=list)
    """This turn's moves and hits, which go into the digest when it ends."""
    digest: blake2b = field(default_factory=lambda: blake2b(digest_size=16))
    result: Result | None = None

    def stream(self, name: str, kind: type[Dice] = Dice) -> Dice:
        dice = self.streams.get(name)
        if dice is None:
            dice = self.streams[name] = kind(f"{self.dice_key}/{name}")
        return dice

    def reseed(self, seed: object) -> None:
        """Make every die to come a fresh one. In place, since a rule may be holding its dice."""
        self.rekey(f"{seed}/from turn {self.turn}")

    def rekey(self, dice_key: str) -> None:
        self.dice_key = dice_key
        for name, dice in self.streams.items():
            dice._restart(f"{self.dice_key}/{name}")
