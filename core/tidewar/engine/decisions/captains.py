"""What plugins declare of captains."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tidewar.engine.decisions.orders import Decision, Order
from tidewar.engine.decisions.views import Contact, View

ADMIRAL = "admiral"

Tactic = Callable[[View, Contact, Any], Sequence[Order]]
"""Answers one class of decision: `tactic(view, me, decision)` returns orders."""


@dataclass(frozen=True, slots=True)
class Captain:
    """Declares tactics for the captain called `name`. Many plugins can add to one captain.

    A new captain leaves the decisions it has no tactic for to `base`. Set `replaces` to take
    over decisions that another plugin already answers for this captain.
    """

    name: str
    tactics: Mapping[type[Decision], Tactic] = field(default_factory=dict)
    description: str = ""
    base: str = "tactician"
    replaces: bool = False


@dataclass(frozen=True, slots=True)
class Advice:
    """Declares a second opinion: `amend(view, me, decision, orders)` returns the orders to give.

    It applies to `captain` and to the captains based on it, and never to a script.
    """

    decision: type[Decision]
    amend: Callable[[View, Contact, Any, Sequence[Order]], Sequence[Order]]
    captain: str = "tactician"
