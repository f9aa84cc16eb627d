"""Both real recognisers. Vosk is tested in English too when TALEBOX_TEST_VOSK_MODEL names a model."""

import os
from pathlib import Path

import pytest

from intents.grammar.phrasebook import load_phrasebook
from intents.grammar.table import Grammar
from intents.meaning import Context
from talebox.listening.pipeline import AudioPipeline
from tests.intents.tables import grammar_with
from tests.support import korean
from tests.support.speech import silence, speak, speak_all
from voice.asr.engines import load_recogniser
from voice.asr.moonshine.network import DECODER_FILE, ENCODER_FILE, TOKENS_FILE, Network, built_in_model
from voice.audio import AudioError
from voice.io.files import to_blocks
from voice.phonetics import sound_likeness

ENGLISH_VOSK = os.environ.get("TALEBOX_TEST_VOSK_MODEL")


def decisions(recogniser, grammar, samples):
    pipeline = AudioPipeline(recogniser)
    heard = [one for block in to_blocks(samples) for one in pipeline.feed(block, grammar, Context())]
    return [(one.decision.verdict, *(dict(each.slots) for each in one.decision.intents)) for one in heard]


def test_vosk_acts_only_when_its_two_passes_agree(tmp_path):
    vosk = load_recogniser("vosk", korean.korean_model())
    (tmp_path / "korean.toml").write_text(korean.PHRASES, encoding="utf-8")
    phrasebook = load_phrasebook(None, [tmp_path / "korean.toml"])
    names = {name: (name,) for name in ("기사", "궁수", "고블린", "해골", "Zibbet")}
    sentences = [
        korean.KNIGHT_ATTACKS_GOBLIN,
        korean.SMALL_TALK,
        "기차 고구마 공부",
        korean.ARCHER_ATTACKS_GOBLIN,
    ]
    samples = speak_all(sentences, voice="ko", speed=130)
    assert decisions(vosk, Grammar(phrasebook, {"fighter": names}), samples) == [
        ("act", {"actor": "기사", "target": "고블린"}),
        ("ignore",),
        ("ignore",),
        ("act", {"actor": "궁수", "target": "고블린"}),
    ]
    assert vosk.can_hear("고블린")
    assert not vosk.can_hear("zibbet")
    # With no fighters the grammar is empty, which would crash the library if it were passed on.
    empty = Grammar(phrasebook, {}).graph(Context())
    assert vosk.recognise(speak(sentences[0], "ko", 130), empty).hypotheses == ()


@pytest.mark.skipif(not ENGLISH_VOSK, reason="TALEBOX_TEST_VOSK_MODEL names no English model")
def test_vosk_in_english():
    samples = speak_all(["the knight attacks the goblin", "can you pass me the biscuits"])
    assert decisions(load_recogniser("vosk", Path(ENGLISH_VOSK)), grammar_with(), samples) == [
        ("act", {"actor": "Knight", "target": "Goblin"}),
        ("ignore",),
    ]


@pytest.mark.parametrize("engine", ["moonshine", "vosk"])
def test_a_folder_that_is_no_model_is_refused(tmp_path, engine):
    with pytest.raises(AudioError, match=f"not a {engine.title()} model"):
        load_recogniser(engine, tmp_path)


def test_a_damaged_moonshine_model_is_refused(tmp_path):
    for name in (ENCODER_FILE, DECODER_FILE, TOKENS_FILE):
        (tmp_path / name).write_bytes(b"half a download")
    with pytest.raises(AudioError, match="damaged"):
        load_recogniser("moonshine", tmp_path)


def test_moonshine_writes_the_tokens_that_we_expect_and_its_twin_is_deaf():
    network = Network(built_in_model())
    tokens = network.tokens
    decoding = network.read(speak_all(["where is my goblin"], pause=0.3))
    heard = habit = 0
    for token in tokens.encode(" Where is my goblin"):
        heard, habit = heard + decoding.heard[0, token], habit + decoding.habit[0, token]
        decoding.extend([0], [token])
    assert heard > -8
    assert habit < -16


def test_moonshine_hears_nothing_in_silence():
    hearing = load_recogniser("moonshine").recognise(silence(0.1), grammar_with().graph(Context()))
    assert all(hypothesis.score < -8 for hypothesis in hearing.hypotheses)


@pytest.mark.parametrize(
    ("one", "other"), [("knight", "nite"), ("Zoë", "zoe"), ("a tax", "attacks"), ("orc", "Ork!")]
)
def test_spellings_of_one_sound_are_alike(one, other):
    assert sound_likeness(one, other) == 1
    assert sound_likeness(one, "goblin") < 0.5
