from statistics import mean
from typing import get_args

import pytest

from bench.fights import party_of
from combat.games import game_names
from combat.shared.commands.new_fights import monster_pool
from combat.shared.fight_making import Difficulty, facing, made_up
from combat.shared.forecast import LONGEST_FIGHT, play_out
from talebox.tables import starter_table
from tests.support.talk import Talk

every_game = pytest.mark.parametrize("rules", game_names())
SIZES = (*[1] * 8, *[2] * 6, 3, 3, 3, 4, 5, 6)
"""Mostly small parties, which are quick to play out and have the least room for a mistake."""


@every_game
def test_a_third_of_a_thousand_fights_for_parties_of_one_to_six_can_all_be_finished(rules):
    """One trial for each candidate is cheap, and lets through worse fights than the box would."""
    loaded = starter_table(rules)
    game = loaded.game
    for seed in range(334):
        party = party_of(loaded, SIZES[seed % len(SIZES)], first=seed // 3)
        difficulty = get_args(Difficulty)[seed % 3]
        monsters = made_up(game, party, monster_pool(game, party), difficulty, seed, trials=1)
        assert play_out(game, facing(game, party, monsters), seed).turns < LONGEST_FIGHT, (seed, monsters)


@every_game
def test_harder_fights_cost_more(rules):
    talk, kept = Talk(rules), []
    for words in ("make us an easy fight", "make us a fight", "can you make up a hard battle"):
        assert "I tried it out" in talk.say(words).said
        kept.append(
            mean(play_out(talk.session.match.game, talk.state, seed).health_share for seed in range(20))
        )
    assert kept[0] > kept[1] > kept[2] > 0


def test_a_fight_is_scaled_to_the_party_and_its_boss_is_never_doubled():
    loaded = starter_table("mighty-quest")
    *pool, boss = loaded.game.catalogue.encounters["Rattling Hall"].monsters
    alone, crowd = (
        made_up(loaded.game, party_of(loaded, size), pool, "normal", 0, leader=boss, trials=4)
        for size in (1, 6)
    )
    assert sum(one.count for one in alone) < sum(one.count for one in crowd)
    assert [(fight[0].name, fight[0].count) for fight in (alone, crowd)] == [(boss.name, 1)] * 2


def test_the_familys_monster_leads_with_the_health_that_they_gave_it():
    talk = Talk()
    talk.say("make a sock monster with four hearts", "make us a hard fight with the sock monster")
    assert talk["Sock Monster"].max_health == 4
    assert len(talk.state.side("monsters")) > 1


def win(talk):
    while talk.question:
        talk.say("never mind")
    while monsters := talk.state.standing("monsters"):
        assert talk.say(f"{monsters[0].name} runs away").outcome == "done"


def test_a_fight_that_is_won_is_not_given_again():
    talk = Talk(toml='house_rules.treasure = false\nmonsters = [{ name = "Goblin" }]')
    catalogue = talk.session.match.game.catalogue
    everything, given = {one.name for one in catalogue.encounters if not catalogue.is_scary(one)}, []
    for words in ["start the troll bridge", *["start a fight"] * (len(everything) - 1)]:
        win(talk)
        given.append(talk.state.encounter)
        talk.say(words)
    assert sorted(given) == sorted(everything)
    assert (talk.state.phase, talk.state.encounter) == ("ready", None)
    assert talk.say("start the troll bridge").outcome == "done"
