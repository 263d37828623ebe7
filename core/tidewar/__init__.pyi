"""The public names. Each is imported when it is first used."""

from . import (
    captains as captains,
    components as components,
    decisions as decisions,
    env as env,
    handouts as handouts,
    house as house,
    parts as parts,
    results as results,
    space as space,
)
from .base.annotations import UnitName as UnitName
from .base.errors import (
    BattleError as BattleError,
    ForkError as ForkError,
    InputError as InputError,
    PluginError as PluginError,
    Problem as Problem,
    ScenarioError as ScenarioError,
    TidewarError as TidewarError,
)
from .base.settings import Settings as Settings, setting as setting
from .engine.battle import Battle as Battle, run as run
from .engine.decisions.asking import asking as asking
from .engine.decisions.captains import Advice as Advice, Captain as Captain, Tactic as Tactic
from .engine.decisions.orders import Decision as Decision, Order as Order
from .engine.decisions.views import Contact as Contact, Sighting as Sighting, View as View
from .engine.dice import Dice as Dice, Roll as Roll
from .engine.ecs.components import (
    Crew as Crew,
    HullArmour as HullArmour,
    Position as Position,
    Seeker as Seeker,
    Thrust as Thrust,
)
from .engine.ecs.hits import Hit as Hit, Homing as Homing, Weapon as Weapon
from .engine.ecs.types import Equipment as Equipment, UnitType as UnitType
from .engine.ecs.units import Unit as Unit
from .engine.events.display import (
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
from .engine.events.reactions import (
    Listener as Listener,
    Modifier as Modifier,
    Statistic as Statistic,
)
from .engine.events.standard import (
    Announced as Announced,
    BattleBegan as BattleBegan,
    BattleEnded as BattleEnded,
    Decided as Decided,
    Event as Event,
    HitLanded as HitLanded,
    Moved as Moved,
    Overruled as Overruled,
    Refused as Refused,
    Retired as Retired,
    Spawned as Spawned,
    Told as Told,
    TurnBegan as TurnBegan,
)
from .engine.formulas import (
    DiceText as DiceText,
    mean_roll as mean_roll,
    roll_chances as roll_chances,
)
from .engine.objectives import (
    Objective as Objective,
    Verdict as Verdict,
    Waypoint as Waypoint,
)
from .engine.result import Result as Result
from .engine.rules import Rules as Rules
from .engine.schedule import System as System
from .engine.space.geometry import (
    TOLERANCE as TOLERANCE,
    Point as Point,
    ahead as ahead,
    bearing as bearing,
    in_arc as in_arc,
    passes_within as passes_within,
    turn_towards as turn_towards,
    within as within,
)
from .engine.space.sea import Layer as Layer, Sea as Sea
from .engine.tables import Effect as Effect, Lookup as Lookup, Table as Table
from .game.game import Game as Game
from .game.loading import load_game as load_game
from .present.pages.handout import write_handout as write_handout
from .present.pages.report import write_report as write_report
from .present.record import (
    Record as Record,
    load_record as load_record,
    record as record,
    survivors as survivors,
)
from .records.replaying import scenario_at as scenario_at
from .rulebook.hookspecs import About as About, hookimpl as hookimpl
from .scenario.loading import load_scenario as load_scenario
from .scenario.reading.files import read_toml as read_toml
from .scenario.scenario import Scenario as Scenario
from .scenario.survivors import Survivors as Survivors, survivors_of as survivors_of
from .studies.auditing.results import Audit as Audit
from .studies.auditing.study import audit as audit
from .studies.comparison import compare as compare
from .studies.pricing.results import Pricing as Pricing
from .studies.pricing.study import price as price
from .studies.results import (
    Comparison as Comparison,
    Study as Study,
    Sweep as Sweep,
)
from .studies.reviewing.results import Review as Review
from .studies.reviewing.study import review as review
from .studies.searching.balance import balance as balance
from .studies.searching.fleets import fleet as fleet
from .studies.searching.results import Balance as Balance, Fleets as Fleets
from .studies.simulation import simulate as simulate
from .studies.storage.loading import load_study as load_study
from .studies.sweeping import sweep as sweep

__version__: str
