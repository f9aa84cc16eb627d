"""What every request has to get past, so that other sites can neither read the screen nor post to it."""

import ipaddress
import re
import socket

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1"

_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'none';"
        " frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
}
_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")
_HOST = re.compile(r"([a-z0-9._-]+)(?::[0-9]{1,5})?")


def is_the_box_itself(request: Request) -> bool:
    ends = request.scope.get("client"), request.scope.get("server")
    is_passed_on = any(name in request.headers for name in _PROXY_HEADERS)
    return not is_passed_on and all(end and end[0] == LOOPBACK for end in ends)


class Gate:
    def __init__(self, app: ASGIApp, *, home_network: bool) -> None:
        self._app = app
        machine = socket.gethostname().lower().partition(".")[0]
        self._names = {"localhost", machine, f"{machine}.local"} if home_network else {"localhost"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("cache-control", "no-store")
            await send(message)

        await (self._refusal(Request(scope)) or self._app)(scope, receive, send_guarded)

    def _refusal(self, request: Request) -> Response | None:
        host = request.headers.get("host", "").lower()
        if not self._is_ours(host):
            return PlainTextResponse("Open the screen at the address that Talebox shows as it starts.", 421)
        if _is_from_another_site(request, host):
            return PlainTextResponse("Other sites cannot use the screen.", 403)
        # A browser sends JSON to another site only after asking it, and the screen never says yes.
        content_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
        if request.method == "POST" and content_type != "application/json":
            return PlainTextResponse("Send the body as application/json.", 415)
        return None

    def _is_ours(self, host: str) -> bool:
        """DNS rebinding needs a name that somebody else controls, so a bare address is safe."""
        if not (parts := _HOST.fullmatch(host)):
            return False
        try:
            ipaddress.IPv4Address(parts[1])
        except ValueError:
            return parts[1] in self._names
        return True


def _is_from_another_site(request: Request, host: str) -> bool:
    headers, own_origin = request.headers, f"http://{host}"
    if headers.get("origin", own_origin).lower() != own_origin:
        return True
    follows_a_link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
    return headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and not follows_a_link
