"""Ideas, abilities, conditions, the shop, growing and companions, in each game and in everyday words."""

import pytest

from combat.core.engine import Done
from combat.core.events import Attacked, Checked, Healed
from combat.core.questions import Describe
from combat.games import game_names
from combat.shared import events, refusals
from combat.shared.abilities import abilities_of
from combat.shared.idea_words import hoped_for, retold
from combat.shared.money import coins_of
from tests.support.rules import Fight
from tests.support.talk import Talk

QUEST, TALES, CHIMA = "mighty-quest", "tales-and-tails", "chima"
every_game = pytest.mark.parametrize("rules", game_names())

START = {QUEST: ("initiative", {"side": "heroes"}), TALES: ("roll_initiative", {}), CHIMA: ("roll_speed", {})}
IN_TABLE_ORDER = {QUEST: [], TALES: [20, 14, 8, 2], CHIMA: [6, 4, 2, 1]}
BEST = {QUEST: [6], TALES: [20], CHIMA: [6, 6]}
TABLE = """
monster_turns = "leader"
heroes = [{ name = "Pip"%s }, { name = "Bo" }]
monsters = [{ name = "Imp", health = 2 }, { name = "Ogrim", health = 60 }]
"""


def begun(rules, pip=""):
    """It is Pip's go."""
    fight = Fight(rules, TABLE % pip)
    action, slots = START[rules]
    fight.do(action, dice=IN_TABLE_ORDER[rules], **slots)
    assert fight.game.whose_go(fight.state) == "Pip"
    return fight


def pass_round(fight):
    """Everybody passes until it is Pip's go again. Gives those who were invited."""
    invited = []
    while (name := fight.game.whose_go(fight.state)) != "Pip" or not invited:
        invited.append(name)
        fight.do("skip", actor=name, dice=IN_TABLE_ORDER[fight.loaded.rules])
    return invited


@pytest.mark.parametrize(
    ("idea", "said_back", "hope"),
    [
        (
            "I give the goblin my sandwich so he goes away",
            "you give the goblin your sandwich so he goes away",
            "leave",
        ),
        ("I'm going to tickle him till he lets me go", "you tickle him till he lets you go", "stun"),
        ("can I drop a rock on it", "you drop a rock on it", "wound"),
        ("sing it a kind song", "you sing it a kind song", "calm"),
        ("climbs the tree", "Pip climbs the tree", None),
        ("Bo cheers because I'm brave", "Bo cheers because you're brave", "inspire"),
    ],
)
def test_an_idea_is_said_back_in_the_second_person(idea, said_back, hope):
    assert (retold(idea, "Pip", frozenset({"pip", "bo"})), hoped_for(idea)) == (said_back, hope)


@every_game
def test_an_idea_needs_no_question_and_sends_only_a_small_monster_away(rules):
    idea = "I give him a sandwich so he goes away"
    fight = begun(rules)
    fight.do("try_something", idea=idea, target="Imp", dice=BEST[rules])
    assert [type(event) for event in fight.outcome.events[:3:2]] == [events.IdeaTried, events.TalkedRound]
    assert (fight.told(events.IdeaTried)[0].idea, fight["Imp"].in_play) == (idea, False)
    fight.do("try_something", idea=idea, target="Ogrim", dice=BEST[rules])
    assert (fight.told(events.Tempted), fight["Ogrim"].in_play) == ([events.Tempted("Ogrim")], True)


@every_game
def test_an_idea_that_fails_costs_the_go_and_one_aimed_at_nobody_gives_a_boost(rules):
    fight = begun(rules)
    fight.do("try_something", idea="I push it over", dice=[1, 1])
    assert (fight.told(Checked)[0].passed, fight["Imp"].wounds) == (False, 0)
    fight.do("try_something", idea="I climb on the table", dice=BEST[rules])
    assert fight["Bo"].boost > 0


@every_game
def test_without_an_idea_the_box_asks_and_keeps_the_words(rules):
    fight = begun(rules)
    assert isinstance(fight.do("try_something").question, Describe)
    fight.do("try_something", answers=["I do a cartwheel!", "story"], dice=BEST[rules])
    assert fight.told(events.IdeaTried)[0].idea == "I do a cartwheel"


