"""Where the public names that plugins and battles need are defined. Import them from `tidewar`."""

from tidewar.engine.battle import Battle, run
from tidewar.engine.captains import Advice, Captain, Tactic
from tidewar.engine.components import Crew, HullArmour, Position, Seeker, Thrust
from tidewar.engine.dice import Dice, DiceText, Roll, mean_roll
from tidewar.engine.display import (
    Beam,
    Boxes,
    Checklist,
    Condition,
    Gauge,
    Mark,
    Note,
    Ring,
    Shape,
    SheetPart,
)
from tidewar.engine.errors import (
    BattleError,
    InputError,
    PluginError,
    Problem,
    ScenarioError,
    TidewarError,
)
from tidewar.engine.events import (
    BattleBegan,
    BattleEnded,
    Decided,
    Event,
    HitLanded,
    Moved,
    Refused,
    Retired,
    Spawned,
    Told,
    TurnBegan,
)
from tidewar.engine.geometry import (
    TOLERANCE,
    Point,
    ahead,
    bearing,
    in_arc,
    passes_within,
    turn_towards,
    within,
)
from tidewar.engine.hits import Hit, Homing, Weapon
from tidewar.engine.objectives import Objective, Verdict, Waypoint
from tidewar.engine.orders import Decision, Order
from tidewar.engine.reactions import Listener, Modifier, Statistic
from tidewar.engine.result import Result
from tidewar.engine.rules import Rules
from tidewar.engine.schedule import System
from tidewar.engine.sea import Layer, Sea
from tidewar.engine.settings import Settings, setting
from tidewar.engine.tables import Effect, Lookup, Table
from tidewar.engine.units import Equipment, Unit, UnitType
from tidewar.engine.views import Contact, Sighting, View
from tidewar.rulebook.hookspecs import About, hookimpl
from tidewar.scenario.files import read_toml
from tidewar.scenario.loading import load_scenario
from tidewar.scenario.scenario import Scenario
