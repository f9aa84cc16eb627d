import pytest

from combat.core.engine import Done
from combat.core.events import Attacked, Checked
from combat.core.refusals import AlreadyWell, LacksItem
from combat.core.state import Order
from combat.games.mighty_quest import events, refusals
from combat.shared.events import GoLost
from talebox.errors import UserError
from tests.combat.mighty_quest.tables import DUMMY, Quest, one


def bonuses_over_turns(quest, turns):
    bonuses = []
    for _ in range(turns):
        quest.attack("Ranger", "Dummy", 1)
        bonuses.append(quest.the(Attacked).bonus)
        quest.do("end_turn")
    return bonuses


@pytest.mark.parametrize(("item", "healed"), [("Apple", 1), ("Sandwich", 2), ("Healing Potion", 3)])
def test_mq_45_mq_46_food_heals_once_in_or_out_of_a_fight(item, healed):
    quest = Quest([one("Knight", item)], ["Orc"])
    quest.leave_with("Knight", 1)
    quest.do("escape")
    quest.use("Knight", item)
    assert quest["Knight"].health == 1 + healed
    quest.use("Knight", item)
    assert quest.refusal == LacksItem("Knight", item, None)


def test_an_item_that_would_be_wasted_is_kept():
    quest = Quest([one("Knight", "Apple", "Antidote", "Elven Gloves")], ["Orc"])
    quest.use("Knight", "Apple")
    assert quest.refusal == AlreadyWell("Knight")
    quest.use("Knight", "Antidote")
    assert quest.refusal == refusals.NoVenom("Knight", "Antidote")
    quest.use("Knight", "Elven Gloves")
    assert quest.refusal == refusals.AlwaysAtWork("Elven Gloves")


def test_mq_16_mq_17_mq_37_items_are_used_and_traded_freely_even_in_the_monsters_turn():
    quest = Quest([one("Knight", "Apple", "Antidote"), one("Ranger", "Apple")], ["Blighted Stirge", "Orc"])
    quest.attack("Blighted Stirge", "Knight", 6)
    quest.use("Knight", "Antidote")
    quest.use("Knight", "Apple")
    assert (quest["Knight"].sheet.venom, quest["Knight"].wounds, quest.turn) == (0, 0, "monsters")
    quest.attack("Orc", "Knight", 6)
    quest.give("Ranger", "Apple", "Knight")
    quest.use("Knight", "Apple")
    assert quest["Knight"].wounds == 0
    assert all(quest.game.can_act(quest.state, hero) for hero in quest.state.side("heroes"))


@pytest.mark.parametrize("stunned", ["Knight", "Ranger"])
def test_mq_41_the_stunned_neither_give_nor_take(stunned):
    quest = Quest([one("Knight", "Apple"), "Ranger"], ["Orc"])
    quest.do("add_tokens", target=stunned, token="stun")
    quest.give("Knight", "Apple", "Ranger")
    assert quest.refusal == refusals.HandsAreStunned(stunned)


def test_mq_h12_a_potion_drunk_before_attacking_counts_that_turn():
    quest = Quest([one("Ranger", "Potion of Power")], [DUMMY])
    quest.use("Ranger", "Potion of Power")
    assert bonuses_over_turns(quest, 4) == [3, 3, 3, 2]


def test_mq_h12_a_potion_drunk_after_attacking_starts_next_turn():
    quest = Quest([one("Ranger", "Potion of Power"), "Buzz"], [DUMMY])
    quest.attack("Ranger", "Dummy")
    quest.use("Ranger", "Potion of Power")
    left = []
    for _ in range(4):
        quest.pass_until("heroes")
        left.append([boost.turns for boost in quest["Ranger"].sheet.boosts])
    assert left == [[3], [2], [1], []]


def test_mq_h13_a_second_potion_only_restarts_the_count():
    quest = Quest([one("Ranger", "Potion of Power", "Potion of Power")], [DUMMY])
    quest.use("Ranger", "Potion of Power")
    bonuses_over_turns(quest, 2)
    quest.use("Ranger", "Potion of Power")
    assert bonuses_over_turns(quest, 4) == [3, 3, 3, 2]


def test_mq_h12_stoneskin_lasts_three_monster_turns_counting_one_under_way():
    quest = Quest([one("Knight", "Stoneskin Potion")], [DUMMY])
    quest.do("initiative", side="monsters")
    quest.use("Knight", "Stoneskin Potion")
    armour = []
    for _ in range(4):
        quest.attack("Dummy", "Knight", 1)
        armour.append(quest.the(Attacked).needed)
        quest.do("skip")
    assert armour == [6, 6, 6, 5]


def test_mq_h25_speed_gives_a_second_attack_with_its_own_target_and_slam():
    quest = Quest([one("Knight", "Potion of Speed"), "Ranger"], ["Orc", "Skeleton"])
    quest.use("Knight", "Potion of Speed")
    quest.attack("Knight", "Orc", 4, 6)
    assert quest.game.prompt(quest.state) == events.InvitedAgain("Knight")
    quest.attack("Knight", "Skeleton", 4, 6)
    assert (quest["Orc"].sheet.stun, quest["Skeleton"].sheet.stun, quest.invited) == (1, 1, "Ranger")


def test_mq_43_a_stun_takes_both_speedy_actions_and_one_of_the_potions_turns():
    quest = Quest([one("Knight", "Potion of Speed"), "Ranger"], [DUMMY])
    quest.use("Knight", "Potion of Speed")
    quest.do("add_tokens", target="Knight", token="stun")
    quest.attack("Ranger", "Dummy")
    assert (quest.the(GoLost).names, quest.turn) == (("Knight",), "monsters")
    assert quest["Knight"].sheet.boosts[0].turns == 2


