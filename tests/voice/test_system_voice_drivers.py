"""Our worker with pyttsx3's real macOS and Windows drivers, over stand-ins for the systems beneath them."""

import sys
from collections import deque
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
from pyttsx3.driver import DriverProxy

from voice.workers.messages import Render
from voice.workers.system_voice import Engine


class StalledError(Exception):
    pass


class Events(deque):
    """As on both systems, nothing is delivered until the program pumps its loop."""

    def pump(self, *_):
        if not self:
            raise StalledError
        self.popleft()()
        return True


def macos(events):
    class NSObject:
        alloc = classmethod(lambda cls: cls())

        def init(self):
            return self

    class Synthesiser:
        """Writes in the background, and tells its delegate when it has finished or been stopped."""

        def __init__(self):
            self.job, self.rate = None, None
            self.setDelegate_ = lambda delegate: setattr(self, "delegate", delegate)
            self.setRate_ = lambda rate: setattr(self, "rate", rate)
            self.stopSpeaking = lambda: setattr(self, "job", None)
            self.startSpeakingString_toURL_ = self.start

        def start(self, text, path):
            Path(path).write_text("")
            self.job = job = (path, text)
            events.append(lambda: self.finish(job))

        def finish(self, job):
            if self.job is job:
                Path(job[0]).write_text(job[1])
            self.delegate.speechSynthesizer_didFinishSpeaking_(self, self.job is job)

    stoppers = []
    stopper = {
        "shouldRun": lambda self: not self.shouldStop,
        "addRunLoopStopper_toRunLoop_": lambda stopper, loop: stoppers.append(stopper),
        "removeRunLoopStopperFromRunLoop_": lambda loop: stoppers.pop(),
    }
    helper = SimpleNamespace(
        PyObjCAppHelperRunLoopStopper=type("Stopper", (NSObject,), stopper),
        stopEventLoop=lambda: stoppers and stoppers[-1].stop(),
    )
    kit, foundation = MagicMock(), MagicMock(NSObject=NSObject)
    kit.NSSpeechSynthesizer.alloc().initWithVoice_.return_value = Synthesiser()
    foundation.NSURL.fileURLWithPath_ = str
    foundation.NSRunLoop.currentRunLoop().runMode_beforeDate_ = events.pump
    foundation.NSTimer.scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_ = (
        lambda _, target, *__: events.appendleft(lambda: target.onPumpFirst_(None))
    )
    return {
        "objc": SimpleNamespace(python_method=lambda method: method, super=super),
        "AppKit": kit,
        "Foundation": foundation,
        "PyObjCTools": SimpleNamespace(AppHelper=helper),
        "PyObjCTools.AppHelper": helper,
    }


def windows(events, *, tells_of_the_end):
    """Speak is synchronous here. Whether an EndStream event follows it, the line must come back."""
    comtypes, speaker, stream = MagicMock(), MagicMock(), MagicMock()
    speaker.GetVoices.return_value = [speaker.Voice]
    comtypes.client.CreateObject = lambda name: speaker if name == "SAPI.SPVoice" else stream

    def speak(text):
        Path(stream.Open.call_args.args[0]).write_text(text)
        sink = comtypes.client.GetEvents.call_args.args[1]
        events.append(lambda: tells_of_the_end and sink._ISpeechVoiceEvents_EndStream(1, 0))

    speaker.Speak = speak
    return {
        "comtypes": comtypes,
        "comtypes.client": comtypes.client,
        "comtypes.gen": comtypes.gen,
        "pythoncom": SimpleNamespace(PumpWaitingMessages=events.pump),
    }


@pytest.fixture
def engine_on(monkeypatch):
    def start(driver, system, **options):
        for name, module in system(Events(), **options).items():
            monkeypatch.setitem(sys.modules, name, module)
        monkeypatch.setattr("pyttsx3._activeEngines", {})
        return Engine(driver)

    yield start
    for driver in ("nsss", "sapi5"):
        sys.modules.pop(f"pyttsx3.drivers.{driver}", None)


def lines_of(engine):
    return [engine.render(Render(text, 1.0)).sound_file for text in ("One.", "Two.", "Three.")]


@pytest.mark.parametrize(
    ("driver", "system", "options"),
    [
        ("nsss", macos, {}),
        ("sapi5", windows, {"tells_of_the_end": True}),
        ("sapi5", windows, {"tells_of_the_end": False}),
    ],
)
def test_every_line_is_rendered_and_not_only_the_first(engine_on, driver, system, options):
    assert lines_of(engine_on(driver, system, **options)) == [b"One.", b"Two.", b"Three."]


def test_the_stand_ins_show_pyttsx3s_faults_when_it_is_left_to_itself(engine_on, monkeypatch):
    set_busy = DriverProxy.setBusy

    def unless_ours(proxy, busy):
        if sys._getframe(1).f_code is not Engine.render.__code__:
            set_busy(proxy, busy)

    monkeypatch.setattr(DriverProxy, "setBusy", unless_ours)
    assert lines_of(engine_on("nsss", macos)) == [b"One.", b"", b""]
    with pytest.raises(StalledError):
        lines_of(engine_on("sapi5", windows, tells_of_the_end=False))
