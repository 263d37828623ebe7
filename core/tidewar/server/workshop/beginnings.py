"""The text that a new scenario begins with: an empty sea, or the last battle's survivors."""

import re
from contextlib import closing, suppress
from copy import deepcopy

from tidewar.base.errors import InputError
from tidewar.base.terminal import one_line
from tidewar.engine.history.playback import played
from tidewar.game.game import Game
from tidewar.rulebook import discovery
from tidewar.scenario.scenario import Scenario
from tidewar.scenario.survivors import Survivors, survivors_of
from tidewar.server.messages import Json
from tidewar.server.workshop.patching import patched


def blank() -> str:
    head = {"name": "New battle", "rulesets": sorted(discovery.installed()), "at_limit": "points"}
    return patched("", head | {"sides": {"west": {"units": []}, "east": {"units": []}}})


def next_battle(game: Game) -> tuple[str, str]:
    """A title and a text. The players keep their survivors, or if they have none, the others do.

    The sea and the rules are as they were, and the other sides begin afresh. The story does not
    carry over: the briefing, the objectives and any written orders.
    """
    if game.result is None:
        raise InputError("the next battle waits for this one's end")
    scenario = game.scenario
    assert isinstance(scenario, Scenario)
    left: dict[str, Survivors] = {}
    with closing(played(game.history, None)) as playback:
        for side in scenario.sides:
            with suppress(InputError):  # It has nobody left.
                left[side] = survivors_of(playback.battle, side)
    left = {side: it for side, it in left.items() if side in game.sides} or left
    stem, number = re.fullmatch(r"(.*?)(?:, battle (\d+))?", scenario.name).groups()  # type: ignore[union-attr]
    title = f"{stem[:80]}, battle {int(number or 1) + 1}"
    document: Json = {"name": title}
    document |= {key: deepcopy(it) for key, it in scenario.document.items() if key != "name"}
    document.pop("objectives", None)
    for key in ("turn", "briefing"):
        document.get("tidewar", {}).pop(key, None)
    for side, table in zip(scenario.sides, document["sides"].values(), strict=True):
        if side in left:
            table["units"] = left[side].document["sides"][side]["units"]
        for unit in table["units"]:
            if isinstance(unit, dict):
                unit.pop("orders", None)
    remarks = [line for it in left.values() for line in (it.title, *it.caveats)]
    text = "".join(f"# {one_line(line)}\n" for line in remarks or ["Nobody survived"])
    return title, text + patched("", {key: it for key, it in document.items() if it != {}})
