"""A short slice of each soak trial. It judges survival and accuracy, and never speed."""

import subprocess
import sys
import time

import pytest

if sys.platform != "linux":
    pytest.skip("the trials need Linux", allow_module_level=True)

import psutil

from bench.soak import campaign, disk, fuzz, kills, marathon, microphones, quarter_core
from bench.soak.rig import scratch_home
from talebox.store.save import Save
from tests.support.pulse import AVAILABLE, wait_until

pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork.*:DeprecationWarning")


def test_kills():
    assert not kills.run(5).faults


def test_the_kills_would_catch_a_save_that_lags_behind(monkeypatch):
    victim = kills._be_the_victim

    def forgetful(*arguments):
        Save.adding = lambda *_: []
        victim(*arguments)

    monkeypatch.setattr(kills, "_be_the_victim", forgetful)
    assert any("differs" in fault for fault in kills.run(2).faults)


def test_a_disk_that_cannot_be_written():
    assert not disk.file_size_limit().faults


def test_the_marathon_catches_a_peak_of_memory_that_is_gone_by_the_next_reading():
    readings = [marathon.reading(number) for number in range(3)]
    assert marathon.resource_faults(readings) == []
    spike = b"x" * round(readings[-1].megabytes * 1e6 * (marathon.MOST_PEAK - 0.9))
    del spike
    readings += [marathon.reading(3), marathon.reading(4)]
    assert marathon.resource_faults(readings) == ["memory peaked"]
    assert readings[4].peak < readings[3].peak


def test_a_campaign():
    with scratch_home():
        assert not campaign.play(600, seed=1).faults


def test_an_evening_leaks_no_threads_or_files():
    evening = marathon.play(5, seed=1)
    first, last = evening.readings[1], evening.readings[-1]
    assert last.threads <= first.threads
    assert last.files <= first.files
    assert evening.understood >= 3
    assert not evening.apologies


@pytest.mark.skipif(not AVAILABLE, reason="PulseAudio is not installed")
def test_awkward_microphones():
    results = microphones.at_rate(48_000, list(microphones.DISTORTIONS)[1:], commands=1, tries=6)
    assert [result.faults for result in results] == [[], [], []]


def test_a_held_process_gets_no_more_than_its_share():
    def share_of_half_a_second():
        began, used = time.monotonic(), sum(process.cpu_times()[:2])
        time.sleep(0.5)
        return (sum(process.cpu_times()[:2]) - used) / (time.monotonic() - began)

    with subprocess.Popen(["sh", "-c", "while :; do :; done"]) as busy:
        process = psutil.Process(busy.pid)
        try:
            with quarter_core.held_to(0.02, busy.pid):
                wait_until(lambda: process.status() == psutil.STATUS_STOPPED)
                wait_until(lambda: share_of_half_a_second() < 0.1)
        finally:
            busy.kill()


@pytest.mark.parametrize("kind", fuzz.KINDS)
def test_mangled_input(kind):
    assert not fuzz.fuzz(kind, round(8 * fuzz.KINDS[kind][1])).faults


def test_the_fuzzer_tells_a_traceback_and_a_hang(monkeypatch):
    monkeypatch.setattr(fuzz, "HANG_SECONDS", 0.02)
    assert fuzz.outcome(lambda: 1 / 0).startswith("ZeroDivisionError")
    assert fuzz.outcome(lambda: all(True for _ in iter(int, 1))).startswith("HungError")
