"""Listens on loopback, at an address that only its token opens."""

import errno
import os
import secrets
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import uvicorn

from tidewar.base.errors import InputError
from tidewar.server.app import make_app
from tidewar.server.guards import HOST, Guard
from tidewar.server.lobby import Lobby
from tidewar.server.workshop.workshop import Workshop


class _Uvicorn(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Hang up first. uvicorn would wait for ever on a client that sent half a message."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


class Server:
    """It listens at once, on `port` or else a free one, and answers once it is `run`."""

    def __init__(self, lobby: Lobby, port: int = 0) -> None:
        try:
            self._socket = socket.create_server((HOST, port))
        except OSError as error:
            busy = error.errno == errno.EADDRINUSE
            why = "another program is using it" if busy else os.strerror(error.errno or 0)
            fix = "Choose another --port, or leave it out to take a free one"
            raise InputError(f"cannot listen on port {port}: {why}. {fix}.") from None
        # Otherwise an answer's body waits some 40 ms for its head to be acknowledged.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port, token = self._socket.getsockname()[1], secrets.token_urlsafe(24)
        self.address = f"http://{HOST}:{port}/?token={token}"
        self._thread = ThreadPoolExecutor(1, "tidewar-game")
        self.workshop = Workshop(lobby)
        app = Guard(make_app(lobby, self.workshop, self._thread), token, port)
        config = uvicorn.Config(
            app, ws="none", lifespan="off", log_config=None, access_log=False, proxy_headers=False
        )
        self._server = _Uvicorn(config)

    def run(self) -> None:
        """Answer until Ctrl-C or `stop`. An order that is under way is finished and saved."""
        with self._socket, closing(self.workshop), self._thread:
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True
