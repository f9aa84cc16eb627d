import pytest

from models.store import ModelStore
from talebox.home import models_folder
from talebox.running import first_run, playing
from tests.support.speech import write_speech
from voice.asr.calibration import CALIBRATION_FILE


@pytest.mark.parametrize(
    ("options", "is_offered"),
    [([], True), (["--text"], False), (["--json"], False), (["--engine", "moonshine"], False)],
)
def test_vosk_is_offered_before_anything_loads_and_only_where_it_would_be_used(
    talebox, monkeypatch, options, is_offered
):
    done = []

    def load(*_):
        raise SystemExit(done.append("load"))

    monkeypatch.setattr(first_run, "offer_models", lambda: done.append("offer"))
    monkeypatch.setattr(playing, "Playing", load)
    talebox("play", *options)
    assert done == ["offer"] * is_offered + ["load"]


def test_moonshine_stands_in_for_a_broken_vosk_model_unless_vosk_was_asked_for(talebox, home):
    (home / "broken").mkdir()
    for name in ("final.mdl", "mfcc.conf", CALIBRATION_FILE):
        (home / "broken" / name).touch()
    store = ModelStore(models_folder())
    store.install("vosk", home / "broken")
    store.record_check("vosk", passed=True)
    options = ["play", "--mute", "--audio", write_speech(home / "room.wav", [])]
    status, said = talebox(*options)
    assert (status, "built-in one" in said) == (0, True)
    assert talebox(*options, "--engine", "vosk")[0] == 2
