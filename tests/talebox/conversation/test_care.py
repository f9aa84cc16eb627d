"""Looking after the children, in all three games."""

from contextlib import closing

import pytest

from combat.core.events import Attacked, FightEnded
from combat.core.questions import RollWanted
from combat.games import game_names
from tests.support.talk import Talk

every_game = pytest.mark.parametrize("rules", game_names())
ONES = [1] * 300


def evening(rules, **launch):
    """Mia plays whoever is invited to go first, and every die shows one."""
    talk = Talk(rules, **{"dice": ONES, **launch})
    if rules != "mighty-quest":
        talk.say("who goes first" if talk.state.phase == "fighting" else "roll for initiative")
        settle(talk)
    hero = talk.session.suggestion()[0]
    if talk[hero].player is None:
        assert talk.say(f"Mia is {hero}").outcome == "done"
    return talk, hero


def settle(talk):
    events = list(talk.reply.events)
    for _ in range(9):
        if talk.question:
            events += talk.say(talk.question.fallback or talk.question.offered[0]).events
    return events


def take_a_go(talk):
    talk.say("I don't know", "yes")
    return settle(talk)


def attacks(events, hero):
    return [one for one in events if isinstance(one, Attacked) and one.actor == hero]


def miss(talk, hero):
    talk.say(f"Mia attacks {talk.session.suggestion()[1]}")
    assert [one.hit for one in attacks(talk.reply.events, hero)] == [False]


@every_game
def test_a_child_who_is_away_is_skipped_and_safe_and_keeps_everything(rules):
    talk, hero = evening(rules)
    before = talk[hero]
    assert talk.say("Mia's gone to the toilet", dice=[]).outcome == "done"
    for _ in range(5):
        assert talk.session.suggestion()[0] != hero
        events = take_a_go(talk) if talk.state.in_fight else []
        assert not [one for one in events if isinstance(one, Attacked) and hero in (one.actor, one.target)]
    assert "Mia" in talk.say("Mia is back").said
    assert (talk[hero].away, talk[hero].health >= before.health) == (False, True)
    assert set(before.items) <= set(talk[hero].items)


def test_a_child_can_leave_with_the_die_in_her_hand():
    talk, _ = evening("mighty-quest")
    talk.say("we'll use real dice", "Mia attacks the goblin", "Mia isn't here tonight")
    assert (talk.question, talk.session.suggestion()[0]) == (None, "Ranger")
    talk.say("the ranger attacks the goblin")
    assert talk.say("I'm back").order.slots["target"] == "Knight"
    assert talk.question.by == "Ranger"


@every_game
def test_a_scared_child_is_comforted_and_the_monster_goes_even_in_mid_roll(rules):
    talk, _ = evening(rules)
    talk.say("make it brave", "we'll use real dice", f"Mia attacks {talk.session.suggestion()[1]}")
    monsters = len(talk.state.standing("monsters"))
    assert talk.say("I'm scared").events[0].event_name == "reassured"
    assert len(talk.state.standing("monsters")) < monsters
    assert talk.session.match.preferences.level == "gentle"


def test_never_use_holds_at_once_across_nights_and_in_a_new_party():
    with closing(Talk(saved=True)) as talk:
        talk.say("never use skeletons")
        assert "skeleton" not in str([(one.name, one.kind) for one in talk.state.fighters]).lower()
    with closing(Talk(saved=True, new=True)) as talk:
        told = [talk.greeting.said, talk.say("what fights are there").said]
        for encounter in talk.session.match.game.catalogue.rotation:
            told.append(talk.say(f"start {encounter}").said)
            told += [one.name for one in talk.state.fighters]
        assert "skeleton" not in " ".join(told).lower()
        talk.say("you can use skeletons again", "a skeleton appears")
        assert talk["Skeleton"]


def test_never_use_of_something_unknown_is_checked_first():
    talk = Talk()
    assert talk.say("never use my toothbrush").outcome == "asked"
    talk.say("no")
    assert talk.state.stand_ins == ()


