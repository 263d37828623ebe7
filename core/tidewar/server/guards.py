"""Keeps other programs and other sites' pages away from the game."""

from secrets import compare_digest

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

HOST = "127.0.0.1"
MESSAGE_BYTES = 16_384

HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def refusal(status: int, why: str) -> Response:
    """An answer that says why nothing was done."""
    return JSONResponse({"error": why}, status, HEADERS)


class Guard:
    """Passes on a request only if it has the token, this server's Host and no foreign Origin."""

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app, self._token = app, token.encode()
        self._hosts = [f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._refusal(Request(scope)) or self._app)(scope, receive, send)

    def _refusal(self, request: Request) -> Response | None:
        headers = request.headers
        if (host := headers.get("host")) not in self._hosts:
            return refusal(403, f"the Host must be {' or '.join(self._hosts)}")
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return refusal(403, "a page of another Origin cannot use this server")
        if not compare_digest(request.query_params.get("token", "").encode(), self._token):
            return refusal(403, "the token is missing or wrong. Open the address that was printed")
        if "transfer-encoding" in headers:
            return refusal(411, "a message must state its length")
        if int(headers.get("content-length", 0)) > MESSAGE_BYTES:
            return refusal(413, f"a message is limited to {MESSAGE_BYTES:,} bytes")
        return None
