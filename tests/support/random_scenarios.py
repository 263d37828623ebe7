"""Valid scenarios at random, over every ruleset, option and key. A number always gives the same."""

from itertools import count
from math import dist
from random import Random

from tidewar.base.settings import choices
from tidewar_aquazone import AquaZone
from tidewar_h2o import H2O

DSVS = ["small_dsv", "medium_dsv", "nuclear_sub"]
FISH = ["smart_fish", "big_fish"]
SHIPS = {"small_ship": 1, "medium_ship": 2, "big_ship": 4}
"""Each with its mounts."""
WEATHER = ["roll", "fair", "huge_swells", "dense_fog", "crazy_winds", "acid_rain"]
FUBARS = [
    "hull wrecked",
    "cannon busted",
    "sail damaged",
    "nav crystal damaged",
    "Megdapus summoned",
    "punk hit",
]
DICE = ["d2", "3d6-4", "2d6 + 1d4", "2+1d6", "1d6\N{MINUS SIGN}1d4", "d%", "3"]
ORDERS = {
    "aquazone": [
        "+2 P1",
        "-9",
        "S6",
        "ram U0",
        "load 1 heat, unload 2",
        "fire 1 speed 3",
        "steer 1 P60",
        "",
    ],
    "h2o": [
        "move, fire U0",
        "turn P45, 2 board U0",
        "move 1, repair with 2, dash",
        "all attack U0",
        "",
    ],
}


def random_document(number):
    """What a scenario file would hold."""
    return _Author(number).document()


