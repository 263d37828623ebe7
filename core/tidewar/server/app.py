"""The routes: the pages, and a message for each thing that a player or a designer can do."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from typing import Any

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from tidewar.base.errors import BattleError, InputError, TidewarError
from tidewar.server import messages, pages
from tidewar.server.guards import HEADERS, refusal
from tidewar.server.lobby import Lobby
from tidewar.server.table.live_game import LiveGame
from tidewar.server.workshop import messages as editing
from tidewar.server.workshop.workshop import Workshop

_Verbs = dict[str, tuple[type[messages.Message], Callable[[Any, Any], object]]]

_IN_THE_LOBBY: _Verbs = {
    "listing": (messages.Message, Lobby.listing),
    "scenario": (messages.Named, Lobby.scenario),
    "start": (messages.NewGame, Lobby.start),
    "resume": (messages.Replacing, Lobby.resume),
    "again": (messages.AtStep, Lobby.again),
    "odds": (messages.AtStep, Lobby.odds),
}
_AT_THE_TABLE: _Verbs = {
    "look": (messages.Look, LiveGame.look),
    "pick": (messages.Picked, LiveGame.pick),
    "type": (messages.Typed, LiveGame.write),
    "done": (messages.AtStep, LiveGame.done),
    "delegate": (messages.Handed, LiveGame.delegate),
    "reclaim": (messages.Reclaimed, LiveGame.reclaim),
    "carry-on": (messages.AtStep, LiveGame.carry_on),
    "sit": (messages.AtStep, LiveGame.sit),
    "undo": (messages.AtStep, LiveGame.undo),
    "let-stand": (messages.AtStep, LiveGame.let_stand),
    "preview": (messages.Tried, LiveGame.preview),
    "hint": (messages.AtStep, LiveGame.hint),
    "accept": (messages.AtStep, LiveGame.accept),
}
_IN_THE_WORKSHOP: _Verbs = {
    "files": (messages.Message, Workshop.listing),
    "open": (editing.Opening, Workshop.open),
    "next-battle": (messages.AtStep, Workshop.next_battle),
    "watch-file": (editing.Seen, Workshop.look),
    "edit": (editing.Edited, Workshop.edit),
    "retype": (editing.Retyped, Workshop.retype),
    "undo-edit": (editing.Seen, Workshop.undo),
    "redo-edit": (editing.Seen, Workshop.redo),
    "sheet": (editing.About, Workshop.sheet),
    "play": (editing.About, Workshop.play),
    "study": (editing.Asked, Workshop.study),
    "cancel": (editing.Seen, Workshop.cancel),
    "apply": (editing.Seen, Workshop.apply),
}


def make_app(lobby: Lobby, workshop: Workshop, thread: Executor) -> Starlette:
    """All work is done on `thread`: it takes messages in turn, and a `Game` keeps to one."""

    async def answer(work: Callable[[], Response], urgent: bool = True) -> Response:
        if urgent:
            lobby.waiting.add(work)
        try:
            return await asyncio.wrap_future(thread.submit(work))
        except messages.StaleError as error:
            return refusal(409, str(error))
        except BattleError as error:
            return refusal(500, error.reason)  # The rest of it gives the seed.
        except TidewarError as error:
            return refusal(400 if isinstance(error, InputError) else 500, str(error))
        finally:
            lobby.waiting.discard(work)

    def page(path: str, make: Callable[[Lobby], str]) -> Route:
        async def show(_: Request) -> Response:
            return await answer(lambda: HTMLResponse(make(lobby), headers=HEADERS))

        return Route(path, show)

    async def step(_: Request) -> Response:
        """Asked often, so that a second tab keeps up. It does not wait for the game's thread."""
        return _as_json({"step": lobby.live_game and lobby.live_game.now.step})

    async def take(request: Request) -> Response:
        verb = request.path_params["verb"]
        obey = partial(_obey, lobby, workshop, verb, await request.body())
        return await answer(obey, verb not in ("odds", "watch-file"))

    routes = [page("/", pages.table), page("/new", pages.start), page("/replay", pages.replay)]
    routes += [page("/workshop", pages.workshop), page("/result", lambda _: workshop.result())]
    return Starlette(
        routes=[*routes, Route("/step", step), Route("/do/{verb}", take, methods=["POST"])],
        exception_handlers={ClientDisconnect: lambda *_: refusal(400, "the message was cut off")},
    )


def _obey(lobby: Lobby, workshop: Workshop, verb: str, body: bytes) -> Response:
    if not (found := (_IN_THE_LOBBY | _AT_THE_TABLE | _IN_THE_WORKSHOP).get(verb)):
        return refusal(404, "there is no such message")
    kind, method = found
    try:
        message = kind.model_validate_json(body)
    except ValidationError as error:
        first = error.errors()[0]
        place = "".join(f"{str(key)[:40]}: " for key in first["loc"])
        return refusal(400, f"the message is malformed: {place}{first['msg']}")
    if verb in _IN_THE_WORKSHOP:
        return _as_json(method(workshop, message))
    return _as_json(method(lobby if verb in _IN_THE_LOBBY else lobby.seated(), message))


def _as_json(data: object) -> Response:
    # In ASCII, since a file's name may hold bytes that UTF-8 cannot.
    return Response(json.dumps(data, default=str), headers=HEADERS, media_type="application/json")
