"""Where the public names that plugins and battles need are defined. Import them from `tidewar`."""

from tidewar.engine.battle import Battle as Battle, run as run
from tidewar.engine.captains import Advice as Advice, Captain as Captain, Tactic as Tactic
from tidewar.engine.components import (
    Crew as Crew,
    HullArmour as HullArmour,
    Position as Position,
    Seeker as Seeker,
    Thrust as Thrust,
)
from tidewar.engine.dice import (
    Dice as Dice,
    DiceText as DiceText,
    Roll as Roll,
    mean_roll as mean_roll,
)
from tidewar.engine.display import (
    Beam as Beam,
    Boxes as Boxes,
    Checklist as Checklist,
    Condition as Condition,
    Gauge as Gauge,
    Mark as Mark,
    Note as Note,
    Ring as Ring,
    Shape as Shape,
    SheetPart as SheetPart,
)
from tidewar.engine.errors import (
    BattleError as BattleError,
    InputError as InputError,
    PluginError as PluginError,
    Problem as Problem,
    ScenarioError as ScenarioError,
    TidewarError as TidewarError,
)
from tidewar.engine.events import (
    BattleBegan as BattleBegan,
    BattleEnded as BattleEnded,
    Decided as Decided,
    Event as Event,
    HitLanded as HitLanded,
    Moved as Moved,
    Refused as Refused,
    Retired as Retired,
    Spawned as Spawned,
    Told as Told,
    TurnBegan as TurnBegan,
)
from tidewar.engine.geometry import (
    TOLERANCE as TOLERANCE,
    Point as Point,
    ahead as ahead,
    bearing as bearing,
    in_arc as in_arc,
    passes_within as passes_within,
    turn_towards as turn_towards,
    within as within,
)
from tidewar.engine.hits import Hit as Hit, Homing as Homing, Weapon as Weapon
from tidewar.engine.objectives import (
    Objective as Objective,
    Verdict as Verdict,
    Waypoint as Waypoint,
)
from tidewar.engine.orders import Decision as Decision, Order as Order
from tidewar.engine.reactions import (
    Listener as Listener,
    Modifier as Modifier,
    Statistic as Statistic,
)
from tidewar.engine.result import Result as Result
from tidewar.engine.rules import Rules as Rules
from tidewar.engine.schedule import System as System
from tidewar.engine.sea import Layer as Layer, Sea as Sea
from tidewar.engine.settings import Settings as Settings, setting as setting
from tidewar.engine.tables import Effect as Effect, Lookup as Lookup, Table as Table
from tidewar.engine.units import Equipment as Equipment, Unit as Unit, UnitType as UnitType
from tidewar.engine.views import Contact as Contact, Sighting as Sighting, View as View
from tidewar.rulebook.hookspecs import About as About, hookimpl as hookimpl
from tidewar.scenario.files import read_toml as read_toml
from tidewar.scenario.loading import load_scenario as load_scenario
from tidewar.scenario.scenario import Scenario as Scenario
