"""What must hold of H2O's ships in every battle. Pass `Invariants()` as a battle's observer."""

from collections import Counter

import tidewar as tw
from tidewar_h2o import H2O, Deck, Guns, Hull, Ship, events

_SHIP_DEEDS = (events.ShotFired, events.HandlingTested, events.RepairTried)
_CREW_DEEDS = (events.PunkAttacked, events.Boarded, events.SailWorked, events.Shredded)


class Invariants:
    """Checks one battle from its events and components, without the rules' own book-keeping."""

    def __init__(self):
        self._begin_turn()

    def __call__(self, battle, event):
        if isinstance(event, tw.TurnBegan):
            self._begin_turn()
        if isinstance(event, tw.TurnBegan | tw.BattleEnded):
            for ship in battle.units_with(Hull):
                _check_ship(battle, ship)
        elif isinstance(event, tw.Moved) and isinstance(battle[event.unit].type, Ship):
            self._check_move(event)
        elif isinstance(event, _SHIP_DEEDS + _CREW_DEEDS):
            assert event.ship in self._moved, f"{event} came before the ship's move"
            self._count_actions(battle, event)
        elif isinstance(event, tw.HitLanded) and Hull in battle[event.target]:
            assert event.weapon not in ("melee", "speargun"), f"{event} harms a hull"
            self._hits[event.target] += 1
        elif isinstance(event, events.HullDamaged):
            self._hits[event.ship] -= 1
            assert self._hits[event.ship] >= 0, f"{event} came from no Ship Damage hit"
            assert 0 <= event.sp <= event.max_sp, event
        elif isinstance(event, events.FubarRolled):
            assert event.number <= event.limit, event

    def _begin_turn(self):
        self._moved, self._acted = set(), set()
        self._hits, self._jobs, self._shots, self._standing = Counter(), Counter(), Counter(), {}

    def _check_move(self, event):
        if event.rule.startswith("H2O") and event.unit not in self._moved:
            assert event.rule == "H2O-2", f"{event} came before the ship's move"
            self._moved.add(event.unit)

    def _count_actions(self, battle, event):
        ship, named, unnamed = battle[event.ship], [], 0
        deck = ship[Deck]
        self._standing.setdefault(event.ship, len(deck.defenders) + len(deck.away))
        match event:
            case events.ShotFired():
                self._shots[event.ship] += 1
                assert self._shots[event.ship] <= ship.type.weapons, f"{event}: a mount fired twice"
            case events.PunkAttacked() | events.HandlingTested(feat="hard turn"):
                named = [event.punk]
            case events.Boarded():
                named = event.punks
            case events.SailWorked() | events.Shredded():
                unnamed = event.punks
            case events.RepairTried():
                unnamed = event.helpers
        for punk in named:
            assert (event.ship, punk) not in self._acted, f"{punk} acted twice: {event}"
            self._acted.add((event.ship, punk))
        self._jobs[event.ship] += len(named) + unnamed
        gunners = max(0, self._shots[event.ship] - (ship.type.actions - 1))
        if battle.options(H2O).extra_guns == "free":
            gunners = 0
        jobs = self._jobs[event.ship] + gunners
        assert jobs <= self._standing[event.ship], f"more crew actions than punks: {event}"


def _check_ship(battle, ship):
    hull, deck, guns = ship[Hull], ship[Deck], ship[Guns]
    assert 0 <= hull.sp <= hull.max_sp <= ship.type.sp, hull
    assert len(hull.fubars) < hull.fubar_limit, f"{ship} is afloat after its last FUBAR"
    assert 0 <= ship.strength <= 1, ship
    assert len(guns.working + guns.broken + guns.busted) == ship.type.weapons, guns
    assert ship.crew == len(deck.defenders), ship
    assert deck.defenders or not ship.active, f"{ship} sails with no crew"
    assert all(punk.hp > 0 for punk in deck.defenders + deck.away + deck.boarders), deck
    assert all(punk in battle[punk.aboard][Deck].boarders for punk in deck.away), deck