def test_a_monster_renamed_in_mid_fight_stays_renamed():
    with closing(Talk(saved=True, dice=ONES)) as talk:
        talk.say("the knight attacks the goblin", "rename the skeleton to Mr Wobbles")
        assert talk.say("the ranger attacks Mr Wobbles").outcome == "done"
    with closing(Talk(saved=True, new=True)) as talk:
        assert talk["Mr Wobbles 2"]
        assert talk["Skeleton 2"] is None


@every_game
def test_a_miss_can_be_rolled_again(rules):
    talk, hero = evening(rules)
    miss(talk, hero)
    best = talk.session.match.game.die_sides
    reply = talk.say(
        "let Mia roll again", dice=[best, best, *ONES] if not talk.question else [1, best, *ONES]
    )
    assert [one.hit for one in attacks(reply.events, hero)] == [True]


def test_a_real_die_is_asked_for_again():
    talk, _ = evening("mighty-quest")
    talk.say("we'll use real dice", "Mia attacks the goblin with a one")
    assert talk.say("give her another go").outcome == "asked"
    assert attacks(talk.say("six").events, "Knight")[0].hit


@every_game
def test_a_miss_can_be_made_a_hit(rules):
    talk, hero = evening(rules)
    miss(talk, hero)
    assert [one.hit for one in attacks(talk.say("make it a hit").events, hero)] == [True]
    assert not talk[hero].sure


def test_a_bonus_mends_a_near_miss_or_else_waits_for_the_next_roll():
    talk, hero = evening("mighty-quest")
    miss(talk, hero)
    assert attacks(talk.say("give Mia plus two").events, hero)[0].hit
    talk.say("give the ranger plus three")
    assert talk["Ranger"].boost == 3
    assert talk.say("give the ranger plus fifty").outcome == "refused"


@every_game
def test_monsters_leave_a_spared_child_alone(rules):
    talk, hero = evening(rules)
    assert talk.say("don't attack Mia").outcome == "done"
    events = [event for _ in range(9) for event in take_a_go(talk)]
    aimed_at = {
        one.target for one in events if isinstance(one, Attacked) and talk[one.actor].side == "monsters"
    }
    assert aimed_at
    assert hero not in aimed_at


@every_game
def test_a_fight_is_made_easier_or_harder_in_the_middle(rules):
    talk, _ = evening(rules)

    def left():
        return sum(one.health for one in talk.state.standing("monsters"))

    before = left()
    talk.say("make it harder")
    assert left() > before
    talk.say("undo", "make it easier")
    assert left() < before


def test_quiet_help_names_nobody_and_follows_the_child_into_another_game():
    with closing(Talk(saved=True)) as talk:
        talk.say("Mia is the ranger")
        assert "Mia" not in talk.say("quietly help Mia").narration.story
    with closing(Talk(None, saved=True)) as talk:
        talk.say("let's play chima")
        assert [hero.player for hero in talk.state.side("heroes") if hero.quiet_help] == ["Mia"]


@pytest.mark.parametrize("rules", ["mighty-quest", "chima"])
def test_a_child_whose_hero_is_down_is_asked_to_cheer_in_every_round(rules):
    """In Tales & Tails a hero always bounces back."""
    talk, hero = evening(rules)
    take_a_go(talk)
    talk.say(f"{hero} has zero hearts")
    settle(talk)
    assert "Mia" in talk.reply.said
    friend = talk.session.suggestion()[0]
    assert talk.say(f"come on {friend}").order.action == "cheer"
    assert talk[friend].boost == 1
    told = []
    for _ in range(4):
        talk.say(f"{talk.session.suggestion()[0]} skips")
        told.append(talk.reply.said)
    assert talk[hero].in_play or any("Shout" in said for said in told)


@every_game
@pytest.mark.parametrize("shy", ["I don't know", "you choose"])
def test_a_shy_child_need_only_say_yes(rules, shy):
    talk, hero = evening(rules)
    assert talk.say(shy).outcome == "asked"
    assert talk.say("yes").order.slots["actor"] == hero


