"""The conversation, by typed sentences."""

import pytest

from talebox.reply import command_of
from tests.support.duel import DUEL
from tests.support.talk import Talk

REAL_DICE = 'dice = "table"\n' + DUEL
MAGIC = 'magic_word = "abracadabra"\n' + DUEL


def duel(*dice, table=DUEL):
    return Talk(toml=table, dice=dice)


def target_of(reply):
    return reply.order.slots["target"]


def test_an_attack_gives_the_die_the_result_and_whose_go():
    reply = duel(4, 1).say("tell us the sums", "the knight attacks the orc")
    assert command_of(reply.order) == {"action": "attack", "actor": "Knight", "target": "Orc"}
    assert reply.said.lower().index("four") < reply.said.index("six") < reply.said.index("Orc")
    assert "Ranger" in reply.narration.passages[-1].text


def test_the_goblin_is_the_hurt_one_and_the_box_says_which():
    talk = duel(1, table=DUEL.replace("count = 2", "count = 3\nhearts = 2"))
    reply = talk.say("goblin two loses a heart", "the knight attacks the goblin")
    assert target_of(reply) == "Goblin 2"
    assert "Goblin 2" in reply.said


def test_the_goblin_passes_over_one_that_has_fled():
    assert (
        target_of(duel(6, 6).say("the knight attacks goblin one", "the ranger attacks the goblin"))
        == "Goblin 2"
    )


@pytest.mark.parametrize(
    "sentence", ["I hit him!", "attack it again", "attack again", "I attack the hurt one"]
)
def test_i_is_the_invited_hero_and_him_is_the_last_target(sentence):
    reply = duel(4, 1, 1).say("the knight attacks the orc", sentence)
    assert command_of(reply.order) == {"action": "attack", "actor": "Ranger", "target": "Orc"}


def test_him_with_a_real_choice_is_a_question():
    talk = duel(1)
    assert talk.say("I hit him").outcome == "asked"
    assert target_of(talk.say("the orc")) == "Orc"


def test_a_missing_target_is_asked_for_and_a_bare_name_answers():
    talk = duel(1)
    assert talk.say("the knight attacks").outcome == "asked"
    assert talk.say("how is the orc").outcome == "done"
    assert target_of(talk.say("the orc")) == "Orc"


def test_an_unanswered_question_lapses_so_that_chatter_cannot_answer_it():
    talk = duel()
    talk.say("the knight attacks")
    talk.session.lapse()
    assert talk.say("the orc").outcome == "ignored"


def test_somebody_who_is_not_there_is_never_swapped_for_somebody_who_is():
    talk = duel()
    before = talk.state
    assert talk.say("the knight attacks the dragon").outcome == "refused"
    assert "dragon" in talk.reply.said
    assert talk.state == before


def test_a_name_at_the_table_wins_over_a_kind():
    zoe = '[[heroes]]\nname = "Zoë"\nlike = "Ranger"\n'
    orc = '[[monsters]]\nname = "Orc"\n'
    assert Talk(toml=zoe + orc).say("the ranger attacks the orc").order.slots["actor"] == "Zoë"
    both = Talk(toml=zoe + '[[heroes]]\nname = "Ranger"\n' + orc)
    assert both.say("the ranger attacks the orc").order.slots["actor"] == "Ranger"
    twins = Talk(toml=zoe + zoe.replace("Zoë", "Max") + orc)
    assert twins.say("the ranger attacks the orc").outcome == "asked"
    assert twins.say("Max").order.slots["actor"] == "Max"


def test_attacking_a_friend_is_a_joke_that_costs_nothing():
    talk = duel()
    before = talk.state
    assert talk.say("the knight attacks the ranger").outcome == "refused"
    assert talk.state == before


@pytest.mark.parametrize("answer", ["four", "I rolled a four", "4", "one, two, three, four!"])
def test_real_dice_are_asked_for_and_said_back(answer):
    talk = duel(table=REAL_DICE)
    assert talk.say("the ranger attacks the orc").outcome == "asked"
    assert "four" in talk.say(answer).said.lower()
    assert talk["Orc"].health == 1


def test_a_face_that_the_die_lacks_is_queried():
    talk = duel(table=REAL_DICE)
    assert talk.say("the ranger attacks the orc with a nine").outcome == "asked"
    assert "one to six" in talk.reply.said
    assert talk.say("two").outcome == "done"


def test_the_box_rolls_for_a_lost_die():
    talk = duel(5, table=REAL_DICE)
    assert "five" in talk.say("sums on", "the ranger attacks the orc", "roll a die").said.lower()
    assert talk["Orc"].health == 1


def test_half_a_command_is_not_dropped_for_another():
    talk = duel(table=REAL_DICE)
    talk.say("the knight attacks the orc with a four")
    assert talk["Orc"].health == 1
    assert talk.say("the ranger attacks the orc").outcome == "refused"
    assert "hits" not in talk.say("two").said
    assert talk["Orc"].health == 1


