"""The listening thread: blocks of sound in, jobs for the loop out."""

import logging
import queue
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from intents.grammar.table import Grammar
from intents.meaning import Context
from talebox.conversation.loop import Activity, Job, Loop
from talebox.conversation.session import Session
from talebox.equipment import lighter_recogniser
from talebox.listening.heap import trim_heap
from talebox.listening.keeping_up import Pace
from talebox.listening.pipeline import AudioPipeline, DecidedUtterance
from talebox.listening.timers import Timers
from talebox.notices import Notice
from talebox.reply import Reply
from talebox.settings import Settings
from voice.asr.recogniser import Recogniser
from voice.audio import SAMPLE_RATE, Block
from voice.frontend.echo import EchoGuard

TALK_WINDOW = 8 * SAMPLE_RATE
"""How long one push of push-to-talk waits for speech to begin, and then for it to end."""
MOST_RESTARTS_RUNNING = 3
UTTERANCES_A_TRIM = 20
"""Not every time, since the next utterance must ask for the memory again."""

log = logging.getLogger(__name__)


class ListeningThread:
    """`is_muted`, `push`, `stop` and the properties are for any thread."""

    def __init__(
        self, loop: Loop, load: Callable[[], Recogniser], settings: Settings, *, is_live: bool = False
    ) -> None:
        self._loop = loop
        self._load = load
        self._settings = settings
        self._timers = Timers(settings, is_live=is_live)
        self._news: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._start_hearing()
        self.is_muted = False
        self.needs_a_push = settings.push_to_talk
        self._is_stopped = False
        self._now = 0
        self._pushed_at: int | None = None
        self._busy_since: float | None = None
        self._restarts = 0
        self._utterances = 0
        self._longest_block = 0.0
        self._pace = Pace() if is_live and settings.engine == "auto" else None

    def _start_hearing(self) -> None:
        self.recogniser = self._load()
        self._pipeline = AudioPipeline(self.recogniser, self._settings.caution)
        self._guard = EchoGuard()

    @property
    def attention(self) -> Activity:
        if self.is_muted:
            return "muted"
        return "waiting" if self.needs_a_push and self._pushed_at is None else "listening"

    @property
    def seconds_busy(self) -> float:
        """On the block in hand. Waiting for the microphone does not count."""
        since = self._busy_since
        return 0.0 if since is None else time.monotonic() - since

    def push(self) -> None:
        """The next thing said is for the box."""
        self._pushed_at = self._now

    def stop(self) -> None:
        self._is_stopped = True

    def show(self, reply: Reply, session: Session) -> None:
        """As a view: anything that the table did, by whatever way in, starts the timers again."""
        if reply.outcome != "ignored":
            self._news.put(self._timers.box_spoke if reply.heard is None else self._timers.table_acted)

    def run(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            if self._is_stopped:
                return
            self._busy_since = time.monotonic()
            self._take(block)
            self._busy_since = None
        if self.attention == "listening" and not self._is_stopped:
            self._pass_on(self._guarded(self._pipeline.finish))

    def _take(self, block: Block) -> None:
        self._now = block.position + len(block.samples)
        self._timers.advance(block)
        self._pass_on(self._guarded(partial(self._feed, block)))
        while not self._news.empty():
            self._news.get()()
        if self.is_muted:
            self._timers.hold()
        mid_speech = self.attention == "listening" and self._pipeline.hearing_speech
        pushed_at = self._pushed_at
        if self.is_muted or (
            pushed_at is not None and self._now - pushed_at > TALK_WINDOW * (1 + mid_speech)
        ):
            self._pushed_at = None
        for job in self._timers.due(mid_speech=mid_speech):
            self._have_done(job)

    def _feed(self, block: Block, grammar: Grammar, context: Context) -> list[DecidedUtterance]:
        """Blocks that the pipeline is not given count as lost sound, so it drops a half-heard sentence."""
        cleaned = self._guard.feed(block)
        if self.attention != "listening":
            return []
        started = time.monotonic()
        heard = self._pipeline.feed(cleaned, grammar, context)
        self._longest_block = max(self._longest_block, time.monotonic() - started)
        if heard:
            self._keep_up((heard[-1].end - heard[-1].start) / SAMPLE_RATE)
        return heard

    def _keep_up(self, speech_seconds: float) -> None:
        work_seconds, self._longest_block = self._longest_block, 0.0
        if self._pace:
            self._pace.note(speech_seconds, work_seconds)
            if self._pace.is_too_slow:
                self._pace = None
                if lighter := lighter_recogniser(self.recogniser):
                    log.warning("this computer is too slow for the larger model; using the built-in one")
                    self.recogniser = lighter
                    self._pipeline.change_to(lighter)

    def _guarded(self, hear: Callable[[Grammar, Context], list[DecidedUtterance]]) -> list[DecidedUtterance]:
        grammar, context = self._loop.session.listening_for
        if self._pushed_at is not None:
            context = replace(context, needs_wake_word=False)
        try:
            heard = hear(grammar, context)
        except Exception:
            self._restarts += 1
            if self._restarts > MOST_RESTARTS_RUNNING:
                raise
            log.exception("the recogniser failed; loading it again")
            self._start_hearing()
            self._have_done(_apologise)
            return []
        self._restarts = 0 if heard else self._restarts
        return heard

    def _pass_on(self, utterances: list[DecidedUtterance]) -> None:
        for heard in utterances:
            if self.is_muted:
                return
            decision, pushed_at = heard.decision, self._pushed_at
            if pushed_at is not None and heard.end > pushed_at:
                decision, self._pushed_at = replace(decision, addressed=True), None
            self._timers.somebody_spoke()
            self._have_done(partial(Session.hear, decision=decision))
            self._utterances += 1
            if self._utterances % UTTERANCES_A_TRIM == 0:
                trim_heap()

    def _have_done(self, job: Job) -> None:
        """Waits, so that the next sound is heard against the game as the job has left it."""
        self._loop.post(job).result()


def _apologise(session: Session) -> Reply | None:
    return None if session.is_paused else session.announce(Notice("hearing_restarted"))
