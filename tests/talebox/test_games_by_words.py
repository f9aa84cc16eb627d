"""What holds across the games: borrowed commands, everyday talk, and a family's own words."""

import pytest
from num2words import num2words

from combat.core.events import Attacked
from combat.games import game_names
from talebox.errors import UserError
from tests.support.talk import Talk

QUEST, TALES, CHIMA = "mighty-quest", "tales-and-tails", "chima"
TABLE = """
monster_turns = "leader"
[[heroes]]
name = "Pip"
{hero}
[[heroes]]
name = "Bo"
[[monsters]]
name = "Wolf"
{monster}
"""
BELONGS_TO = {
    "we sneak up on them": {QUEST},
    "what does the dart do?": {QUEST},
    "we take a snack break": {TALES},
    "we take a story rest": {TALES},
    "spend a hope token": {TALES},
    "how does mettle work?": {TALES},
    "how does charging work?": {CHIMA},
}
EVERYDAY = [
    "give me a hug",
    "give your sister a hug",
    "can I have a snack",
    "we need to charge the tablet",
    "who's in charge here",
    "I hit my head",
    "I talk to her",
    "help me with my shoes",
    "there's a fly in my drink",
    "how does the dishwasher work",
    "we go to sleep",
]

every_game = pytest.mark.parametrize("rules", game_names())


def table(rules, hero="", monster="", dice=()):
    return Talk(rules, TABLE.format(hero=hero, monster=monster), dice=dice)


@every_game
def test_another_games_command_gets_a_reason_and_changes_nothing(rules):
    talk = table(rules)
    talk.say("Pip loses one heart")
    before = talk.state
    for sentence in (sentence for sentence, games in BELONGS_TO.items() if rules not in games):
        reply = talk.say(sentence)
        assert (sentence, reply.outcome) == (sentence, "refused")
        assert "different game" in reply.said or "isn't part of this game" in reply.said
        assert talk.state == before


@pytest.mark.parametrize(
    ("sentence", "action"),
    [
        ("Pip hugs the wolf", "try_something"),
        ("I defend", "try_something"),
        ("Pip charges", "attack"),
        ("Pip swoops on the wolf", "attack"),
        ("I cast a spell", "attack"),
    ],
)
def test_an_everyday_deed_that_the_game_has_no_rule_for_is_a_blow_or_an_idea(sentence, action):
    assert table(QUEST).say(sentence).order.action == action


@every_game
def test_everyday_talk_is_ignored(rules):
    talk = table(rules)
    assert [sentence for sentence in EVERYDAY if talk.say(sentence).outcome != "ignored"] == []


@pytest.mark.parametrize("sentence", ["I stroke the wolf", "I tell it a joke", "I make friends with it"])
def test_a_kindness_is_never_taken_for_an_attack(sentence):
    talk = table(TALES, monster="dp = 2", dice=[20, 10, 1, 15])
    talk.say(sentence)
    assert (talk["Wolf"].sheet.darkness, talk["Wolf"].wounds) == (1, 0)


@pytest.mark.parametrize(
    ("stats", "bonus"), [("", 3), ("might = 5", 5), ("swift = 5", 3), ("might = 5\nattack = 1", 1)]
)
def test_a_creature_attacks_with_the_stat_that_it_is_given(stats, bonus):
    talk = table(TALES, monster=stats, dice=[2, 1, 20, 2])
    assert f"plus {num2words(bonus)}" in talk.say("what is the wolf's attack?").said
    talk.say("the wolf attacks Pip")
    assert [blow.bonus for blow in talk.told(Attacked)] == [bonus]


def test_a_blow_that_takes_the_last_hit_point_has_no_story_of_its_own():
    talk = table(TALES, monster="hp = 1\ndp = 1", dice=[20, 10, 1, 15, 3])
    said = talk.say("Pip attacks the wolf").narration.passages
    hit = next(place for place, passage in enumerate(said) if passage.effect == "hit")
    assert "worn out" in said[hit + 1].text


def test_other_creatures_hold_their_specials_in_a_round_when_the_boss_uses_one():
    toml = """
    house_rules = { boss_special_every = 2 }
    heroes = [{ name = "Pip", hp = 200 }]
    monsters = [{ name = "Hedgehog" }, { name = "Cloud Giant" }]
    """
    talk = Talk(TALES, toml, dice=[20, 10, 1])
    talk.say("I defend", "the hedgehog falls asleep", "I defend", "I defend")
    assert "Thunder Stomp" in talk.reply.said
    assert "Prickle Roll" not in talk.reply.said


def test_the_grown_up_is_asked_for_a_monsters_real_die():
    talk = table(QUEST)
    said = talk.say("real dice", "the wolf attacks Pip").said
    assert all(words in said for words in ("Grown-up", "the attack", "for the Wolf", "six-sided die"))


@pytest.mark.parametrize(
    ("line", "cure"), [("swords = 3", "skills = { swords"), ("armor = 1", "or gear = { armor")]
)
def test_a_chima_skill_beside_the_attributes_is_shown_its_place(line, cure):
    with pytest.raises(UserError, match=cure):
        table(CHIMA, hero=line)
