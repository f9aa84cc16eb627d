"""The real Vosk library, from installing its model to the narration."""

import re

from talebox.cli import run_command
from talebox.equipment import choose_engine, open_recogniser
from talebox.listening.dry_run import Listening
from talebox.tools import fetching, self_check
from talebox.tools.rehearsal import Cue, Score, cues_for
from tests.support import korean
from tests.support.cli import talebox
from tests.support.speech import speak_all, write_speech
from voice.asr.calibration import CALIBRATION_FILE

SENTENCES = [korean.KNIGHT_ATTACKS_GOBLIN, korean.SMALL_TALK, korean.ARCHER_ATTACKS_GOBLIN]


def test_audio_to_narration_with_a_sentence_to_ignore(tmp_path):
    audio = write_speech(tmp_path / "fight.wav", SENTENCES, voice="ko", speed=130)
    options = ("--table", korean.korean_table(tmp_path), "--model", korean.korean_model(), "--dice", "4,1,1")
    run = talebox("play", "--json", "--mute", "--engine", "vosk", "--audio", audio, *options)
    assert [(line["outcome"], line["command"]) for line in run.heard] == [
        ("done", {"action": "attack", "actor": "기사", "target": "고블린"}),
        ("ignored", None),
        ("done", {"action": "attack", "actor": "궁수", "target": "고블린"}),
    ]
    assert "고블린" in run.heard[0]["said"]
    assert [fighter["health"] for fighter in run.heard[-1]["fighters"]] == [7, 7, 1, 3]


def test_vosk_becomes_the_default_only_with_a_calibration_that_passes(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(fetching, "varied_cues", lambda listening: cues_for(listening.loaded)[:4])
    assert run_command(["models", "get", "vosk", str(korean.korean_model())]) == 0
    assert "0 of 2 commands right" in capsys.readouterr().out
    assert choose_engine("auto")[0] == "moonshine"
    assert open_recogniser(*choose_engine("vosk")).calibration is None

    table = korean.korean_table(tmp_path)
    cues = [Cue(sentence, sentence != korean.SMALL_TALK) for sentence in SENTENCES]
    monkeypatch.setattr(fetching, "Listening", lambda _, __, vosk: Listening(table, None, vosk))
    monkeypatch.setattr(fetching, "varied_cues", lambda _: cues * 4)
    # The model barely follows espeak-ng's Korean as it is.
    monkeypatch.setattr(self_check, "_varied", lambda take, _: take)
    monkeypatch.setattr(fetching, "spoken_by", lambda _, text: speak_all([text], 1, "ko", 130))
    assert run_command(["models", "check", "vosk"]) == 0
    engine, folder = choose_engine("auto")
    assert open_recogniser(engine, folder).calibration.hypothesis
    assert run_command(["models"]) == 0
    assert "installed, in use" in capsys.readouterr().out

    (folder / "am/final.mdl").write_bytes(b"half")
    audio = write_speech(tmp_path / "undo.wav", ["whose turn is it?"])
    assert run_command(["hear", str(audio)]) == 0
    out, err = capsys.readouterr()
    assert "whose_turn" in out
    assert re.fullmatch(r".*the Vosk model is damaged.*built-in model instead.\n", err)

    (folder / CALIBRATION_FILE).unlink()
    assert choose_engine("auto")[0] == "moonshine"


def test_one_wrong_action_fails_a_self_check():
    assert Score(commands=12, right=9, wrong=0, remarks=4, remarks_obeyed=0).passes
    assert not Score(commands=12, right=11, wrong=1, remarks=4, remarks_obeyed=0).passes
    assert not Score(commands=12, right=12, wrong=0, remarks=4, remarks_obeyed=1).passes
