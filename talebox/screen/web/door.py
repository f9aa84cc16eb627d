"""Who is paired and who is the grown-up, and the routes by which they come to be so."""

from collections.abc import Callable
from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from talebox.screen.web.access import MagicLock, Pairing
from talebox.screen.web.bodies import body_as
from talebox.screen.web.devices import PAIRED_FOR, Devices, id_for
from talebox.screen.web.gate import is_the_box_itself

PAIRED_COOKIE, GROWN_UP_COOKIE = "talebox_paired", "talebox_grown_up"

_USED_UP = 'Too many wrong codes. Ask the box "what is the screen code" for a new one.'


class _Code(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)
    code: str


class _Word(BaseModel):
    word: str


class _Device(BaseModel):
    device: str


@dataclass(frozen=True)
class HomeNetwork:
    address: str
    pairing: Pairing
    devices: Devices


class Door:
    def __init__(self, home: HomeNetwork | None, magic_word: Callable[[], str | None]) -> None:
        self.home = home
        self._magic_word = magic_word
        self._lock = MagicLock()

    def is_paired(self, request: Request) -> bool:
        token = request.cookies.get(PAIRED_COOKIE, "")
        return is_the_box_itself(request) or (self.home is not None and self.home.devices.knows(token))

    def is_grown_up(self, request: Request) -> bool:
        token = request.cookies.get(GROWN_UP_COOKIE, "")
        return self.is_paired(request) and self._lock.opens(self._magic_word(), token)

    def require_paired(self, request: Request) -> None:
        if not self.is_paired(request):
            raise HTTPException(403, "This device is not paired. Open the screen and give its code.")

    def require_grown_up(self, request: Request) -> None:
        self.require_paired(request)
        if not self.is_grown_up(request):
            raise HTTPException(403, "This needs the magic word.")

    def devices_for(self, request: Request) -> list[dict[str, object]] | None:
        if self.home is None:
            return None
        own = id_for(request.cookies.get(PAIRED_COOKIE, ""))
        return [
            {"id": one.id, "name": one.name, "paired_on": str(one.paired_on), "is_this": one.id == own}
            for one in self.home.devices.paired
        ]

    async def pair(self, request: Request) -> Response:
        home = self._require_home()
        if not home.pairing.accepts((await body_as(_Code, request, '{"code": "123456"}')).code):
            is_used_up = home.pairing.code is None
            raise HTTPException(429, _USED_UP) if is_used_up else HTTPException(403, "That is not the code.")
        token = request.cookies.get(PAIRED_COOKIE, "")
        if not home.devices.knows(token):
            token = home.devices.pair(request.headers.get("user-agent", ""))
        return _with_cookie(PAIRED_COOKIE, token, int(PAIRED_FOR.total_seconds()))

    async def unpair(self, request: Request) -> Response:
        self.require_grown_up(request)
        device = (await body_as(_Device, request, '{"device": "its id"}')).device
        try:
            self._require_home().devices.unpair(device)
        except OSError:
            raise HTTPException(
                507, "It is unpaired until Talebox restarts: the list could not be saved."
            ) from None
        return Response(status_code=204)

    async def unlock(self, request: Request) -> Response:
        self.require_paired(request)
        token = self._lock.token_for((await body_as(_Word, request, '{"word": "the magic word"}')).word)
        if self._lock.wrong_tries.is_spent:
            raise HTTPException(429, "Too many wrong words. Try again in a minute.")
        if not self._lock.opens(self._magic_word(), token):
            self._lock.wrong_tries.use()
            raise HTTPException(403, "That is not the magic word.")
        return _with_cookie(GROWN_UP_COOKIE, token, None)

    async def lock(self, request: Request) -> Response:
        """In every tab, and on every device."""
        if self.is_grown_up(request):
            self._lock.lock()
        return _with_cookie(GROWN_UP_COOKIE, "", 0)

    def _require_home(self) -> HomeNetwork:
        if self.home is None:
            raise HTTPException(404, "The screen is not open to the home network, so there is no code.")
        return self.home


def _with_cookie(name: str, value: str, seconds: int | None) -> Response:
    response = Response(status_code=204)
    response.set_cookie(name, value, max_age=seconds, httponly=True, samesite="strict")
    return response
