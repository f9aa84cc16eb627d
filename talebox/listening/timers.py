"""What the box does when nothing happens. It counts samples, so a file behaves as a microphone does."""

from collections.abc import Iterator
from dataclasses import dataclass

from talebox.conversation.loop import Job
from talebox.conversation.session import Session
from talebox.notices import Notice
from talebox.reply import Reply
from talebox.settings import Settings
from voice.audio import SAMPLE_RATE, Block

LAPSE_AFTER = 20
"""Seconds after the box last spoke, whatever else is being said."""
DEAD_FROM_THE_START = 20
DEAD_LATER = 45
"""Seconds without a flicker. Some microphones give none in a quiet room, hence the longer wait."""
FLICKER = 1e-4
"""Three steps of a 16-bit converter."""


@dataclass
class _Timer:
    """Goes off once, until it is wound again. No seconds is how one is switched off."""

    seconds: float
    job: Job
    since: int = 0
    is_wound: bool = True

    def wind(self, now: int) -> None:
        self.since, self.is_wound = now, True

    def goes_off(self, now: int) -> bool:
        is_due = self.is_wound and 0 < self.seconds * SAMPLE_RATE <= now - self.since
        self.is_wound &= not is_due
        return is_due


def _say_it_is_deaf(session: Session) -> Reply | None:
    return None if session.is_paused else session.announce(Notice("microphone_silent"))


class Timers:
    """Only a live microphone is suspected of being muted; a file may well hold perfect silence."""

    def __init__(self, settings: Settings, *, is_live: bool) -> None:
        self._lapse = _Timer(LAPSE_AFTER, Session.lapse)
        self._deaf = _Timer(DEAD_FROM_THE_START * is_live, _say_it_is_deaf)
        self._nudge = _Timer(settings.nudge_after, Session.nudge)
        self._doze = _Timer(settings.doze_after, Session.doze)
        self._is_live = is_live
        self._now = 0

    def advance(self, block: Block) -> None:
        # Time that the microphone spent unplugged is not a silence at the table.
        for timer in (self._deaf, self._nudge, self._doze):
            timer.since += block.position - self._now
        self._now = block.position + len(block.samples)
        # When the microphone is unplugged, a sound server may hand over what the speaker plays instead.
        if block.box_words:
            self.box_spoke()
        elif self._is_live and len(block.samples) and block.samples.max() - block.samples.min() > FLICKER:
            self._deaf.seconds, self._deaf.since = DEAD_LATER, self._now

    def box_spoke(self) -> None:
        self._lapse.wind(self._now)
        self._doze.wind(self._now)
        self._nudge.since = self._deaf.since = self._now

    def table_acted(self) -> None:
        self.box_spoke()
        self._nudge.is_wound = self._deaf.is_wound = True

    def somebody_spoke(self) -> None:
        self._nudge.since = self._now

    def hold(self) -> None:
        """While the box is muted it cannot tell a silence, but questions still go stale."""
        self._deaf.since = self._nudge.since = self._doze.since = self._now

    def due(self, *, mid_speech: bool) -> Iterator[Job]:
        for timer in (self._lapse, self._deaf, self._nudge, self._doze):
            if not (mid_speech and timer is self._nudge) and timer.goes_off(self._now):
                yield timer.job
