"""The picture tells what the words tell, in their order, with their numbers."""

import random
import re
from itertools import pairwise

import pytest
from num2words import num2words

from combat.core.play import Given, Play
from combat.core.state import Order
from combat.games import game_names
from intents.meaning import ANSWER, Intent
from talebox.narration.narrator import Narration, Passage
from talebox.reply import Reply
from talebox.screen.picture.beats import Beat, beats_of
from talebox.screen.picture.board import board_of
from talebox.screen.picture.heard import MASK, heard_in
from talebox.screen.picture.timeline import SILENT_BEAT, Timeline
from talebox.views.sentences import sentences_of
from tests.support.screen import DUEL
from tests.support.talk import Talk

GOES = 60


def told(session, intent):
    """The board before a tap, and each sentence of the reply with its beat."""
    before = board_of(session, "before")
    reply = session.tap(intent)
    beats = beats_of(reply, Beat(board=before), board_of(session, "after"), session.match.game.die_sides)
    return before, list(zip(sentences_of(reply.narration), beats, strict=True))


def sensible_move(session):
    match, question = session.match, session.question
    if question:
        return Intent(ANSWER, {"value": question.fallback or question.offered[0]})
    if match.state.phase in ("between", "escaped"):
        return Intent("start_fight", {"new": 1})
    order = match.game.sensible_order(Play(match.state, Order("attack"), Given(unattended=True)))
    return Intent(order.action, order.slots)


def health(board):
    return {card.name: card.health for card in board.fighters}


def says(words, number):
    return re.search(rf"\b({number}|{num2words(number).replace('-', '[- ]')})\b", words.lower())


@pytest.mark.parametrize("rules", game_names())
def test_dice_and_badges_have_the_numbers_that_are_said(rules):
    session, dice, badges = Talk(rules, seed=random.Random(rules).getrandbits(16)).session, 0, 0
    session.tap(Intent("set_level", {"level": "brave"}))
    for _ in range(GOES):
        before, story = told(session, sensible_move(session))
        after = board_of(session, "after")
        assert story[-1][1].board == after
        felled = {
            event.target
            for sentence, _ in story
            for event in sentence.passage.about
            if getattr(event, "health_left", None) == 0
        }
        for (_, earlier), (sentence, beat) in pairwise([(None, Beat(board=before)), *story]):
            passage = sentence.passage
            if passage.kind == "dice" and beat.die:
                dice += 1
                faces, bonus = beat.die.faces, beat.die.bonus
                ways = (faces, (sum(faces),), (sum(faces) + bonus,))
                assert any(all(says(passage.text, one) for one in way) for way in ways), passage.text
            for name, change in beat.badges.items() - earlier.badges.items():
                lost = health(earlier.board)[name] - health(beat.board)[name]
                assert lost == -change or change > 0 or name in felled, passage.text
                if amount := re.search(
                    r"([\w-]+) (hit points|damage|health|hearts)\b(?! left| to go)", passage.text
                ):
                    badges += 1
                    assert not change or says(passage.text, abs(change)), amount
    assert dice > GOES / 5
    assert badges or rules == "mighty-quest"
    session.close()


def test_a_die_comes_before_its_blow_and_the_monsters_blow_after_both():
    talk = Talk(toml='level = "brave"\n' + DUEL, dice=[5, 1, 6])
    _, story = told(talk.session, Intent("attack", {"actor": "Knight", "target": "Goblin"}))
    pictures = [(beat.die.result, *health(beat.board).values(), beat.board.whose_go) for _, beat in story]
    assert list(dict.fromkeys(pictures)) == [
        (None, 7, 2, None),
        ("hit", 7, 1, None),
        ("hit", 6, 1, None),
        ("hit", 6, 1, "Knight"),
    ]
    assert story[-1][1].badges == {"Goblin": -1, "Knight": -1}


def test_with_no_voice_each_picture_has_its_time_and_a_new_reply_cuts_in():
    board, now = board_of(Talk().session, ""), [0.0]
    beats = [Beat(board=board, badges={"Knight": change}) for change in (1, 1, 2, 3)]
    timeline = Timeline(Beat(board=board), None, lambda: now[0])
    timeline.add(("",) * 4, beats)
    now[0] = SILENT_BEAT
    assert timeline.now().beat == beats[2]
    timeline.add(("",), beats[:1])
    now[0] = 9 * SILENT_BEAT
    assert timeline.now().beat == beats[0]


def test_a_caption_is_cut_where_the_voice_pauses():
    narration = Narration((Passage("Dr. Fizz swings. A hit!"),))
    assert [one.words for one in sentences_of(narration)] == ["Dr. Fizz swings.", "A hit!"]


@pytest.mark.parametrize("said", ["Fizz Pop, undo", "fizzpop undo", "fizz pot undo", "fi zz pop undo"])
def test_the_magic_word_is_masked_however_it_came_out(said):
    assert heard_in(Reply("done", heard=said), "Fizz Pop").words == f"{MASK} undo"
