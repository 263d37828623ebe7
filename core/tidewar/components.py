"""The core's components. Any ruleset may use them, and any other can read them."""

from tidewar.engine.ecs.components import (
    Crew,
    Damage,
    Depth,
    HullArmour,
    Position,
    Seeker,
    Standing,
    Status,
    Tags,
    Thrust,
    WayOut,
)

__all__ = [
    "Crew",
    "Damage",
    "Depth",
    "HullArmour",
    "Position",
    "Seeker",
    "Standing",
    "Status",
    "Tags",
    "Thrust",
    "WayOut",
]
