"""The frame: a fourth game needs only its own rules, and what is built once holds in every game."""

import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import grimp
import pytest

import combat.games
from combat.core.engine import Done
from combat.core.events import Attacked, Checked, Forecast
from combat.core.game import KNACKS
from combat.core.play import Given, Play
from combat.core.refusals import IsAway
from combat.core.state import Order
from combat.games import game_names
from combat.shared.money import add_coins, coins_of
from tests.support.rules import Fight
from tests.support.talk import Talk

MORE_GAMES = Path(__file__).with_name("games")
every_game = pytest.mark.parametrize("rules", game_names())


@pytest.fixture
def pillow_fight(monkeypatch):
    """As if its folder had been dropped into combat/games."""
    monkeypatch.setattr(combat.games, "__path__", [*combat.games.__path__, str(MORE_GAMES)])
    game_names.cache_clear()
    with closing(Talk("pillow-fight")) as talk:
        yield talk
    game_names.cache_clear()
    sys.modules.pop("combat.games.pillow_fight")


def test_a_fourth_game_is_small_and_plays_a_whole_evening(pillow_fight):
    files = [file for file in (MORE_GAMES / "pillow_fight").iterdir() if file.is_file()]
    assert sum(len(file.read_text(encoding="utf-8").splitlines()) for file in files) < 200
    talk = pillow_fight
    talk.say("is this fight fair?")
    assert talk.told(Forecast)[0].won_in_ten == 10
    talk.say("teddy two is sleepy for two rounds", "Pip attacks teddy one", dice=[2, 1, 4])
    talk.say("Dot attacks it")
    assert [one.health for one in talk.state.fighters] == [5, 4, 1, 2]
    talk.say("rename Pip to Pop", "Pop uses his special power on teddy one", "teddy two joins our team")
    assert (talk.state.phase, talk.state.trophies) == ("between", ("Teddy Badge",))
    talk.say("Dot gets tougher")
    assert talk["Dot"].max_health == 6
    talk.say("undo")
    assert talk["Dot"].max_health == 5


def test_every_game_has_the_same_files():
    folders = [Path(combat.games.__file__).with_name(name.replace("-", "_")) for name in game_names()]
    assert len({frozenset(file.name for file in folder.glob("*.*")) for folder in folders}) == 1


def test_no_import_goes_in_a_circle_or_upwards():
    """Imports that are only for type checking count too."""
    graph = grimp.build_graph("combat", cache_dir=None)
    assert [
        module
        for module in graph.modules
        if any(
            graph.chain_exists(imported, module)
            for imported in graph.find_modules_directly_imported_by(module)
        )
    ] == []
    for lower, upper in [("core", "shared"), ("core", "games"), ("shared", "games")]:
        assert not graph.chain_exists(f"combat.{lower}", f"combat.{upper}", as_packages=True)


def marked(fight, name, **marks):
    fighters = tuple(replace(one, **marks) if one.name == name else one for one in fight.state.fighters)
    fight.state = replace(fight.state, fighters=fighters)


def played(fight, goes):
    """The events of some sensible goes."""
    events = []
    while fight.state.in_fight and (goes := goes - 1) >= 0:
        order = fight.game.sensible_order(Play(fight.state, Order("carry_on"), Given(unattended=True)))
        outcome = fight.do(order.action, unattended=True, **order.slots)
        assert isinstance(outcome, Done), outcome
        events += outcome.events
    return events


@every_game
@pytest.mark.parametrize("mark", ["away", "spared"])
def test_a_hero_who_is_away_or_spared_is_never_attacked(rules, mark):
    fight = Fight(rules)
    name = fight.state.fighters[0].name
    marked(fight, name, **{mark: True})
    events = played(fight, 8)
    attacks = [event for event in events if isinstance(event, Attacked)]
    assert any(fight[attack.actor].side == "monsters" for attack in attacks)
    assert name not in {attack.target for attack in attacks}
    assert (name in {getattr(event, "actor", None) for event in events}) == (mark == "spared")


@every_game
def test_a_fight_waits_while_everybody_is_away(rules):
    fight = Fight(rules)
    played(fight, 1)
    for hero in fight.state.side("heroes"):
        marked(fight, hero.name, away=True)
    assert fight.do("carry_on").events == ()
    assert fight.do(
        "attack", actor=hero.name, target=fight.state.standing("monsters")[0].name
    ).refusal == IsAway(hero.name)


@every_game
def test_renaming_in_mid_fight_changes_nothing_but_the_name(rules):
    plain, renamed = Fight(rules), Fight(rules)
    for fight in (plain, renamed):
        played(fight, 2)
    for place, fighter in enumerate(renamed.state.fighters):
        renamed.do("rename", target=fighter.name, name=f"Pat{place}")
    assert [type(event) for event in played(renamed, 6)] == [type(event) for event in played(plain, 6)]
    assert [one.health for one in renamed.state.fighters] == [one.health for one in plain.state.fighters]


@every_game
@pytest.mark.parametrize("knack", [*KNACKS, None])
def test_a_story_check_costs_nothing_and_takes_a_boost_once(rules, knack):
    fight = Fight(rules)
    name = fight.state.fighters[0].name
    marked(fight, name, boost=3)
    play = Play(fight.state, Order("carry_on"), Given())
    for _ in range(2):
        fight.game.story_check(play, name, knack, "hard")
    first, second = (event for event in play.events if isinstance(event, Checked))
    assert (first.bonus - second.bonus, play.phase) == (3, "ready")


@every_game
def test_a_story_can_spend_a_go_pay_and_end_the_fight(rules):
    fight = Fight(rules)
    game, play = fight.game, Play(fight.state, Order("carry_on"), Given(unattended=True))
    game.spend_go(play, game.whose_go(play.state))
    assert play.phase == "fighting"
    add_coins(game, play, 7)
    add_coins(game, play, -5)
    assert coins_of(game, play) == 2
    game.end_fight(play, "won")
    assert (play.phase, play.standing("monsters"), play.won) == ("between", [], (play.encounter,))