class _Author(Random):
    """Draws what the whole scenario shares, and then each part to fit it."""

    def __init__(self, number):
        super().__init__(number)
        both = ["aquazone", "h2o"]
        self.rulesets = self.choice([["aquazone"], ["h2o"], both, both])
        self.rulesets += ["gyrocopters"] * self.chance(0.15)
        self.width, self.height = self.choice([(72, 48), (40, 40), (30, 20), (30, 20), (120, 60)])
        self.spot = self.place(0.6, 0.6)
        self.first_turn = self.choice([1, 1, 1, 2, 7])
        self.last_turn = self.first_turn + self.choice([0, 2, 3, 4, 5, 7, 9, 14])
        self.options = {
            name: self.some_options(kind)
            for name, kind in (("aquazone", AquaZone), ("h2o", H2O))
            if name in self.rulesets
        }
        self.names = (f"U{each}" for each in count())
        self.types, self.taken = {}, [self.spot]

    def chance(self, share):
        return self.random() < share

    def some(self, share, **keys):
        """Each of these keys, by chance."""
        return {key: value for key, value in keys.items() if self.chance(share)}

    def place(self, east, north):
        return [self.width * east, self.height * north]

    def document(self):
        sides = {f"s{side}": self.side() for side in range(self.choice([2, 2, 2, 2, 2, 3, 5]))}
        wild = self.wild_units()
        objectives = self.objectives(sides, wild)
        return {
            "rulesets": self.rulesets,
            "turns": self.last_turn,
            "at_limit": self.choice(["undecided", "points"]),
            "stalemate_turns": self.choice([0, 3, 12]),
            "tidewar": {"turn": self.first_turn} | self.some(0.2, briefing="Hold on.\n<Then> go."),
            **self.options,
            "types": self.types,
            "sea": {
                "width": self.width,
                "height": self.height,
                "edges": self.choice(["withdraw", "open"]),
                "scenery": self.scenery() if self.chance(0.4) else [],
                "units": wild,
            },
            "objectives": objectives,
            "sides": sides,
        }

    def some_options(self, kind):
        """A few options, each at another choice, at a bound, or at a multiple of its default."""
        options = {}
        for name in self.sample(sorted(kind.model_fields), self.randint(0, 6)):
            default = kind.model_fields[name].default
            if isinstance(default, bool):
                value = not default
            elif isinstance(default, int | float):
                value = type(default)(default * self.choice([0, 0.1, 0.5, 1.5, 3]))
            elif isinstance(default, tuple):
                value = self.sample(choices(kind, name), self.randint(0, 4))
            else:
                value = self.choice(choices(kind, name) or (WEATHER if name == "weather" else DICE))
            try:
                kind(**{name: value})
            except ValueError:
                continue
            options[name] = value
        return options

    def conduct(self):
        arrives = self.randint(self.first_turn, self.last_turn)
        return self.some(0.12, arrives=arrives, retreat_at=self.choice([0.3, 0.6, 0.9, 1]))

    def side(self):
        return {
            "captain": self.choice(["tactician", "tactician", "random", "idle"]),
            "tidewar": self.conduct(),
            "units": [self.unit() for _ in range(self.randint(1, 2))],
        }

    def unit(self):
        ruleset = "tidewar" if self.chance(0.2) else self.choice(self.rulesets)
        kind, design, state = getattr(self, ruleset)()
        name, kind = next(self.names), f"{ruleset}.{kind}"
        unit = {"name": name, "type": kind, "tidewar": self.conduct()}
        if self.chance(0.5):
            unit |= design
        elif design:
            unit["type"] = f"design_{name.lower()}"
            self.types[unit["type"]] = {"base": kind} | design
        if self.chance(0.4):
            unit |= state
        if self.chance(0.4):  # On a coarse grid, so that units share points and edges.
            unit["at"] = self.place(self.randint(0, 4) / 4, self.randint(0, 2) / 2)
            unit["heading"] = self.choice([0, 90, self.uniform(0, 360)])
            self.taken.append(unit["at"])
        if ruleset in ORDERS and "fish" not in kind and self.chance(0.25):
            unit["orders"] = self.choices(ORDERS[ruleset], k=3)
        return unit

    # For each ruleset: a type, a design based on it, and a state that a battle could leave it in.

    def aquazone(self):
        kind = self.choice(DSVS + FISH)
        design, boxes, systems = {}, 6, ["drive", "drive"]
        if self.chance(0.5):
            rows = [self.randint(1, 6) for _ in range(self.randint(1, 5))]
            design = self.choice([{"hull": rows}, {"hull": sum(rows), "rows": len(rows)}])
            design |= {"thrust": self.randint(0, 9), "armour": self.randint(0, 4)}
            boxes = sum(rows)
            systems = systems * bool(design["thrust"]) + ["armour"] * design["armour"]
        if kind in DSVS:
            design |= self.some(
                0.15,
                missile_dice=self.randint(0, 8),
                missiles=self.randint(0, 3),
                carries=self.choice(["guided", "heat"]),
            )
            systems += ["tube 1", "tube 2", "rack", "crew"]
        lost = self.sample(systems, self.randint(0, len(systems)))
        return kind, design, {"damage": self.randrange(boxes), "lost": lost}

    def h2o(self):
        kind = self.choice(list(SHIPS))
        design = self.some(0.4, crew=self.randint(1, 6), sp=self.randint(1, 30))
        if self.chance(0.4):
            design["mounts"] = [self.mount(each) for each in range(self.randint(1, SHIPS[kind]))]
        if self.chance(0.4):
            design["punks"] = [self.punk(each) for each in range(self.randint(1, 4))]
        guns = [mount["name"] for mount in design.get("mounts", [{"name": "Hydro Cannon"}])]
        sp, limit = design.get("sp", 25), self.options["h2o"].get("fubar_limit", 3)
        state = {
            "damage": self.choice([sp, self.randint(0, sp)]),
            "fubars": self.choices(FUBARS, k=self.randrange(limit)),
            "broken": self.sample(guns, self.randint(0, len(guns))),
        }
        return kind, design, state | self.some(0.5, initiative=self.randint(9, 11))

    def gyrocopters(self):
        return self.choice(["gnat", "hornet"]), {}, {}

    def tidewar(self):
        rows = [self.randint(1, 12) for _ in range(self.randint(1, 4))]
        free = {"speed": self.randint(1, 12)} | self.some(0.7, turn=self.choice([15, 45, 180]))
        thrust = {"thrust": self.randint(1, 8)} | self.some(0.5, top_speed=self.randint(4, 12))
        design = {
            "hull": self.choice([rows, sum(rows)]),
            "weapons": [self.gun(each) for each in range(self.randint(0, 3))],
        }
        design |= self.some(0.85, helm=self.choice([free, thrust]))
        layer = self.choice(["air", "surface", "shallow", "deep"])
        design |= self.some(0.3, armour=self.randint(1, 3), crew=self.randint(1, 3), layer=layer)
        return "craft", design, {"damage": self.randrange(sum(rows))}

    def gun(self, number):
        bands = sorted(self.sample(range(2, 30), self.randint(1, 3)))
        return {"name": f"Gun {number}", "range": bands} | self.some(
            0.4,
            shots=[self.randint(1, 3) for _ in bands],
            needs=[self.randint(1, 6) for _ in bands],
            roll=self.choice(["d6", "2d6", "d20"]),
            damage=self.choice(["d2", "2d6 + 1d4", "3"]),
            arc=self.choice([1, 45, 90]),
            bearings=self.choice([[180], [-90, 90]]),
            reload=self.randint(1, 2),
            ammo=self.randint(1, 3),
        )

    def mount(self, number):
        own = {"name": f"Gun {number}", "damage": self.choice(DICE)}
        own["range"] = self.choice([0, 20, 90, 200])
        return self.choice([own, own, {"name": "Hydro Cannon"}]) | self.some(
            0.5,
            arc=self.choice([1, 45, 90]),
            bearings=self.choice([[180], [-90, 90]]),
            ammo=self.randint(0, 3),
        )

    def punk(self, number):
        """The first is standing, as one must be. The rest may be down."""
        hp = self.randint(1, 26)
        wounds = self.choice([0, self.randrange(hp), hp if number else 0])
        scores = {key: self.randint(3, 18) for key in ("strength", "agility", "intelligence")}
        return {"name": f"P{number}", "hp": hp, "wounds": wounds} | self.some(
            0.6,
            level=self.randint(0, 4),
            luck=self.choice([0, 10, 30]),
            ac=self.randint(5, 18),
            attack=self.randint(-2, 6),
            damage=self.choice(DICE),
            **scores,
        )

    def wild_units(self):
        kinds = ["aquazone.big_fish", "aquazone.smart_fish", "aquazone.small_dsv"]
        kinds += ["h2o.megdapus", "h2o.small_ship"]
        kind = self.choice([each for each in kinds if each.partition(".")[0] in self.rulesets])
        late = self.some(0.2, arrives=self.randint(self.first_turn, self.last_turn))
        return [{"type": kind, "name": "Wild", "at": self.spot, "tidewar": late}] * self.chance(0.3)

    def objectives(self, sides, wild):
        """None, one or two. One that needs a unit on no side adds it to `wild`."""
        zone = {"at": self.spot, "radius": self.choice([1, 6, 20])}
        quarry = self.choice(["U0", *(unit["name"] for unit in wild)])
        offered = [
            ("tidewar", "zone", zone | self.some(0.5, points_to_win=self.randint(1, 4))),
            ("tidewar", "destroy", {"unit": quarry} | self.some(0.5, side="s1")),
        ] * 2
        if "aquazone" in self.rulesets:
            offered += [("aquazone", "herd", {})] * (len(sides) < 5)
            if len(sides) == 2:
                offered += [("aquazone", "warhead", {"side": "s0", "at": self.spot})]
                offered += [("aquazone", "escort", {"unit": "U0", "edge": "north"})]
        if "h2o" in self.rulesets:
            offered += [("h2o", "race", {"buoys": [self.spot, [2, 2]]})]
        objectives = {}
        for plugin, name, fields in self.sample(offered, self.choice([0, 0, 0, 1, 1, 2])):
            objectives.setdefault(plugin, {})[name] = fields
            if name == "herd":
                wild.append({"type": "aquazone.stingray", "at": self.spot})
        return objectives

    def scenery(self):
        """A bay, and round pieces that may overlap it. Only slow ground lies under a unit."""
        bay = [(0.3, 0.1), (0.45, 0.2), (0.45, 0.45), (0.38, 0.25), (0.3, 0.4)]
        pieces = [{"points": [self.place(*corner) for corner in bay]}] * self.chance(0.5)
        for _ in range(self.randint(0, 3)):
            centre = self.place(self.uniform(0.35, 0.65), self.uniform(0.35, 0.65))
            radius = self.height * self.uniform(0.02, 0.15)
            if self.chance(0.4):
                slows = self.choice([1.5, 2, 100])
                pieces.append({"centre": centre, "radius": 3 * radius, "slows": slows})
            elif all(dist(centre, at) > radius for at in self.taken):
                layers = self.choice([["surface"], ["shallow", "deep"], ["air", "surface"]])
                piece = {"centre": centre, "radius": radius}
                pieces.append(piece | self.some(0.3, low=True, layers=layers))
        return pieces