@every_game
@pytest.mark.parametrize("warning", ["last round", "five minutes until bedtime"])
def test_bedtime_brings_any_fight_to_a_calm_ending(rules, warning):
    talk, _ = evening(rules)
    assert talk.say(warning).outcome == "done"
    events = [event for _ in range(8) if talk.state.in_fight for event in take_a_go(talk)]
    assert FightEnded("won") in events
    assert "goodbye" in talk.reply.said
    assert talk.state.last_goes is None


@every_game
@pytest.mark.parametrize("dice", ["box", "table"])
def test_in_the_last_round_everybody_goes_and_no_monster_does(rules, dice):
    heroes = '[[heroes]]\nname = "Zoe"\n[[heroes]]\nname = "Max"\n'
    talk = Talk(rules, f'rules = "{rules}"\ndice = "{dice}"\n{heroes}[[monsters]]\nname = "Blob"\ncount = 3')
    events = list(talk.say("last round").events)
    while talk.state.in_fight:
        question = talk.question
        roll = " ".join("2" * question.count) if isinstance(question, RollWanted) else None
        events += talk.say(roll or (question.fallback if question else "I attack the blob")).events
    assert sorted(one.actor for one in events if isinstance(one, Attacked)) == ["Max", "Zoe"]


def test_the_last_round_does_not_take_back_blows_that_were_told():
    toml = 'rules = "tales-and-tails"\ndice = "table"\n[[heroes]]\nname = "Zoe"\n[[monsters]]\nname = "Blob"'
    talk = Talk("tales-and-tails", toml, dice=[20, 19, 3])
    talk.say("Zoe attacks the blob", "1")
    wounds = talk["Zoe"].wounds
    talk.say("last round", "2")
    assert talk["Zoe"].wounds == wounds > 0


def test_a_hero_with_no_player_is_cheered_by_name_alone():
    said = Talk().say("the knight loses seven hearts").said
    assert 'Ranger".' in said
    assert 'the Ranger".' not in said


def test_real_dice_are_described_rolled_for_the_family_or_done_without():
    talk, _ = evening("tales-and-tails")
    question = talk.say("we'll use real dice", f"Mia attacks {talk.session.suggestion()[1]}")
    assert "twenty" in question.said
    assert "triangles" in talk.say("which die?").said
    assert talk.say("you roll it").rolled
    settle(talk)
    take = f"I attack {talk.session.suggestion()[1]}"
    assert talk.say(take, "we don't have a d twenty").rolled
    settle(talk)
    assert talk.say(take).rolled


def test_the_box_does_not_wait_for_a_hero_whom_nobody_plays():
    talk = Talk(dice=ONES)
    talk.say("Mia is the knight", "Leo is the ranger", "Mia attacks the goblin", "Leo attacks the goblin")
    assert attacks(talk.session.nudge().events, "Buzz")
    assert talk.session.suggestion()[0] != "Buzz"


@every_game
def test_an_evening_with_a_child_who_leaves_needs_help_is_scared_and_goes_to_bed(rules):
    talk, hero = evening(rules)
    miss(talk, hero)
    assert attacks(talk.say("let's say that hit").events, hero)[0].hit
    settle(talk)
    assert talk.say("Mia needs a wee").order.action == "away"
    settle(talk)
    take_a_go(talk)
    assert talk.say("Mia's here now").order.action == "back"
    monsters = len(talk.state.standing("monsters"))
    talk.say("it's too scary")
    assert len(talk.state.standing("monsters")) < monsters
    settle(talk)
    talk.say("one more round and then bed")
    for _ in range(8):
        if talk.state.in_fight:
            take_a_go(talk)
    assert (talk.state.result, talk[hero].is_standing) == ("won", True)
    assert "goodbye" in talk.reply.said
    assert talk.say("goodbye", "yes").farewell


def test_the_last_hero_who_is_here_cannot_leave_the_party():
    talk = Talk("tales-and-tails")
    talk.say("leave Bruno out", "leave Hazel out")
    assert talk.say("remove Juniper from the party").outcome == "refused"
    assert talk.say("Bruno is back", "remove Juniper from the party").outcome == "done"
