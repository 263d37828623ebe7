"""How long the play page waits for the answer to an order, against an answer that takes no work."""

import json
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from threading import Thread
from time import perf_counter
from typing import Any
from urllib.parse import urlsplit

from table import Row

import tidewar as tw
from tidewar.server.lobby import Lobby
from tidewar.server.serving import Server

GAMES = 3


def waits(address: str) -> Iterator[tuple[float, float]]:
    """Milliseconds for each click of a whole game, and for an idle poll just after it."""
    url = urlsplit(address)
    with closing(HTTPConnection(url.netloc)) as link:

        def ask(path: str, message: dict[str, Any] | None = None) -> tuple[Any, float]:
            began, body = perf_counter(), None if message is None else json.dumps(message)
            headers = {"Content-Type": "application/json"}
            link.request("POST" if body else "GET", f"{path}?{url.query}", body, headers)
            return json.load(link.getresponse()), 1000 * (perf_counter() - began)

        state, _ = ask("/do/look", {})
        while state["stage"] != "over":
            state, waited = ask("/do/delegate", {"step": state["step"], "over": "decision"})
            yield waited, ask("/step")[1]


def played(scenario: tw.Scenario, side: str, seed: int) -> list[tuple[float, float]]:
    with TemporaryDirectory() as folder:
        lobby = Lobby(Path(folder))
        lobby.seat(tw.Game(scenario, seed, [side]))
        server = Server(lobby)
        (thread := Thread(target=server.run)).start()
        try:
            return list(waits(server.address))
        finally:
            server.stop()
            thread.join()


def answers(*names: str) -> Iterator[Row]:
    for name in names:
        scenario = tw.load_scenario(name)
        for side in scenario.sides:
            games = (pair for seed in range(GAMES) for pair in played(scenario, side, seed))
            clicks, polls = zip(*games, strict=True)
            figures = {"median": median(clicks), "95th percentile": quantiles(clicks, n=20)[-1]}
            for label, figure in figures.items():
                measure = f"`play {name}` as {side}: an order's {label}, against a poll"
                yield Row.of(measure, "ms", [(figure, median(polls))])
