"""`talebox play`: joining the ways in and the ways out that this machine has."""

import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from combat.core.names import tidy_name
from talebox.conversation.loop import Activity, Loop, View
from talebox.conversation.matches import Launch
from talebox.conversation.session import Session
from talebox.errors import UserError
from talebox.notices import Notice, Trouble
from talebox.running.announcer import Announcer
from talebox.running.keyboard import pass_on_typing
from talebox.running.sigterm import on_sigterm, stopping_on_sigterm
from talebox.settings import Settings

if TYPE_CHECKING:
    from talebox.listening.thread import ListeningThread
    from talebox.running.controls import Controls
    from talebox.views.aloud import AloudView
    from voice.asr.recogniser import Recogniser
    from voice.audio import Block
    from voice.io.microphone import Microphone
    from voice.io.player import Player
    from voice.tts.playback import Playback

SECONDS_TO_STOP_LISTENING = 5.0


@dataclass(frozen=True)
class ScreenSetup:
    port: int
    home_network: bool


@dataclass(frozen=True, kw_only=True)
class Setup:
    launch: Launch
    settings: Settings
    text: bool = False
    audio: Path | None = None
    json: bool = False
    mute: bool = False
    model: Path | None = None
    screen: ScreenSetup | None = None


def warn(message: str) -> None:
    print(tidy_name(message), file=sys.stderr, flush=True)