def test_mq_48_a_thrown_item_asks_for_a_monster_in_any_row():
    quest = Quest([one("Knight", "Pixie Dust")], ["Goblin", one("Orc", row=3)])
    quest.use("Knight", "Pixie Dust")
    assert quest.question.likely
    quest.use("Knight", "Pixie Dust", answers=["Orc"])
    assert quest["Orc"].sheet.stun == 2


@pytest.mark.parametrize(
    ("items", "bonuses"),
    [
        (["Ring of Strength"], [3, 1, 0]),
        (["Ancient Brooch"], [2, 1, 1]),
        (["Ring of Power"], [3, 2, 1]),
        pytest.param(["Elven Gloves", "Skeleton Key"], [2, 2, 0], id="MQ-H17"),
        pytest.param(["Ring of Strength", "Ring of Strength"], [4, 1, 0], id="MQ-50"),
    ],
)
def test_mq_49_magical_items_are_always_at_work(items, bonuses):
    quest = Quest([one("Knight", *items)], [DUMMY])
    for attribute, bonus in zip(["strength", "agility", "smarts"], bonuses, strict=True):
        quest.do("check", attribute=attribute)
        assert quest.the(Checked).bonus == bonus
    quest.attack("Knight", "Dummy")
    assert quest.the(Attacked).bonus == bonuses[0]


def test_mq_51_the_emerald_necklace_blocks_new_venom_and_leaves_the_old():
    quest = Quest(["Knight", one("Ranger", "Emerald Necklace")], [one("Monstera", count=2)])
    quest.attack("Monstera 1", "Knight", 6)
    quest.give("Ranger", "Emerald Necklace", "Knight")
    quest.attack("Monstera 2", "Knight", 6)
    assert quest["Knight"].sheet.venom == 1


def test_mq_52_the_dagger_of_venom_works_with_a_bow():
    quest = Quest([one("Ranger", "Dagger of Venom")], ["Goblin", one("Orc", row=2)])
    quest.attack("Ranger", "Orc", 6)
    assert quest["Orc"].sheet.venom == 1


def test_mq_h11_fang_venom_lasts_through_the_monsters_next_go():
    quest = Quest([one("Knight", "Fang Necklace")], ["Orc"])
    quest.attack("Orc", "Knight", 6)
    quest.do("skip")
    quest.attack("Orc", "Knight", 4)
    assert (quest.the(Attacked).hit, quest["Orc"].sheet.venom) == (False, 0)


def test_mq_54_mq_h14_the_leader_can_forbid_trading_in_a_fight():
    quest = Quest([one("Knight", "Elven Gloves"), "Ranger"], ["Orc"], house_rules={"trade_in_fights": False})
    assert isinstance(quest.give("Knight", "Elven Gloves", "Ranger"), Done)
    quest.do("initiative", side="heroes")
    quest.give("Ranger", "Elven Gloves", "Knight")
    assert quest.refusal == refusals.NoTradingNow()


def test_mq_h14_a_ring_stays_on_a_hero_who_needs_its_heart():
    quest = Quest([one("Knight", "Ring of Health"), "Ranger"], ["Orc"])
    quest.leave_with("Knight", 1)
    quest.give("Knight", "Ring of Health", "Ranger")
    assert quest.refusal == refusals.NeedsThatHeart("Knight", "Ring of Health")


def on_the_brink(**keys):
    quest = Quest([one("Knight", "Healing Potion"), one("Ranger", "Ring of Health"), "Buzz"], ["Orc"], **keys)
    quest.leave_with("Knight", 1)
    return quest


@pytest.mark.parametrize(("answer", "hearts"), [("yes", 3), ("no", 0)])
def test_mq_h15_a_last_blow_can_be_met_with_healing(answer, hearts):
    quest = on_the_brink()
    quest.attack("Orc", "Knight", 6)
    assert quest.question.fallback == "no"
    quest.attack("Orc", "Knight", 6, answers=[answer])
    assert quest["Knight"].health == quest.the(Attacked).health_left == hearts


@pytest.mark.parametrize(
    ("order", "hearts"),
    [
        (Order("use_item", {"actor": "@me", "item": "Healing Potion"}), (3, 7)),
        (Order("heal_friend", {"actor": "Buzz", "target": "Knight"}), (1, 7)),
        (Order("give_item", {"actor": "Ranger", "item": "Ring of Health", "target": "Knight"}), (1, 8)),
        (Order("rescue_with_ring"), (1, 8)),
    ],
)
def test_mq_h15_an_order_picks_its_own_lifeline(order, hearts):
    quest = on_the_brink()
    quest.attack("Orc", "Knight", 6)
    assert quest.question.answer_in(Order("attack")) is None
    quest.attack("Orc", "Knight", 6, answers=[quest.question.answer_in(order)])
    assert (quest["Knight"].health, quest["Knight"].max_health) == hearts


def test_mq_h15_there_is_no_offer_to_the_stunned_or_where_it_is_turned_off():
    stunned, turned_off = on_the_brink(), on_the_brink(house_rules={"last_chance": False})
    stunned.do("add_tokens", target="Knight", token="stun")
    for quest in (stunned, turned_off):
        quest.attack("Orc", "Knight", 6)
        assert not quest["Knight"].in_play


def test_a_familys_own_item_works_by_its_keys():
    spinach = one("Spinach", strength=2, turns=1)
    quest = Quest([one("Ranger", "Spinach", primary="Strength")], [DUMMY], items=[spinach])
    quest.use("Ranger", "Spinach")
    assert bonuses_over_turns(quest, 2) == [2, 0]


def test_a_key_that_would_do_nothing_is_reported():
    with pytest.raises(UserError, match='write kind = "magical"'):
        Quest(["Knight"], ["Orc"], items=[one("Woolly Hat", hearts=1)])
