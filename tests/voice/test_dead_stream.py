from types import SimpleNamespace

from voice.workers import device
from voice.workers.messages import Failed, Opened


def test_a_worker_whose_stream_opens_and_never_flows_ends_so_that_it_is_replaced(monkeypatch):
    monkeypatch.setattr(device, "SECONDS_TO_FLOW", 0.001)
    sent = []
    audio = SimpleNamespace(open=lambda *_: (None, Opened("USB", 48_000, 2, 0.1)))
    device.run(SimpleNamespace(send=sent.append), audio, "microphone", "")
    assert {type(message) for message in sent} == {Failed}
