"""`talebox play --headless`: nobody can read an error or type a cure, so the box says it and plays on."""

import logging
import threading
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import replace

from combat.core.events import Event
from combat.core.names import tidy_name
from talebox.box.journal import JournalView, log_to_journal
from talebox.box.privacy import Sleep, note_guards, without_its_table
from talebox.box.restarts import Restarts
from talebox.box.systemd import Watchdog, notify
from talebox.conversation.loop import View
from talebox.conversation.matches import Launch
from talebox.conversation.session import Session
from talebox.equipment import open_voice
from talebox.errors import UserError
from talebox.notices import Notice
from talebox.running.announcer import trouble
from talebox.running.playing import Playing, ScreenSetup, Setup, warn
from voice.audio import AudioError
from voice.io.player import Player
from voice.tts.playback import Playback

EXIT_CRASHED = 1
GREETINGS_RUNNING = 2
"""After so many starts in quick succession, the box says that it keeps restarting, and then nothing."""
LONGEST_BLOCK = 30.0
"""Seconds. A listening thread that has spent longer on one block of sound has hung."""
SECONDS_FOR_A_SPEAKER = 20.0
VITAL_THREADS = ("playback", "microphone", "speaker")

log = logging.getLogger(__name__)


class Headless(Playing):
    is_unattended = True

    def __init__(self, setup: Setup, cleanup: ExitStack, settings_mistake: UserError | None = None) -> None:
        self._troubles: list[Event] = []
        if settings_mistake:
            self.warn(f"{settings_mistake}. Leaving that out.")
            self._troubles += trouble("bad_settings", settings_mistake)
        super().__init__(setup, cleanup)
        if self._troubles and self.setup.settings.push_to_talk and self.setup.settings.button_pin:
            self._troubles.append(Notice("push_until_mended"))
        self.announcer.report(*self._troubles)
        self.loop.ends_on_farewell = False
        cleanup.callback(setattr, threading, "excepthook", threading.excepthook)
        threading.excepthook = self._thread_died

    def warn(self, message: str) -> None:
        log.warning("%s", tidy_name(message))

    def _thread_died(self, death: threading.ExceptHookArgs) -> None:
        """Better to start again than to play on with no voice, or with a device that nobody looks for."""
        if death.thread and death.thread.name in VITAL_THREADS:
            self.loop.stop(death.exc_value)
        else:
            log.error("a thread failed", exc_info=death.exc_value)

    def _open_session(self) -> Session:
        launch = self.setup.launch
        try:
            session = Session(launch)
        except UserError as error:
            if launch.table is None or _opens_without_its_save(launch):
                raise
            self.warn(f"{error}. Playing with the starter table instead.")
            self._troubles += trouble("bad_table", error)
            self.setup, locked = without_its_table(self.setup, launch.table)
            self._troubles += locked
            return Session(self.setup.launch)
        if launch.table:
            note_guards(launch.table)
        return session

    def _text_view(self) -> View:
        return super()._text_view() if self.setup.json else JournalView()

    def _open_screen(self, screen: ScreenSetup) -> None:
        try:
            super()._open_screen(screen)
        except UserError as error:
            self.warn(f"{error}. Playing without the screen.")
            self.announcer.report(*trouble("screen_failed", error))

    def _begin(self) -> None:
        sleep = Sleep()
        if sleep.goes_on:
            self.loop.session.is_paused = True
            self.loop.session.announce()
        self.loop.views.insert(0, sleep)
        starts = Restarts().count("start")
        if starts <= GREETINGS_RUNNING:
            super()._begin()
        else:
            log.warning("start number %d in quick succession; not greeting", starts)
            self.announcer.skip_greeting()
            if starts == GREETINGS_RUNNING + 1:
                self.announcer.report(Notice("keeps_restarting"))
        self.loop.on_pulse = Watchdog(self._can_hear).feed
        notify("READY=1")

    def _can_hear(self) -> bool:
        """A listening thread that has died has also stopped the loop, so only a hang is left to look for."""
        return self.listener is not None and self.listener.seconds_busy < LONGEST_BLOCK


def _opens_without_its_save(launch: Launch) -> bool:
    try:
        Session(replace(launch, saved=False, new=False)).close()
    except UserError:
        return False
    return True


def play_headless(setup: Setup, settings_mistake: UserError | None) -> None:
    log_to_journal()
    try:
        with ExitStack() as cleanup:
            Headless(setup, cleanup, settings_mistake).run()
    except SystemExit:
        Restarts().forget()
        log.info("stopped")
        raise
    except (UserError, AudioError) as error:
        if Restarts().count(str(error)) == 1:
            log.error("cannot start: %s", tidy_name(str(error)))
            if not setup.mute:
                _say_last_words(setup, trouble("cannot_start", error))
        raise
    except Exception:
        log.exception("crashed")
        raise SystemExit(EXIT_CRASHED) from None


def _say_last_words(setup: Setup, said: Sequence[Event]) -> None:
    settings, arrived = setup.settings, threading.Event()
    player = Player(settings.speaker, lambda is_there: arrived.set() if is_there else None, settings.lead_in)
    with (
        closing(Playback(open_voice(settings, warn), player, warn)) as playback,
        closing(Session(Launch(saved=False))) as session,
    ):
        player.open(wait=True)
        if player.device or arrived.wait(SECONDS_FOR_A_SPEAKER):
            playback.say(session.announce(*said).said)
            playback.wait()