def test_undo_puts_the_dice_back_and_cannot_buy_a_better_roll():
    for talk in (duel(2, 5), duel()):
        talk.say("the ranger attacks the orc")
        first = talk.reply.events
        assert talk.say("undo", "the ranger attacks the orc").events == first


@pytest.mark.parametrize(
    ("correction", "actor", "target"),
    [("no, the knight!", "Knight", "Orc"), ("I said the goblin", "Ranger", "Goblin 1")],
)
def test_a_correction_is_one_step_and_keeps_the_die(correction, actor, target):
    talk = duel(5, 1, 1)
    before = talk.state
    reply = talk.say("the ranger attacks the orc", "why", correction)
    assert command_of(reply.order) == {"action": "attack", "actor": actor, "target": target}
    assert reply.events[0].faces == (5,)
    assert talk["Orc"].health == (1 if target == "Orc" else 2)
    talk.say("undo")
    assert talk.state == before


def test_a_correction_keeps_a_real_die_too():
    talk = duel(table=REAL_DICE)
    assert talk.say("the ranger attacks the orc", "five", "no, the goblin").events[0].faces == (5,)


def test_a_refused_correction_leaves_the_move_until_it_is_allowed():
    talk = duel(5, 1)
    assert talk.say("the knight attacks the orc", "no, the skeleton king").outcome == "refused"
    assert talk["Orc"].health == 1
    talk.say("allow it")
    assert (talk["Orc"].health, talk["Skeleton King"].health) == (2, 3)


def test_a_correction_means_nothing_later_on():
    talk = duel(5)
    talk.say("the ranger attacks the orc")
    talk.session.lapse()
    assert talk.say("no, the knight").outcome == "ignored"


def test_the_grown_up_is_always_right():
    talk = duel(6, 1)
    talk.say("the knight loses three hearts", "heal the knight by two", "the orc has one heart left")
    assert (talk["Knight"].health, talk["Orc"].health) == (6, 1)
    talk.say("the orc runs away")
    assert not talk["Orc"].in_play
    assert talk.say("the knight attacks the skeleton king").outcome == "refused"
    talk.say("allow it")
    assert talk["Skeleton King"].health == 3
    assert talk.say("allow it").outcome == "refused"


@pytest.mark.parametrize(
    "ruling", ["the orc runs away", "undo", "three goblins appear", "the orc has one heart left"]
)
def test_a_magic_word_guards_rulings_and_undo(ruling):
    talk = duel(1, table=MAGIC)
    talk.say("the ranger attacks the orc")
    before = talk.state
    assert talk.say(ruling).outcome == "refused"
    assert talk.state == before
    assert "abracadabra" not in talk.reply.said.lower()
    assert talk.say(f"abracadabra, {ruling}").outcome == "done"
    assert talk.state != before


def test_newcomers_are_numbered_on_and_can_be_attacked_at_once():
    talk = duel(1)
    talk.say("three goblins appear", "another orc appears")
    assert [one.name for one in talk.state.side("monsters")][-4:] == [
        "Goblin 3",
        "Goblin 4",
        "Goblin 5",
        "Orc 2",
    ]
    assert target_of(talk.say("the knight attacks the fifth goblin")) == "Goblin 5"
    assert target_of(talk.say("the ranger attacks orc one")) == "Orc"


@pytest.mark.parametrize(
    "sentence", ["99 goblins appear", "roll 101d6", "roll 0d0", "the knight attacks " * 60]
)
def test_limits_are_refused(sentence):
    talk = duel()
    before = talk.state
    assert talk.say(sentence).outcome == "refused"
    assert talk.state == before


def test_dice_on_request():
    assert "eight" in duel(3, 4).say("roll two d six plus one").said
    assert "seventeen" in duel(17).say("roll a d twenty").said


def test_a_loaded_face_that_the_die_lacks_is_owned_up_to():
    assert "no seventeen" in duel(17).say("the ranger attacks the orc").said


def test_say_that_again_and_why():
    talk = duel(1)
    said = talk.say("the ranger attacks the orc").said
    assert talk.say("stop", "say that again").said == said
    assert all(number in talk.say("why?").said for number in ("one", "two", "three", "four"))


def test_a_paused_game_hears_only_its_alarm_clock():
    talk = duel(1)
    assert talk.say("pause the game", "the ranger attacks the orc").outcome == "ignored"
    assert talk.session.nudge() is None
    assert talk.say("wake up", "the ranger attacks the orc").outcome == "done"


def test_quitting_and_abandoning_ask_first():
    talk = duel(4)
    assert talk.say("goodbye").outcome == "asked"
    assert not talk.say("no").farewell
    assert talk.say("the ranger attacks the orc", "start a new fight").outcome == "asked"
    talk.say("no")
    assert talk["Orc"].health == 1
    talk.say("start a new fight", "yes")
    assert (talk["Orc"].health, talk.state.phase) == (2, "ready")
    assert talk.say("goodbye", "yes").farewell