@every_game
def test_every_kind_of_hero_has_an_ability_that_works_once_in_a_fight(rules):
    for kind in Fight(rules).game.catalogue.creatures:
        if kind.side == "heroes" and not kind.companion:
            fight = begun(rules, f', like = "{kind.name}"' + ", speed = 9" * (rules == CHIMA))
            fight.do("hurt", target="Bo", amount=5)
            (ability,) = abilities_of(fight.game, fight["Pip"])
            before = fight.state.fighters
            for _ in range(ability.uses):
                fight.do("use_power", actor="Pip", allowed=True, unattended=True)
            assert fight["Pip"].abilities_used == (ability.name,) * ability.uses, kind.name
            assert [one for one in fight.state.fighters if one.name != "Pip"] != list(before[1:])
            assert not fight.do("list_powers", target="Pip").events[0].is_ready
            fight.do("escape")
            assert fight["Pip"].abilities_used == ()


def test_a_spent_ability_is_refused_and_a_blow_keeps_to_the_rows():
    fight = Fight(QUEST)
    outcome = fight.do("use_power", actor="Knight", target="Skeleton King")
    assert outcome.refusal == refusals.PowerCannotReach("Knight", "Mighty Shove", "Goblin 1")
    outcome = fight.do("use_power", actor="Knight", power="Double Shot")
    assert outcome.refusal == refusals.NoSuchPower("Knight", ("Mighty Shove",), "Ranger")
    fight.do("use_power", actor="Knight")
    fight.do("end_turn")
    assert fight.do("use_power", actor="Knight").refusal == refusals.PowerIsSpent("Knight", "Mighty Shove")


@every_game
def test_a_hero_is_reminded_once_after_the_monsters_have_gone_for_them(rules):
    fight = begun(rules)
    reminders = []
    for _ in range(12):
        name = fight.game.whose_go(fight.state)
        if name == "Imp":
            fight.do("attack", actor=name, target="Pip", dice=[1, 1])
        else:
            fight.do("skip", actor=name)
        reminders += [(hint.actor, fight["Pip"].attacker) for hint in fight.told(events.PowerHinted)]
    assert reminders == [("Pip", "Imp")]


def test_the_cleric_heals_and_a_learnt_ability_does_what_its_name_says():
    talk = Talk(TALES, 'heroes = [{ name = "Pip", like = "Cleric" }, { name = "Bo", like = "Archer" }]')
    talk.say("Bo loses nine hit points", "Pip heals Bo", dice=[1])
    assert talk.told(Healed) == [Healed("Bo", 4, 8)]
    assert "Pip does" in talk.say("Bo heals Pip").said
    talk.say("Bo learns a new ability", "Healing Rain", "Bo uses healing rain", dice=[2])
    assert talk["Bo"].wounds == 0


@every_game
@pytest.mark.parametrize("condition", ["sleepy", "stunned"])
def test_a_condition_lasts_as_many_rounds_as_the_grown_up_says(rules, condition):
    fight = begun(rules)
    fight.do("set_condition", target="Imp", condition=condition, rounds=3)
    assert ["Imp" in pass_round(fight) for _ in range(4)] == [False, False, False, True]


@every_game
@pytest.mark.parametrize(
    "word", ["stuck", "sleepy", "charmed", "frozen", "stunned", "blinded", "poisoned", "inspired", "hidden"]
)
def test_every_condition_can_be_given_and_ended_by_voice(rules, word):
    talk = Talk(rules, TABLE % "")
    game = talk.session.match.game
    assert talk.say(f"Pip is {word}").outcome == "done"
    assert game.conditions(talk.state, talk["Pip"])
    assert talk.say(f"Pip isn't {word} any more").outcome == "done"
    assert game.conditions(talk.state, talk["Pip"]) == ()


@pytest.mark.parametrize(
    ("rules", "condition", "change"),
    [(QUEST, "blinded", -1), (TALES, "poisoned", -2), (CHIMA, "inspired", 2)],
)
def test_a_condition_that_the_book_lacks_changes_the_roll(rules, condition, change):
    plain, changed = begun(rules), begun(rules)
    changed.do("set_condition", target="Pip", condition=condition)
    for fight in (plain, changed):
        fight.do("attack", actor="Pip", target="Ogrim")
    assert changed.told(Attacked)[0].bonus - plain.told(Attacked)[0].bonus == change
    assert changed["Pip"].lasting == ()


