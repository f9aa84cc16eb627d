"""Both real recognisers. Vosk is tested in English too when TALEBOX_TEST_VOSK_MODEL names a model."""

import os
import shutil
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest

from intents.grammar.phrasebook import load_phrasebook
from intents.grammar.table import Grammar
from intents.meaning import Context
from talebox.listening.pipeline import AudioPipeline
from tests.intents.tables import grammar_with
from tests.support import korean
from tests.support.speech import silence, speak, speak_all
from voice.asr.calibration import Calibration
from voice.asr.engines import load_recogniser
from voice.asr.moonshine.head import head_file
from voice.asr.moonshine.network import PACKAGED, SIZES
from voice.asr.moonshine.recogniser import calibration_file
from voice.asr.moonshine.spectrum import with_spectrum
from voice.asr.moonshine.transcriber import Transcriber
from voice.asr.search.labeller import Labeller
from voice.asr.search.phones import PHONES
from voice.asr.vosk.phrases import UNKNOWN, Phrases
from voice.asr.vosk.sound_alikes import sound_alikes
from voice.audio import AudioError
from voice.io.files import to_blocks
from voice.phonetics import sound_likeness

ENGLISH_VOSK = os.environ.get("TALEBOX_TEST_VOSK_MODEL")


def decisions(recogniser, grammar, samples):
    pipeline = AudioPipeline(recogniser)
    heard = [one for block in to_blocks(samples) for one in pipeline.feed(block, grammar, Context())]
    return [(one.decision.verdict, *(dict(each.slots) for each in one.decision.intents)) for one in heard]


def recognised(recogniser, graph, samples):
    stream = recogniser.listen(graph)
    stream.feed(np.pad(samples, 4000))
    return stream.recognise()


@pytest.fixture(scope="module")
def vosk():
    return load_recogniser("vosk", korean.korean_model())


@pytest.fixture
def phrasebook(tmp_path):
    (tmp_path / "korean.toml").write_text(korean.PHRASES, encoding="utf-8")
    return load_phrasebook(None, [tmp_path / "korean.toml"])


def korean_graph(phrasebook, *names):
    return Grammar(phrasebook, {"fighter": {name: (name,) for name in names}}).graph(Context())


def test_vosk_with_no_calibration_acts_only_when_its_two_passes_agree(vosk, phrasebook):
    assert vosk.calibration is None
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
    assert recognised(vosk, empty, speak(sentences[0], "ko", 130)).hypotheses == ()


def test_vosk_decodes_while_the_voice_goes_on_and_may_be_asked_again(vosk, phrasebook, monkeypatch):
    stream = vosk.listen(korean_graph(phrasebook, "기사", "고블린"))
    first, second = (np.pad(speak(text, "ko", 130), 3000) for text in ("기사", "고블린 공격"))
    stream.feed(first)
    with monkeypatch.context() as patch:
        patch.delattr("vosk.KaldiRecognizer.AcceptWaveform")
        assert stream.recognise().hypotheses == ()
    stream.feed(second)
    assert stream.recognise().hypotheses[0].text == korean.KNIGHT_ATTACKS_GOBLIN


def test_vosk_hears_a_name_that_it_lacks_as_words_that_it_has(vosk, phrasebook):
    graph = korean_graph(phrasebook, "궁수", "고블린기사")
    heard = recognised(vosk, graph, speak("궁수 고블린기사 공격", "ko", 130))
    assert heard.hypotheses[0].text == "궁수 고블린기사 공격"


@pytest.mark.parametrize(
    ("word", "alike"), [("orc", "ork"), ("treant", "tree ant"), ("reroll", "re roll"), ("chima", "chime a")]
)
def test_sound_alikes_in_english(word, alike):
    known = {"ork", "or", "tree", "ant", "re", "roll", "chime", "a", "banana"}
    assert tuple(alike.split()) in sound_alikes(word, known.__contains__)


def test_the_unknown_word_is_common_enough_to_win():
    listed = Phrases(grammar_with().graph(Context()), lambda word: [(word,)]).listed
    assert sum(UNKNOWN in phrase for phrase in listed) > len(listed) / 12
    assert any(UNKNOWN in phrase and phrase.replace(UNKNOWN, "").strip() for phrase in listed)


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [("graph/HCLr.fst", None, r"cannot take a grammar.*HCLr\.fst"), ("am/final.mdl", b"half", "damaged")],
)
def test_a_vosk_model_that_cannot_serve_is_refused_in_one_line(tmp_path, file, content, cause):
    folder = shutil.copytree(korean.korean_model(), tmp_path / "modèle", copy_function=os.symlink)
    (folder / file).unlink()
    if content:
        (folder / file).write_bytes(content)
    with pytest.raises(AudioError, match=cause):
        load_recogniser("vosk", folder)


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
    for name in PACKAGED:
        (tmp_path / name).write_bytes(b"half a download")
    with pytest.raises(AudioError, match="damaged"):
        load_recogniser("moonshine", tmp_path)


@pytest.fixture(scope="module")
def moonshine():
    return load_recogniser("moonshine")


@pytest.mark.parametrize("seconds", [0.1, 1, 4])
def test_digital_silence_gives_no_words(moonshine, seconds):
    heard = recognised(moonshine, grammar_with().graph(Context()), silence(seconds))
    assert (heard.transcript, heard.hypotheses) == ("", ())


def test_a_clear_command_needs_no_transcript_and_a_near_one_does(moonshine, monkeypatch):
    written, run = [], Transcriber.run
    monkeypatch.setattr(Transcriber, "run", lambda self: written.append(1) or run(self))
    graph = grammar_with().graph(Context())
    assert recognised(moonshine, graph, speak("start a new fight")).transcript == "start a new fight."
    assert not written
    assert "book" in recognised(moonshine, graph, speak("start a new book")).transcript
    assert written


def test_the_transcript_spells_names_as_the_table_does(moonshine):
    graph = grammar_with("Snarfle").graph(Context())
    heard = recognised(moonshine, graph, speak("I want to give Snarfle a big sandwich"))
    assert "Snarfle a big sandwich" in heard.transcript


@pytest.mark.parametrize("size", SIZES.values())
def test_each_size_of_moonshine_has_a_head_and_a_calibration_of_its_own(size):
    (width,) = (width for width in SIZES if SIZES[width] == size)
    steps = with_spectrum(np.zeros((5, width), "f"), silence(1))
    assert Labeller.load(head_file(size)).posteriors(steps).shape == (5, len(PHONES))
    assert all(asdict(Calibration.load(calibration_file(size))).values())


@pytest.mark.parametrize(
    ("one", "other"), [("knight", "nite"), ("Zoë", "zoe"), ("a tax", "attacks"), ("orc", "Ork!")]
)
def test_spellings_of_one_sound_are_alike(one, other):
    assert sound_likeness(one, other) == 1
    assert sound_likeness(one, "goblin") < 0.5
