"""The screen's routes. They are public, and docs/screen.md describes each."""

import asyncio
from collections.abc import Callable, Mapping
from functools import partial
from importlib import resources
from pathlib import PurePath

from pydantic import BaseModel, Field, NonNegativeInt
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from combat.core.names import LONGEST_NAME
from intents.meaning import Intent
from talebox.conversation.loop import Activity, Loop
from talebox.screen.grown_up.commands import Objection, choose, obey, read_command
from talebox.screen.picture.portraits import FACES
from talebox.screen.view import ScreenView
from talebox.screen.web.bodies import LARGEST_BODY, body_as, body_of
from talebox.screen.web.door import Door, HomeNetwork
from talebox.screen.web.gate import Gate, is_the_box_itself
from talebox.screen.web.invitation import Invitation, invitation_to
from talebox.screen.web.streams import Streams
from talebox.screen.web.taps import Taps

_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class _Option(BaseModel):
    option: NonNegativeInt


class _Face(BaseModel):
    hero: str = Field(min_length=1, max_length=2 * LONGEST_NAME)
    face: str


class Routes:
    def __init__(
        self, loop: Loop, view: ScreenView, activity: Callable[[], Activity], home: HomeNetwork | None
    ) -> None:
        self.closing = asyncio.Event()
        self._view = view
        self._activity = activity
        self._door = Door(home, lambda: view.scene.magic_word)
        self._streams = Streams(self.closing)
        self._taps = Taps(loop, view, self.closing)
        folders = (
            one for one in resources.files("talebox.screen").joinpath("static").iterdir() if one.is_dir()
        )
        self._files = {
            f"{one.name}/{file.name}": file.read_bytes() for one in folders for file in one.iterdir()
        }

    def app(self) -> ASGIApp:
        door, post = self._door, partial(Route, methods=["POST"])
        routes = [
            Route("/", self.table_page),
            Route("/events", self.table_events),
            post("/choose", self.choose),
            post("/face", self.face),
            Route("/grown-up", self.grown_up_page),
            Route("/grown-up/events", self.grown_up_events),
            post("/grown-up/command", self.command),
            post("/grown-up/unlock", door.unlock),
            post("/grown-up/lock", door.lock),
            post("/grown-up/unpair", door.unpair),
            Route("/pair", self.pair_page),
            post("/pair", door.pair),
            Route("/static/{name:path}", self.static_file),
        ]
        return Gate(Starlette(routes=routes, max_body_size=LARGEST_BODY), home_network=door.home is not None)

    async def table_page(self, request: Request) -> Response:
        is_paired = self._door.is_paired(request)
        return self._file("table/table.html") if is_paired else self._file("entry/pair.html", 403)

    async def pair_page(self, request: Request) -> Response:
        return RedirectResponse("/", 303) if self._door.is_paired(request) else self._file("entry/pair.html")

    async def grown_up_page(self, request: Request) -> Response:
        if self._door.is_grown_up(request):
            return self._file("grown-up/grown-up.html")
        return self._file("entry/unlock.html" if self._door.is_paired(request) else "entry/pair.html", 403)

    async def static_file(self, request: Request) -> Response:
        response = self._file(request.path_params["name"])
        response.headers["cache-control"] = "max-age=60"
        return response

    async def table_events(self, request: Request) -> ASGIApp:
        self._door.require_paired(request)
        return partial(self._streams.serve, partial(self._for_the_table, request))

    async def grown_up_events(self, request: Request) -> ASGIApp:
        self._door.require_grown_up(request)
        return partial(self._streams.serve, partial(self._for_the_grown_up, request))

    async def command(self, request: Request) -> Response:
        self._door.require_grown_up(request)
        self._taps.count()
        command = read_command(await body_of(request))
        if isinstance(command, Objection):
            raise HTTPException(command.status, command.reason)
        return await self._taps.carry_out(request, lambda session: obey(session, command))

    async def choose(self, request: Request) -> Response:
        self._door.require_paired(request)
        self._taps.count()
        place = (await body_as(_Option, request, '{"option": 0}')).option
        return await self._taps.carry_out(request, partial(choose, place))

    async def face(self, request: Request) -> Response:
        self._door.require_paired(request)
        self._taps.count()
        chosen = await body_as(_Face, request, '{"hero": "Zoë", "face": "dragon"}')
        if chosen.face not in FACES:
            raise HTTPException(422, f"The faces are {', '.join(FACES)}.")
        intent = Intent("set_face", {"target": chosen.hero, "face": chosen.face})
        return await self._taps.carry_out(request, lambda session: session.tap(intent))

    def _file(self, name: str, status: int = 200) -> Response:
        if name not in self._files:
            raise HTTPException(404)
        return Response(self._files[name], status, media_type=_MEDIA_TYPES.get(PurePath(name).suffix))

    def _for_the_table(self, request: Request) -> Mapping[str, object] | None:
        if not self._door.is_paired(request):
            return None
        self._view.catch_up()
        scene, heard = self._view.scene, self._view.heard
        return {
            **scene.for_programs(),
            "frame": self._view.timeline.now(),
            "activity": self._activity(),
            "heard": heard and heard.for_the_children(),
            "faces": FACES,
            "invitation": self._invitation() if is_the_box_itself(request) else None,
        }

    def _for_the_grown_up(self, request: Request) -> Mapping[str, object] | None:
        if not self._door.is_grown_up(request):
            return None
        self._view.catch_up()
        scene = self._view.scene
        return {
            **scene.for_programs(),
            "activity": self._activity(),
            "heard": self._view.heard,
            "controls": scene.controls,
            "devices": self._door.devices_for(request),
        }

    def _invitation(self) -> Invitation | None:
        home = self._door.home
        return invitation_to(home.address, home.pairing.code) if home else None
