import pytest

from bench.devices import resources, running_rig
from tests.support.pulse import AVAILABLE, wait_until


@pytest.mark.skipif(not AVAILABLE, reason="PulseAudio is not installed")
def test_sound_flows_again_and_nothing_leaks():
    """A recovery raises TimeoutError unless the microphone hears the speaker again."""
    with running_rig() as rig:
        before = resources()
        rig.recovery(rig.pulse.remove_devices, rig.pulse.restore_devices, away=0.5)
        rig.recovery(rig.pulse.stop, rig.pulse.start, away=0)
        # Not equal: the threads and files of earlier tests may end at any moment.
        wait_until(lambda: all(count <= before[kind] for kind, count in resources().items()))
