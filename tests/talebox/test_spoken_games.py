"""Each game from "start a fight" to its rewards, with every word going through the real recogniser."""

import pytest

from combat.games import game_names
from talebox.listening.pipeline import AudioPipeline
from tests.support.speech import speak_all
from tests.support.talk import Talk
from voice.asr.engines import load_recogniser
from voice.io.files import to_blocks

MOST_SENTENCES = 30
FIGHTS = {
    "mighty-quest": (
        'heroes = [{ name = "Knight" }, { name = "Ranger" }]',
        '{ name = "Goblin" }, { name = "Orc", row = 2, treasure = "Apple" }',
        "{} attacks the {}",
        {"TreasureFound"},
    ),
    "tales-and-tails": (
        'heroes = [{ name = "Bruno" }, { name = "Hazel" }]',
        '{ name = "Hedgehog" }',
        "{} hugs the {}",
        {"SparkEarned", "LootRolled", "HopeGained"},
    ),
    "chima": (
        'heroes = [{ name = "Rogo", like = "Rhino" }, { name = "Amber", like = "Eagle" }]',
        '{ name = "Weasel" }',
        "{} attacks the {}",
        {"TreasureFound"},
    ),
}


@pytest.mark.parametrize("rules", game_names())
def test_a_whole_fight_from_audio_to_rewards(rules):
    heroes, monsters, move, rewards = FIGHTS[rules]
    talk = Talk(rules, f'{heroes}\n[[encounters]]\nname = "Picnic"\nmonsters = [{monsters}]', seed=3)
    session, pipeline, told = talk.session, AudioPipeline(load_recogniser("moonshine")), set()

    def speak(sentence):
        pipeline.reset()
        for block in to_blocks(speak_all([sentence])):
            for heard in pipeline.feed(block, *session.listening_for):
                told.update(type(event).__name__ for event in session.hear(heard.decision).events)

    speak("start a fight")
    assert talk.state.phase == "ready"
    for _ in range(MOST_SENTENCES):
        if session.question:
            speak(f"{session.question.offered[0]} please")
        elif talk.state.phase == "between":
            break
        else:
            speak(move.format(*session.suggestion()))
    assert talk.state.phase == "between"
    assert rewards <= told
