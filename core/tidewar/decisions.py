"""How a rule states its orders, and how other plugins reach into them."""

from tidewar.base.errors import IllegalOrderError
from tidewar.captains.at_random import pick_at_random
from tidewar.engine.decisions.answers import Question
from tidewar.engine.decisions.orderbook import Fault, OrderRule, Permit, Preview
from tidewar.engine.decisions.orders import AskAgain
from tidewar.engine.ecs.hits import Movement, ToHit
from tidewar.game.request import Request

__all__ = [
    "AskAgain",
    "Fault",
    "IllegalOrderError",
    "Movement",
    "OrderRule",
    "Permit",
    "Preview",
    "Question",
    "Request",
    "ToHit",
    "pick_at_random",
]
