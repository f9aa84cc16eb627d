"""Tales & Tails through the whole app, by typed sentences."""

import re

import pytest

from combat.core.command import commands_in
from combat.core.events import Attacked, Checked
from combat.games.tales_and_tails import events
from talebox.narration.script import built_in_lines
from tests.support.talk import Talk

RULES = "tales-and-tails"
TABLE = """
monster_turns = "leader"
[[heroes]]
name = "Bruno"
like = "Knight"
hope = 1
specks = 1
spark = 225
items = ["Magic Berry"]
[[heroes]]
name = "Hazel"
like = "Wizard"
[[monsters]]
name = "Scarecrow"
"""
START = "roll for initiative"
IN_TABLE_ORDER = (20, 10, 1)
SENTENCES = {
    "attack": [START, "I run up and hit the scarecrow"],
    "cantrip": [START, "Bruno casts a fire cantrip at the scarecrow"],
    "spell": [START, "I cast a sleep spell on it"],
    "work_magic": [START, "Bruno does a magic trick"],
    "special": [START, "skip Bruno", "skip Hazel", "the scarecrow uses his special on Hazel"],
    "break_darkness": [START, "cheer it up"],
    "charm": [START, "Bruno charms the scarecrow"],
    "help_friend": [START, "I help Hazel"],
    "break_free": [START, "Bruno gets stuck", "Bruno breaks free"],
    "defend": [START, "I defend"],
    "skip": [START, "skip my turn"],
    "move": [START, "Bruno moves fifteen feet"],
    "quick_action": [START, "Bruno opens the door"],
    "roll_initiative": [START],
    "use_item": [START, "I eat the berry"],
    "give_item": [START, "Bruno gives the berry to Hazel"],
    "try_something": [START, "Bruno tries something", "I juggle three pies", "a hug"],
    "hero_move": [START, "I use my hero move", "I ride in on a whale", "yes", "a nap"],
    "team_combo": ["Bruno and Hazel do a team combo", "she throws me like a ball", "allow it"],
    "check": ["Hazel makes a heroic clever check"],
    "defensive_roll": ["Hazel rolls to brace"],
    "set_condition": ["make Hazel inspired"],
    "end_condition": ["Hazel gets stuck", "Hazel is not stuck any more"],
    "set_darkness": ["the scarecrow has three darkness points"],
    "set_terrain": ["the floor is covered in honey"],
    "set_turn_order": ["let's alternate turns"],
    "snack_break": ["snack break"],
    "rest": ["we sleep for the night"],
    "story_rest": ["we take a story rest"],
    "make_fight": ["make us a fight"],
    "start_fight": ["start the boss fight"],
    "return_to_fight": ["we run away", "return to the fight"],
    "give_hope": ["give Hazel a hope token"],
    "spend_hope": ["Bruno spends a hope token to remove a shadow speck"],
    "find_money": ["we find one gem and two shards"],
    "give_spark": ["everyone gets ten spark points"],
    "pick_stat": ["everyone gets fifty spark points", "give Hazel a hope token", "Bruno picks warm"],
    "learn_ability": ["Hazel learns a new ability", "Moon Jump"],
    "read_sheet": ["how many hope tokens does Bruno have?"],
    "turn_order": [START, "what is the turn order?"],
}


def talk(table=TABLE):
    return Talk(RULES, table, dice=(*IN_TABLE_ORDER, 15))


@pytest.mark.parametrize("action", [*commands_in("combat.games.tales_and_tails"), "try_something"])
def test_every_command_can_be_said(action):
    reply = talk().say(*SENTENCES[action])
    assert (reply.outcome, reply.order.action) == ("done", action), reply.said
    assert reply.said


def test_a_fight_from_the_first_hug_to_the_new_level():
    table = talk()
    table.say("tell us the sums", "tell us more", "hug it")
    assert table["Scarecrow"].sheet.darkness == 1
    reply = table.say("Hazel gives the scarecrow a big hug", dice=[15, 18])
    assert reply.outcome == "asked"
    for words in ("is free", "Hope", "Bruno and Hazel", "seven Drops", "fifty Spark"):
        assert words in reply.said
    assert "Swift is now plus one" in table.say("I want to be more swift").said
    assert (table.state.phase, table["Bruno"].max_health) == ("between", 16)


def test_a_tie_is_put_to_the_table_and_playing_on_settles_it():
    table = talk()
    assert "cutest" in table.say("Bruno defends", dice=[10, 9, 1]).said
    table.say("Hazel is the cutest")
    assert table.state.record.order[0] == "Hazel"
    table = talk()
    table.say("Bruno defends", dice=[10, 9, 1])
    assert table.say("Hazel defends").outcome == "done"
    assert table.state.record.acted == ("Bruno", "Hazel")


def test_a_hope_token_rerolls_in_the_players_own_words():
    table = talk()
    table.say("Bruno rolls to hold fast", dice=[2, 19])
    table.say("I use my hope token to roll again")
    assert table.told(Checked)[-1].passed
    assert table["Bruno"].sheet.progress.hope == 0


def test_real_dice_are_called_out_one_roll_at_a_time():
    table = talk('dice = "table"' + TABLE)
    table.say("Bruno attacks the scarecrow with a fourteen", "eighteen", "I rolled a nine", "two", "four")
    (attack,) = table.told(Attacked)
    assert (attack.total, attack.damage) == (17, 6)
    assert "less one for Mettle" in table.say("why?").said


@pytest.mark.parametrize(
    ("stat", "verb", "defence"),
    [
        ("might", "shove", "brace"),
        ("swift", "sneak", "dodge"),
        ("brave", "stand firm", "endure"),
        ("clever", "solve", "see through"),
        ("keen", "navigate", "sense"),
        ("warm", "inspire", "hold fast"),
    ],
)
def test_tt_46_a_verb_picks_the_stat(stat, verb, defence):
    table = talk()
    table.say(f"Hazel tries to {verb}")
    assert table.told(events.StatRolled)[0].stat == stat
    table.say(f"Hazel rolls to {defence}")
    assert table.told(events.DefenceRolled)[0].stat == stat


@pytest.mark.parametrize(
    "advice",
    [
        pytest.param("Act the rests out", id="TT-30"),
        pytest.param("let the world notice", id="TT-36"),
        pytest.param("what is around them", id="TT-40"),
        pytest.param("saving one for the big moment", id="TT-43"),
        pytest.param("Be generous with Hope", id="TT-47"),
    ],
)
def test_the_games_advice_comes_up_as_tips(advice):
    table = talk()
    assert any(advice in table.say("give me a tip").said for _ in range(10))


def test_tt_1_no_line_speaks_of_beating_a_creature():
    beating = re.compile(
        r"\b(beaten|beats?|defeat\w*|destroy\w*|flees?|knocked out|monsters?|hearts)\b(?![}:])"
    )
    lines = [
        line
        for file in built_in_lines(RULES)
        for parts in file.events.values()
        for part in type(parts).model_fields
        for entry in getattr(parts, part)
        for line in entry.every
    ]
    assert len(lines) > 300
    assert [line for line in lines if beating.search(line)] == []


def test_tt_23_why_tells_of_the_weakness_when_a_failed_spell_does_half():
    table = talk()
    table.say(START)
    table.say("Bruno casts an air spell on the scarecrow", dice=[2, 3, 3])
    assert "weakness" in table.say("why?").said
