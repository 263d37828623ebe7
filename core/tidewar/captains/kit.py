"""Who is to be fought and what is to be avoided, from the traits that every ruleset shows."""

from collections.abc import Collection, Iterable

from tidewar.captains.ties import TIE
from tidewar.engine.decisions.views import Contact, View
from tidewar.engine.ecs.components import HOSTILE, PRIZE, PROTECTED, Seeker
from tidewar.engine.space.geometry import Point
from tidewar.engine.space.sea import LAYERS


def is_foe(side: str | None, other: Contact) -> bool:
    """Whether a side should attack a unit. Its status is not looked at: a hulk may be a prize."""
    owner = other.side
    if owner == side:
        return False
    tags = other.tags
    return PROTECTED not in tags and (owner is not None or HOSTILE in tags or PRIZE in tags)


def foes(view: View, among: Iterable[Contact] | None = None) -> list[Contact]:
    """The active foes in sight. In a crowd, pass `among=view.near(point, radius)`."""
    side = view.side
    return [it for it in (view.units if among is None else among) if is_foe(side, it) and it.active]


def prize(
    view: View, layers: Collection[str] = LAYERS, near: Point | None = None
) -> Contact | None:
    """The active foe in those layers that an objective is about: of several, the one `near`."""
    prizes = [it for it in foes(view) if PRIZE in it.tags and it.layer in layers]
    if len(prizes) > 1 and near is not None:
        return view.nearest(near, prizes.__contains__, TIE)
    return prizes[0] if prizes else None


def threats(view: View, among: Iterable[Contact] | None = None) -> list[Contact]:
    """The ordnance that could hurt a side. In a crowd, pass `among=view.objects_near(...)`.

    That is all that moves or is armed, but for what the side itself steers.
    """
    return [
        thing
        for thing in (view.objects if among is None else among)
        if thing.kind == "ordnance"
        and (thing.speed or thing.weapons)
        and (thing.side != view.side or not thing.speed or view.read(thing, Seeker) is not None)
    ]
