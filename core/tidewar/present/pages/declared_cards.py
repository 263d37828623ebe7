"""The cards of a plugin that words none, made from what it declares."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from inspect import isroutine

from tidewar.base.docstrings import docstring
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.fields import Between, OneOf, order_fields
from tidewar.engine.decisions.notation import template_of
from tidewar.engine.decisions.orderbook import OrderRule
from tidewar.engine.ecs.hits import Weapon
from tidewar.engine.ecs.types import Equipment, UnitType
from tidewar.engine.ecs.units import Unit
from tidewar.parts import Craft
from tidewar.present.text import catalogue
from tidewar.rulebook.cards import Card, arc_words
from tidewar.scenario.scenario import Scenario

WHEN = {
    "setup": "Before play",
    "start": "As a turn starts",
    "orders": "With written orders",
    "pre_move": "Before the moves",
    "move": "With the moves",
    "post_move": "After the moves",
    "contact": "With rams",
    "action": "With firing",
    "end": "As a turn ends",
}
STEPS = {
    "refusal": "targets",
    "shots_for": "shots",
    "damage_for": "hits and damage",
    "fire": "firing",
    "handling": "steering",
    "take_hit": "being hit",
    "cross_off": "losing boxes",
}
"""The steps of a gun or a craft that may do more than its figures show, and what each settles."""


def of_unit(plugin: str, scenario: Scenario, unit: Unit) -> Iterator[Card]:
    """The figures and weapons that a plugin's type or equipment gives a unit."""
    parts: list[UnitType | Equipment] = [unit.type, *unit.blueprint.equipment]
    for part in parts:
        kind = type(part)
        if scenario.author(kind) != plugin:
            continue
        foreign = [it for it in kind.mro() if scenario.author(it) != plugin] + [UnitType]
        inherited = {key for base in foreign for key in getattr(base, "model_fields", ())}
        figures = [
            (field.description or key.replace("_", " "), _figure(value))
            for key, field in kind.model_fields.items()
            if key not in inherited and (value := part.model_dump(mode="json")[key])
        ]
        if figures:
            yield Card("", figures, unit=unit.name)
        if part is unit.type and unit.type.made_of_parts:
            continue  # The parts print its weapons in full.
        if weapons := [_weapon(it) for it in part.armament(scenario.rules)]:
            headings = ("Weapon", "Range", "Arc", "Reaches")
            yield Card("", weapons, headings, unit=unit.name)


def of_rules(
    plugin: str, scenario: Scenario, battle: Battle, units: Sequence[Unit]
) -> Iterator[Card]:
    """Its systems in order of play, reactions, changed steps, orders, options and tables."""
    declared = catalogue.Declared(scenario.rulebook, scenario.rules)
    systems, options, tables = (
        catalogue.rows(what, declared, plugin) for what in ("systems", "options", "tables")
    )
    rules = [(WHEN[it["phase"]], it["does"]) for it in systems]
    rules += [
        ("At any time", _in_one_line(it))
        for owner, it in scenario.rulebook.reactions
        if owner == plugin and isroutine(it)
    ]
    rules += _changed_steps(plugin, scenario, units)
    rows = {
        "rules": [(when, does) for when, does in dict.fromkeys(rules) if does],
        "orders": [
            _order(scenario.rules.orders[kind], battle, takers)
            for kind, owner in scenario.rulebook.orders.items()
            if owner == plugin
            and (takers := [it for it in units if isinstance(it.type, kind.decision.asked_of)])
        ],
        "options": [
            (f"{it['name']} = {_figure(it['value'])}", it["description"]) for it in options
        ],
    }
    yield from (Card(f"{plugin}: {what}", rows[what]) for what in rows if rows[what])
    for table in tables:
        cells = [[score, catalogue.cell(row)] for score, row in table["rows"].items()]
        yield Card(table["name"], cells, (table["die"] or "Score", "Result"), table["description"])


def _changed_steps(plugin: str, scenario: Scenario, units: Sequence[Unit]) -> list[tuple[str, str]]:
    """Each step of the parts that a plugin overrides, after the weapons or types that have it."""
    parts: list[tuple[str, type]] = []
    for unit in units:
        if isinstance(unit.type, Craft):
            parts.append((unit.blueprint.name, type(unit.type)))
            parts += [(gun.name, type(gun)) for gun in unit.type.guns()]
    names: dict[str, list[str]] = {}
    for name, kind in dict.fromkeys(parts):
        for base in kind.mro():
            for step, settles in STEPS.items():
                if step in vars(base) and scenario.author(base) == plugin:
                    unworded = f"Has its own rule for {settles}, which its sheet may not show."
                    words = " ".join((vars(base)[step].__doc__ or unworded).split())
                    names.setdefault(words, []).append(name)
    return [(", ".join(dict.fromkeys(each)), words) for words, each in names.items()]


def _in_one_line(thing: object) -> str:
    return " ".join(docstring(thing).split())


def _figure(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else catalogue.cell(value)


def _weapon(weapon: Weapon) -> tuple[str, ...]:
    reaches = ", ".join(weapon.layers) + "; no vessel" * (weapon.scale == "personal")
    return weapon.name, f'{weapon.range:.3g}"', arc_words(weapon.arc, weapon.bearings), reaches


def _order(rule: OrderRule, battle: Battle, units: Sequence[Unit]) -> tuple[str, str]:
    """How an order is written, what it does, and the limits on its fields as play begins."""
    kind, template = rule.kind, template_of(rule.kind)
    usage = template.usage if kind.pattern == template.pattern else kind.example
    words = [_in_one_line(kind) or f"{rule.title}."]
    for field in order_fields(kind):
        limits: dict[str, list[str]] = {}
        for unit in units:
            with suppress(Exception):  # Some limits exist only while the order is being given.
                if isinstance(field.domain, Between):
                    low, high = field.domain.ends(battle, unit)
                    limits.setdefault(f"{low:g} to {high:g}", []).append(unit.name)
                elif isinstance(field.domain, OneOf) and not field.choices:
                    values = field.domain.offers(battle, unit, field)
                    limits.setdefault(catalogue.cell(values) or "none", []).append(unit.name)
        each = [f"{it} for {', '.join(names)}" for it, names in limits.items()]
        if limits:
            words.append(f"{field.label} at the start: {'; '.join(each if each[1:] else limits)}.")
    return usage, " ".join(words)
