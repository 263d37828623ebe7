"""The default captain against a test ruleset's plain one, each side of the table in turn."""

from dataclasses import dataclass, field
from importlib import import_module
from random import Random

import tidewar as tw


def fleets(ruleset, ships, west="tactician", east="plain", layout=0, **overrides):
    """Two equal fleets on a 72" by 48" table, where `layout` draws their places and headings."""
    chance = Random(layout)

    def fleet(captain, x, heading):
        middle, heading = chance.uniform(16, 32), heading + chance.uniform(-30, 30)
        places = [(x, middle + 5 * (number - (ships - 1) / 2)) for number in range(ships)]
        units = [{"type": f"{ruleset}.ship", "at": at, "heading": heading} for at in places]
        return {"captain": captain, "units": units}

    sides = {"west": fleet(west, 10, 90), "east": fleet(east, 62, 270)}
    sea = {"width": 72, "height": 48, "edges": "withdraw"}
    plugin = import_module(f"tests.support.{ruleset}")
    document = {"rulesets": [], "turns": 40, "sea": sea, "sides": sides}
    return tw.load_scenario(document, overrides, [plugin])


@dataclass
class Trial:
    """The score of each battle, with draws as half, and counts of one captain's ships and shots."""

    scores: list = field(default_factory=list)
    ships: int = 0
    left_table: int = 0
    shots_taken: int = 0
    shots_left: int = 0

    def play(self, scenario, side, seed, number):
        def count_shots(battle, event):
            """A shot is left if it was still legal against a foe after the last answer."""
            if isinstance(event, tw.Decided) and battle[event.unit].side == side:
                view = battle.view(side)
                shots = [it for it in view.choices(view.find(event.unit)) if hasattr(it, "target")]
                shots = [it for it in shots if battle[it.target].side != side]
                if event.orders:
                    self.shots_taken += bool(shots) and len(event.orders)
                elif not battle.question.given or hasattr(battle.question.given[0], "battery"):
                    self.shots_left += len({getattr(it, "battery", "") for it in shots})

        result = tw.Battle(scenario, seed, number, observer=count_shots).play()
        ours = [it for it in result.units.values() if it.side == side]
        self.scores.append(0.5 if result.winner is None else float(result.winner == side))
        self.ships += len(ours)
        self.left_table += sum(it.status == "withdrawn" for it in ours)


def trial(ruleset, ships, layouts, each=1, seed=1, captain="tactician", rival="plain"):
    found = Trial()
    for layout in range(layouts):
        for side, captains in (("west", (captain, rival)), ("east", (rival, captain))):
            scenario = fleets(ruleset, ships, *captains, layout=f"{seed}/{layout}")
            for number in range(each):
                found.play(scenario, side, seed, layout * each + number)
    return found
