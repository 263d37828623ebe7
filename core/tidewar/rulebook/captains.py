"""Merges the plugins' tactics and advice into whole captains."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tidewar.base.errors import PluginError
from tidewar.base.spelling import unknown
from tidewar.captains.admiral.search import improve
from tidewar.captains.at_random import pick_at_random
from tidewar.captains.default.tactic import by_default, hinted
from tidewar.engine.decisions.captains import ADMIRAL, Advice, Captain, Tactic
from tidewar.engine.decisions.commanders import Searcher
from tidewar.engine.decisions.orderbook import OrderBook
from tidewar.engine.decisions.orders import AskAgain, Order
from tidewar.engine.decisions.views import Contact, View

STANDARD = {
    "idle": "Chooses nothing that is not compulsory",
    "random": "Chooses at random among legal orders",
    "tactician": "Plays to win",
    ADMIRAL: "Tries the tactician's orders and others in imagined battles, and gives the best",
}


@dataclass(slots=True)
class Roster:
    """One captain's own tactics, and the plugin that wrote each. `base` supplies the rest."""

    description: str
    base: str | None = None
    tactics: dict[type, Tactic] = field(default_factory=dict)
    authors: dict[type, str] = field(default_factory=dict)
    advisers: set[tuple[str, type]] = field(default_factory=set)
    """Each plugin that advises it, with the decision."""


def merge_captains(
    declared: Sequence[tuple[str, Captain | Advice]],
    owners: Mapping[type[Order], str],
    book: OrderBook,
) -> tuple[dict[str, Roster], dict[str, Mapping[type, Tactic]]]:
    """Each captain's own declarations, and the tactic it finally uses for each decision."""
    rosters = {name: Roster(description) for name, description in STANDARD.items()}
    rosters[ADMIRAL].base = "tactician"
    captains = [(owner, each) for owner, each in declared if isinstance(each, Captain)]
    replaced: dict[tuple[str, type], str] = {}
    for owner, captain in sorted(captains, key=lambda pair: pair[1].replaces):
        roster = rosters.setdefault(captain.name, Roster(captain.description, captain.base))
        for decision, tactic in captain.tactics.items():
            key = captain.name, decision
            rival = replaced.get(key) if captain.replaces else roster.authors.get(decision)
            if rival:
                fix = "Take one out of play" if captain.replaces else "Set replaces=True on one"
                raise PluginError(
                    f"plugins {rival} and {owner} both answer {decision.__name__} for the captain "
                    f"{captain.name!r}. {fix}, or rename its captain."
                )
            if captain.replaces:
                replaced[key] = owner
            roster.tactics[decision], roster.authors[decision] = tactic, owner
    advice = [(owner, each) for owner, each in declared if isinstance(each, Advice)]
    for owner, each in advice:
        if each.captain not in rosters:
            raise PluginError(
                f"plugin {owner} advises an {unknown('captain', each.captain, rosters)}"
            )
        rosters[each.captain].advisers.add((owner, each.decision))
    whole: dict[str, Mapping[type, Tactic]] = {}
    for name in rosters:
        lineage = _lineage(name, rosters)
        whole[name] = tactics = _tactics(lineage, rosters, owners, book)
        for _, each in advice:
            if each.captain in lineage:
                tactics[each.decision] = _advised(tactics.get(each.decision), each)
    return rosters, whole


def _tactics(
    lineage: Sequence[str],
    rosters: Mapping[str, Roster],
    owners: Mapping[type[Order], str],
    book: OrderBook,
) -> dict[type, Tactic]:
    """For each decision, the tactic of the first captain in a lineage to have one."""
    decisions = [kind.decision for kind in owners]
    tactics: dict[type, Tactic] = {}
    if "random" in lineage:
        tactics |= dict.fromkeys(decisions, pick_at_random)
    if "tactician" in lineage:
        tactics |= dict.fromkeys(decisions, by_default)
    for ancestor in reversed(lineage):
        for decision, tactic in rosters[ancestor].tactics.items():
            author = rosters[ancestor].authors[decision]
            added = [it for it in owners if it.decision is decision and owners[it] != author]
            kinds = [it for it in added if book[it].worth_giving and ancestor == "tactician"]
            tactics[decision] = _with_hints(tactic, kinds) if kinds else tactic
    return tactics


def searches(rosters: Mapping[str, Roster]) -> dict[str, Searcher]:
    """The admiral's search, for it and for each captain that is based on it."""
    return {name: improve for name in rosters if ADMIRAL in _lineage(name, rosters)}


def _lineage(name: str, rosters: Mapping[str, Roster]) -> list[str]:
    lineage = [name]
    while (base := rosters[lineage[-1]].base) is not None:
        owner = ", ".join(sorted(set(rosters[lineage[-1]].authors.values()))) or "in play"
        if base not in rosters:
            problem = unknown("captain", base, rosters)
            raise PluginError(f"plugin {owner}: captain {lineage[-1]!r} is based on an {problem}")
        if base in lineage:
            cycle = " -> ".join([*lineage, base])
            raise PluginError(f"plugin {owner}: captains are based on each other: {cycle}.")
        lineage.append(base)
    return lineage


def _with_hints(tactic: Tactic, kinds: Sequence[type]) -> Tactic:
    """A tactic knows nothing of the orders that other plugins add, so their hints come first."""

    def with_hints(view: View, me: Contact, decision: object) -> Sequence[Order]:
        order = hinted(view, me, kinds)
        return [order, AskAgain()] if order else tactic(view, me, decision)

    return with_hints


def _advised(tactic: Tactic | None, advice: Advice) -> Tactic:
    def advised(view: View, me: Contact, decision: object) -> Sequence[Order]:
        return advice.amend(view, me, decision, tactic(view, me, decision) if tactic else ())

    return advised