@every_game
def test_full_health_goes_up_and_down(rules):
    talk = Talk(rules, TABLE % "")
    talk.say("raise the imp's full health by three")
    assert (talk["Imp"].health, talk["Imp"].max_health) == (5, 5)
    talk.say("set Ogrim's maximum health to four")
    assert (talk["Ogrim"].health, talk["Ogrim"].max_health) == (4, 4)
    assert talk.say("lower the imp's full health by five").outcome == "refused"


@every_game
def test_a_win_brings_money_a_trophy_and_growth(rules):
    talk = Talk(rules, TABLE % (", spark = 240" if rules == TALES else ""))
    game, before = talk.session.match.game, talk["Pip"]
    assert talk.say("Pip buys a healing potion").outcome == "refused"
    talk.say("the imp runs away", "Ogrim runs away")
    if not talk.question:
        talk.say("let's grow")
    talk.say("Pip gets stronger")
    assert game.exported_stats(talk["Pip"]).keys() >= {"drops" if rules == TALES else "coins"}
    assert not game.can_grow(talk["Pip"])
    assert talk["Pip"].sheet != before.sheet
    assert "Ogrim Badge" in talk.say("what trophies do we have?").said
    funds, potions = coins_of(game, talk.state), talk["Pip"].items.count("Healing Potion")
    assert "Healing Potion costs" in talk.say("let's go to the shop").said
    talk.say("Pip buys a healing potion")
    assert funds - coins_of(game, talk.state) == game.catalogue.items["Healing Potion"].price
    assert talk["Pip"].items.count("Healing Potion") == potions + 1
    assert talk.say("Pip gets stronger").outcome == "refused"


@every_game
def test_a_beaten_creature_joins_and_the_box_plays_it(rules):
    fight = Fight(
        rules,
        'heroes = [{ name = "Pip", health = 99 }]\nmonsters = [{ name = "Imp", count = 2, health = 50 }]',
    )
    fight.do("leave", target="Imp 2")
    fight.do("join_party", target="Imp")
    assert [(one.name, one.side) for one in fight.state.fighters] == [
        ("Pip", "heroes"),
        ("Imp 2", "heroes"),
        ("Imp 1", "monsters"),
    ]
    attacks = []
    for _ in range(2):
        fight.do("attack", actor="Pip", target="Imp", unattended=True)
        attacks += [(attack.actor, attack.target) for attack in fight.told(Attacked)]
    assert {("Pip", "Imp 1"), ("Imp 2", "Imp 1")} <= set(attacks)


@every_game
def test_two_players_never_wait_for_the_third_starter_hero(rules):
    fight = Fight(rules, 'monsters = [{ name = "Ogrim", health = 99 }]')
    first, second, third = (hero.name for hero in fight.state.side("heroes"))
    fight.do("assign_player", target=first, player="Mia")
    fight.do("assign_player", target=second, player="Leo")
    assert (fight.told(events.NobodyPlays), fight[third].by_box) == ([events.NobodyPlays((third,))], False)
    attackers = []
    for name in [first, second] * 5:
        if isinstance(fight.do("attack", actor=name, target="Ogrim", unattended=True), Done):
            attackers += [attack.actor for attack in fight.told(Attacked)]
    assert min(map(attackers.count, (first, second, third))) >= 3
    fight.do("assign_player", target=third, player="Sam")
    assert not fight[third].by_box


def test_a_companion_is_not_mistaken_for_monsters_of_its_kind():
    fight = Fight(QUEST, 'monsters = [{ name = "Orc" }]')
    fight.do("join_party", target="Orc")
    fight.do("appear", creature="Orc", count=2)
    assert fight.do("heal", target="Orc").refusal.target == "Orc"
    assert fight.do("attack", actor="Ranger", target="Orc", dice=[6]).order.slots["target"] == "Orc 2"
    fight.do("leave", target="Orc", all=1)
    assert (fight["Orc"].in_play, fight.state.result) == (True, "won")