def test_a_stunt_waits_through_words_that_sound_like_a_command():
    talk = duel(6)
    assert talk.say("the knight tries something", "I hit the orc with a big cheese").outcome == "asked"
    assert talk.question.expects == "effect"


def test_the_wake_word_always_gets_an_answer():
    talk = duel()
    assert talk.say("purple monkey dishwasher").outcome == "ignored"
    assert talk.say("narrator, purple monkey dishwasher").said


def test_another_games_command_gets_a_reason_and_changes_nothing():
    talk = duel()
    before = talk.state
    assert talk.say("we take a snack break").outcome == "refused"
    assert "different game" in talk.reply.said
    assert talk.state == before


def test_the_nudge_names_a_hero_and_something_that_would_work():
    talk = duel(1)
    said = talk.session.nudge().said
    assert "Knight" in said
    assert talk.say("yes").order.action == "attack"


def test_what_can_i_say_gives_phrases_that_work():
    for phrase in duel().say("what can I say").said.split('"')[1::2]:
        assert duel().say(phrase).outcome != "ignored", phrase


def test_a_player_is_named_but_a_remark_names_nobody():
    talk = duel(1)
    for remark in (
        "that is the knight",
        "he is the ranger",
        "Daddy is the orc",
        "my very best friend is the knight",
    ):
        assert talk.say(remark).outcome == "ignored", remark
    talk.say("Mia is the ranger")
    assert talk.say("Mia attacks the orc").order.slots["actor"] == "Ranger"


def test_learn_my_name_keeps_what_was_heard():
    talk = Talk(toml='[[heroes]]\nname = "Siobhan"\n[[monsters]]\nname = "Orc"\n')
    talk.say("learn my name", "Shivawn.", "shiv on", "Yes")
    assert talk["Siobhan"].sounds_like == ("shivawn", "shiv on")
    assert talk.say("shiv on attacks the orc").outcome == "done"


def test_a_hero_leaves_the_party_but_never_the_last():
    talk = duel()
    assert "Knight" in talk.say("remove the knight from the party").said
    assert talk["Knight"] is None
    assert talk.say("remove the ranger from the party").outcome == "refused"
    assert talk.say("I hit the orc").order.slots["actor"] == "Ranger"


@pytest.mark.parametrize(
    "sentences",
    [
        ("abracadabra, the orc runs away", "no, the skeleton king"),
        ("the ranger attacks the orc with a six",),
        ("the ranger attacks the orc", "start a new fight", "yes"),
    ],
)
def test_the_magic_word_cannot_be_got_round(sentences):
    talk = duel(1, table=MAGIC)
    talk.say(*sentences[:-1])
    before = talk.state
    assert talk.say(sentences[-1]).outcome == "refused"
    assert talk.state == before


def test_allow_it_is_only_for_the_refusal_just_made():
    talk = duel(6, 6, 6)
    assert talk.say("the knight attacks the skeleton king", "louder", "allow it").outcome == "refused"
    talk.say("the knight attacks the skeleton king")
    talk.session.lapse()
    assert talk.say("allow it").outcome == "refused"


def test_a_refused_command_leaves_a_roll_waiting_and_a_move_correctable():
    talk = duel(table=REAL_DICE)
    assert talk.say("the ranger attacks the orc", "the ranger drinks the healing potion").outcome == "refused"
    assert talk.say("four").outcome == "done"
    assert target_of(talk.say("the knight attacks the ranger", "no, goblin two")) == "Goblin 2"


def test_a_child_who_swaps_heroes_takes_her_name_along():
    talk = duel()
    talk.say("Mia is the knight", "Mia is the ranger")
    assert [hero.player for hero in talk.state.side("heroes")] == [None, "Mia"]
    assert talk.say("add a hero called Mia").outcome == "refused"


def test_the_tables_own_monsters_can_appear():
    talk = duel(table=DUEL + '[[monsters]]\nname = "Sock Monster"\nhearts = 5')
    talk.say("two more sock monsters appear")
    assert talk["Sock Monster 3"].health == 5


def test_me_is_the_invited_hero_even_when_somebody_else_acts():
    assert target_of(Talk().say("the knight loses a heart", "Buzz heal me")) == "Knight"


def test_text_that_cannot_be_encoded_is_still_played():
    assert duel(1).say("the ranger attacks the orc \ud800").outcome == "done"


def test_rulings_for_a_whole_group():
    talk = duel()
    talk.say("the knight loses three hearts", "the ranger loses a heart", "heal everyone by two")
    talk.say("all the goblins run away")
    assert [(one.name, one.health) for one in talk.state.fighters if one.in_play] == [
        ("Knight", 6),
        ("Ranger", 7),
        ("Orc", 2),
        ("Skeleton King", 4),
    ]


@pytest.mark.parametrize("sentence", ["I hit him", "I attack the orc"])
def test_with_no_fight_nobody_is_asked_who_attacks(sentence):
    talk = duel()
    talk.say("the monsters are called away")
    assert talk.say(sentence).outcome == "refused"
    assert "start a fight" in talk.reply.said
