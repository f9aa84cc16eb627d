import pytest

from combat.core.refusals import NotDuringFight
from combat.games.tales_and_tails import events, refusals
from combat.shared.forecast import play_out
from tests.support.rules import Fight
from tests.support.tales import begun, creature, hero, progress, refusal, table

FOUR = [hero(name) for name in ("Ann", "Ben", "Cy", "Di")]


def won(heroes=None, loot=1, answers=(), **keys):
    fight = begun(heroes, [creature(hp=1, **keys)])
    fight.do("attack", target="Blob", dice=[19, 6, loot], answers=answers)
    return fight


def test_tt_27_tt_28_tt_e13_tt_h12_two_snack_breaks_heal_up_to_full_and_clear_a_speck_each():
    fight = table([hero(specks=2), hero("Ben")], [])
    fight.do("hurt", target="Ann", amount=3)
    fight.do("hurt", target="Ben", amount=9)
    fight.do("snack_break", dice=[5, 2])
    assert (fight["Ann"].health, fight["Ben"].health, progress(fight).specks) == (12, 5, 1)
    fight.do("snack_break")
    assert refusal(fight.do("snack_break")) == refusals.NoSnacksLeft()


@pytest.mark.parametrize("rest", ["snack_break", "rest"])
def test_nobody_rests_in_mid_fight(rest):
    assert refusal(begun().do(rest)) == NotDuringFight()


def test_tt_29_a_story_rest_restores_everything():
    fight = table([hero(specks=2)], [])
    fight.do("snack_break")
    fight.do("work_magic", casting="spell")
    fight.do("hurt", target="Ann", amount=9)
    fight.do("rest")
    left = (fight["Ann"].wounds, progress(fight).specks, progress(fight).spells_cast)
    assert (*left, fight.state.record.snack_breaks) == (0, 0, 0, 0)


def test_tt_31_tt_e16_money_is_shared_equally():
    fight = table(FOUR, [])
    fight.do("find_money", gems=1, shards=2)
    assert fight.told(events.MoneyShared) == [events.MoneyShared(gems=0, shards=3, drops=0, purse=0)]


def test_tt_h14_odd_drops_stay_in_the_purse_and_every_hero_gets_all_the_spark():
    fight = won(FOUR, drops=7)
    assert (progress(fight).drops, fight.state.record.purse, progress(fight, "Di").spark) == (1, 3, 50)
    fight.do("find_money", drops=1)
    assert (progress(fight).drops, fight.state.record.purse) == (2, 0)


@pytest.mark.parametrize(("die", "extras"), [(15, 1), (14, 0)])
def test_tt_32_tt_e14_tt_h13_one_plain_d20_finds_an_extra_on_fifteen(die, extras):
    fight = won(FOUR, loot=die)
    assert len(fight.outcome.box_faces) == 3
    assert sum(len(one.items) for one in fight.state.side("heroes")) == extras


@pytest.mark.parametrize(("tier", "spark"), [("easy", 25), ("normal", 50), ("boss", 100)])
def test_tt_33_spark_follows_how_hard_the_fight_was(tier, spark):
    assert progress(won(tier=tier)).spark == spark
    scene = {"name": "Ours", "difficulty": tier, "monsters": [creature()]}
    fight = table(monsters=[], encounters=[scene])
    fight.do("start_fight")
    fight.do("leave", target="Blob")
    assert progress(fight).spark == spark


def test_tt_34_tt_35_tt_e15_a_level_every_250_brings_a_stat_and_two_hit_points():
    fight = won([hero(spark=225), hero("Ben", spark=200)], tier="easy", answers=["swift"])
    ann, ben = fight["Ann"], fight["Ben"]
    assert (progress(fight).level, ann.health, ann.max_health, ann.sheet.dodge) == (2, 14, 14, 11)
    assert (progress(fight, "Ben").level, ben.max_health) == (1, 12)
    fight.do("learn_ability", actor="Ann", answers=["Moon Jump"])
    assert progress(fight).abilities == ("Moon Jump",)


def test_a_stat_that_nobody_picks_is_kept_for_later():
    fight = won([hero(spark=225)], answers=["later"])
    fight.do("pick_stat", stat="warm")
    assert fight["Ann"].sheet.stats.warm == 1
    assert refusal(fight.do("pick_stat", stat="warm")) == refusals.NoStatToPick("Ann", 225)


def test_the_party_carries_everything_into_the_next_fight():
    fight = won([hero(items=["Muffin"], specks=1)])
    fight.do("hurt", target="Ann", amount=3)
    before = fight["Ann"]
    fight.do("start_fight", encounter="Bramble Path")
    assert fight["Ann"] == before


def test_the_starter_party_nearly_always_frees_the_starter_creatures():
    fight = Fight("tales-and-tails")
    assert sum(play_out(fight.game, fight.state, seed).won for seed in range(50)) >= 48
