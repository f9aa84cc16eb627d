"""The real Vosk library, from installing its model to the narration."""

from talebox.cli import run_command
from talebox.equipment import choose_engine
from talebox.listening.dry_run import Listening
from talebox.tools import fetching
from talebox.tools.rehearsal import Cue, Score, cues_for, score
from tests.support import korean
from tests.support.cli import talebox
from tests.support.speech import speak_all, write_speech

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
    assert all(words in run.heard[0]["said"] for words in ("six", "고블린"))
    assert [fighter["health"] for fighter in run.heard[-1]["fighters"]] == [7, 7, 1, 3]


def test_a_model_becomes_the_default_only_by_passing_its_self_check(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(fetching, "cues_for", lambda loaded: cues_for(loaded)[:2])
    assert run_command(["models", "get", "vosk", str(korean.korean_model())]) == 0
    assert "0 of 2 commands right" in capsys.readouterr().out
    assert choose_engine("auto")[0] == "moonshine"

    def check_in_korean(status):
        listening = Listening(
            korean.korean_table(tmp_path), None, fetching.open_recogniser("vosk", status.path)
        )
        cues = [Cue(sentence, sentence != korean.SMALL_TALK) for sentence in SENTENCES]
        return score(listening, cues, [speak_all([cue.text], voice="ko", speed=130) for cue in cues])

    monkeypatch.setattr(fetching, "self_check", check_in_korean)
    assert run_command(["models", "check", "vosk"]) == 0
    assert choose_engine("auto")[0] == "vosk"
    assert run_command(["models"]) == 0
    assert "installed, in use" in capsys.readouterr().out
    assert run_command(["models", "remove", "vosk"]) == 0
    assert choose_engine("auto")[0] == "moonshine"


def test_one_wrong_action_fails_a_self_check():
    assert Score(commands=12, right=9, wrong=0, remarks=4, remarks_obeyed=0).passes
    assert not Score(commands=12, right=11, wrong=1, remarks=4, remarks_obeyed=0).passes
    assert not Score(commands=12, right=12, wrong=0, remarks=4, remarks_obeyed=1).passes