class Playing:
    """One run of the game. Sound is imported only where it is used, so typed play starts at once."""

    is_unattended: ClassVar[bool] = False
    """Nobody is at a keyboard: devices are waited for, and whatever can be worked round is."""

    def __init__(self, setup: Setup, cleanup: ExitStack) -> None:
        self.setup = setup
        self.cleanup = cleanup
        self.playback: Playback | None = None
        self.listener: ListeningThread | None = None
        self._aloud: AloudView | None = None
        self._player: Player | None = None
        self._microphone: Microphone | None = None
        self._controls: Controls | None = None
        self._first_recogniser = None if setup.text else self._start_loading()
        self.loop = Loop(self._open_session())
        self.announcer = Announcer(self.loop)
        cleanup.enter_context(stopping_on_sigterm(self.loop))
        cleanup.callback(self.loop.session.close)

    def run(self) -> None:
        setup, history = self.setup, self.loop.session.match.history
        if history.set_aside_as:
            self.warn(f"The saved game was damaged. It is kept as {history.set_aside_as}.")
        if not setup.mute:
            self._open_speaker()
        if not setup.text and not setup.audio:
            self._open_microphone()
        if setup.audio or self._microphone:
            self._open_listener()
        self.loop.views.insert(0, self._text_view())
        if setup.screen:
            self._open_screen(setup.screen)
        blocks = _opened(setup.audio) if setup.audio else self._microphone and self._microphone.blocks()
        self._begin()
        if self.listener and blocks:
            self._start_listening(self.listener, blocks)
        if not (setup.audio or self.is_unattended) and (not self.listener or at_a_terminal()):
            self._start_typing()
        self.loop.run()
        if self.playback:
            with on_sigterm(sys.exit):
                self.playback.wait()

    def warn(self, message: str) -> None:
        warn(message)

    def _open_session(self) -> Session:
        return Session(self.setup.launch)

    def _begin(self) -> None:
        self.loop.do(self.announcer.greet)

    def _start_loading(self) -> "Future[Recogniser]":
        """The model loads while the table, the save and the devices are opened."""
        return self.cleanup.enter_context(ThreadPoolExecutor(1, "loading")).submit(self._load_recogniser)

    def _load_recogniser(self) -> "Recogniser":
        from talebox.equipment import choose_engine, open_recogniser

        return open_recogniser(*choose_engine(self.setup.settings.engine, self.setup.model))

    def _recogniser(self) -> "Recogniser":
        """Moonshine stands in for a broken model, unless somebody who is there asked for that one."""
        from talebox.equipment import open_recogniser

        first, self._first_recogniser = self._first_recogniser, None
        try:
            return first.result() if first else self._load_recogniser()
        except UserError as error:
            if not self.is_unattended and (self.setup.model or self.setup.settings.engine != "auto"):
                raise
            recogniser = open_recogniser("moonshine", None)
            self.warn(f"{error} Using Moonshine instead.")
            self.announcer.report(Notice("spare_recogniser"))
            return recogniser

    def _text_view(self) -> View:
        if self.setup.json:
            from talebox.views.json_lines import JsonView

            return JsonView()
        from talebox.views.terminal import TerminalView

        return TerminalView(echo_heard=self.listener is not None or not at_a_terminal())

    def _open_speaker(self) -> None:
        from talebox.equipment import open_voice
        from talebox.views.aloud import AloudView
        from voice.audio import AudioError
        from voice.io.player import Player
        from voice.tts.playback import Playback

        settings, on_change = self.setup.settings, partial(self.announcer.device_changed, "speaker")
        player = Player(settings.speaker, on_change, settings.lead_in, settings.echo_tail, self.warn)
        self.cleanup.callback(player.close)
        try:
            player.open(wait=self.is_unattended)
        except AudioError as error:
            self.warn(f"{error} Showing the text instead.")
            return
        self._player, self.playback = (
            player,
            Playback(open_voice(settings, self._voice_failed), player, self.warn),
        )
        self.cleanup.callback(self.playback.close)
        is_live = not self.setup.audio and (at_a_terminal() or not self.setup.text)
        self._aloud = AloudView(self.playback, cuts_in=is_live)
        self.loop.views.append(self._aloud)

    def _voice_failed(self, message: str) -> None:
        self.warn(message)
        self.announcer.report(Notice("spare_voice"))

    def _open_microphone(self) -> None:
        from voice.audio import AudioError
        from voice.io.microphone import Microphone

        on_change = partial(self.announcer.device_changed, "microphone")
        microphone = Microphone(
            self.setup.settings.microphone, self._player, on_change, self._microphone_withheld
        )
        self.cleanup.callback(microphone.close)
        try:
            microphone.open(wait=self.is_unattended)
        except AudioError as error:
            self.warn(f"{error} Type your commands instead.")
            return
        self._microphone = microphone

    def _microphone_withheld(self, reason: str) -> None:
        self.warn(reason)
        self.announcer.report(Trouble(reason))

    def _open_listener(self) -> None:
        from talebox.listening.name_check import name_warnings
        from talebox.listening.thread import ListeningThread
        from talebox.running.controls import Controls

        settings, is_live = self.setup.settings, self._microphone is not None
        listener = self.listener = ListeningThread(self.loop, self._recogniser, settings, is_live=is_live)
        self.loop.session.name_warnings = lambda state: name_warnings(state, listener.recogniser)
        self.loop.views.append(listener)
        controls = self._controls = Controls(self.loop, listener, self.playback)
        controls.has_keyboard = is_live and not self.is_unattended and at_a_terminal()
        self.announcer.why_not_listening = controls.why_not_listening
        if is_live:
            controls.restore_mute(could_be_muted=settings.button_pin is not None)
            if settings.button_pin or settings.light_pin:
                controls.has_button = self._open_pins(controls)

    def _open_pins(self, controls: "Controls") -> bool:
        """Whether there is a button that works."""
        from talebox.running.pins import Glow, Pins

        def glow() -> Glow:
            return "blink" if self.announcer.absent else "on" if self.activity() == "listening" else "off"

        pins = Pins(self.setup.settings, controls, glow)
        self.cleanup.callback(pins.close)
        for part, problem in pins.problems.items():
            self.warn(problem)
            self.announcer.report(Notice(f"no_{part}"))
        return self.setup.settings.button_pin is not None and "button" not in pins.problems

    def _open_screen(self, screen: ScreenSetup) -> None:
        from talebox.screen.server import serving

        served = serving(self.loop, screen.port, screen.home_network, self.activity, warn, self._aloud)
        self.cleanup.enter_context(served)

    def activity(self) -> Activity:
        """From any thread: whether the box is listening or speaking."""
        if self.playback and self.playback.speaking:
            return "speaking"
        if self.loop.session.is_paused:
            return "paused"
        return self.listener.attention if self.listener else "typing"

    def _start_listening(self, listener: "ListeningThread", blocks: "Iterator[Block]") -> None:
        thread = self._feed("listening", partial(listener.run, blocks), is_last=True)

        @self.cleanup.callback
        def stop() -> None:
            # A thread that is still inside the recogniser when Python ends can abort the process.
            listener.stop()
            self.loop.close()
            if self._microphone:
                self._microphone.close()
            thread.join(SECONDS_TO_STOP_LISTENING)

    def _start_typing(self) -> None:
        typing = partial(pass_on_typing, self.loop, self._controls.enter if self._controls else None)
        # With no keyboard and no microphone, the screen is still a way to play.
        self._feed("keyboard", typing, is_last=self.setup.text or not self.setup.screen or at_a_terminal())

    def _feed(self, name: str, source: Callable[[], None], *, is_last: bool) -> threading.Thread:
        """Run a way in on a thread of its own. When the last one runs dry, the game ends."""

        def run() -> None:
            try:
                source()
            except CancelledError:
                pass
            except Exception as error:  # noqa: BLE001
                self.loop.stop(error)
            else:
                if is_last:
                    self.loop.stop()

        thread = threading.Thread(target=run, name=name, daemon=True)
        thread.start()
        return thread


def _opened(audio: Path) -> "Iterator[Block]":
    """The file's blocks. A file that cannot be read is found out before the box says a word."""
    from voice.io.files import read_blocks

    blocks = read_blocks(audio)
    return chain(list(islice(blocks, 1)), blocks)


def at_a_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def play(setup: Setup) -> None:
    if not (setup.text or setup.audio or setup.json or setup.model) and setup.settings.engine == "auto":
        from talebox.running.first_run import offer_models

        offer_models()
    with ExitStack() as cleanup:
        Playing(setup, cleanup).run()
