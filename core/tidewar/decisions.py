"""How a rule states its orders, and how other plugins reach into them."""

from tidewar.base.errors import IllegalOrderError
from tidewar.captains.at_random import pick_at_random
from tidewar.engine.decisions.answers import Question
from tidewar.engine.decisions.fields import AUnit, Between, EitherSide, OneOf
from tidewar.engine.decisions.orderbook import Fault, OrderRule, Permit
from tidewar.engine.decisions.orders import AskAgain
from tidewar.engine.decisions.previews import Course, Odds, Preview
from tidewar.engine.ecs.hits import Armament, Movement, ToHit
from tidewar.game.request import Request

__all__ = [
    "AUnit",
    "Armament",
    "AskAgain",
    "Between",
    "Course",
    "EitherSide",
    "Fault",
    "IllegalOrderError",
    "Movement",
    "Odds",
    "OneOf",
    "OrderRule",
    "Permit",
    "Preview",
    "Question",
    "Request",
    "ToHit",
    "pick_at_random",
]
