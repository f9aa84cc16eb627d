from contextlib import closing
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from combat.games import game_names
from combat.shared.fight_making import facing
from combat.shared.forecast import play_out
from intents.meaning import Intent
from talebox.conversation import workshop
from talebox.inventions import kit
from talebox.inventions.invention import SIZES, Invention
from talebox.store.inventions import INVENTIONS
from talebox.tables import starter_table
from talebox.tools.export import table_file
from tests.support.sittings import new_game, sit
from tests.support.talk import Talk

every_game = pytest.mark.parametrize("rules", game_names())
INTERVIEW = (
    "let's make a monster",
    "um, the sock monster",
    "really big",
    "tickling",
    "the hoover",
    "it goes blurp",
)
ONE_BREATH = "a giant sock monster with five hearts appears"


def made(talk):
    return {one.name: one for one in talk.session.match.history.household[INVENTIONS].values()}


def first_hero(rules):
    return starter_table(rules).table.heroes[0].name


def fight_on(talk, opening=None):
    """Gives everything that was said."""
    assert opening is None or talk.say(opening).outcome in ("done", "asked")
    said = [talk.reply.said]
    while talk.state.phase in ("ready", "fighting") or talk.question:
        actor, foe = talk.session.suggestion()
        answer = talk.question and next(iter(talk.question.offered), "never mind")
        said.append(talk.say(answer or f"{actor} attacks the {foe}").said)
        assert len(said) < 80, said[-3:]
    return " ".join(said)


@every_game
def test_what_is_made_one_night_is_fought_and_used_the_next_and_the_heroes_shop_and_grow(rules):
    hero = first_hero(rules)
    told = sit(None, *INTERVIEW, rules=rules).reply.said
    assert all(words in told for words in ("Sock Monster", "big", "hoover", "blurp"))
    sit(None, f"{hero} finds a rainbow wand that heals", rules=rules)
    with closing(Talk(rules, saved=True)) as talk:
        talk.say(f"{hero} loses four hearts", "let's fight the sock monster")
        assert [monster.name for monster in talk.state.side("monsters")] == ["Sock Monster"]
        story = fight_on(talk, "I use my special power").lower()
        assert (talk.state.phase, "hoover" in story, "blurp" in story) == ("between", True, True)
        talk.say(f"{hero} loses a heart")
        wounds = talk[hero].wounds
        assert talk.say(f"{hero} uses the rainbow wand").outcome == "done"
        assert talk[hero].wounds < wounds
        items = len(talk[hero].items)
        talk.say("let's go to the shop", f"{hero} buys a healing potion")
        assert len(talk[hero].items) == items + 1
        if rules == "tales-and-tails":
            talk.say("everyone gets two hundred and fifty spark points", f"{hero} wants to grow")
        for _ in range(3):
            if talk.question or talk.say(f"{hero} wants to grow").outcome == "asked":
                break
            talk.say("let's have a rest", "make us an easy fight")
            fight_on(talk)
        sheet = talk[hero].max_health, talk[hero].sheet
        assert talk.say(talk.question.offered[0]).outcome == "done"
        assert (talk[hero].max_health, talk[hero].sheet) != sheet


def test_an_interview_outlasts_a_restart_and_changes_nothing_until_it_ends():
    sit(None, *INTERVIEW[:3])
    with closing(Talk(None, saved=True)) as talk:
        assert ("good at" in talk.greeting.said, made(talk)) == (True, {})
        talk.say("I don't know", "nothing", "moo")
        assert (bool(made(talk)["Sock Monster"].talent), made(talk)["Sock Monster"].fear) == (True, "")


@every_game
@pytest.mark.parametrize("words", [ONE_BREATH, "I have a pet owl called Hoot", "{} finds a spoon that heals"])
def test_one_undo_takes_an_invention_back(rules, words):
    talk = Talk(rules)
    before = talk.state
    assert talk.say(words.format(first_hero(rules))).outcome == "done"
    (name,) = made(talk)
    assert any(name in (one.name, *one.items) for one in talk.state.fighters)
    talk.say("undo")
    catalogue = talk.session.match.game.catalogue
    assert (talk.state, made(talk), catalogue.creatures.find(name), catalogue.items.find(name)) == (
        before,
        {},
        None,
        None,
    )


@every_game
def test_absurd_requests_get_a_friendly_limit(rules):
    talk = Talk(rules)
    assert "The most I can manage" in talk.say("a sock monster with a million hearts appears").said
    assert talk["Sock Monster"].max_health == kit.kit_of(rules).most_health
    assert "at least one" in talk.say("a jelly with no hearts appears").said
    assert "room for six" in talk.say("ninety tiny gloops appear").said
    assert sum(one.group == "Gloop" for one in talk.state.fighters) == 6


def test_what_may_be_only_story_makes_nothing_without_a_yes():
    talk = Talk()
    talk.say("the knight finds a secret door", "the sun appears", "the knight attacks the goblin")
    assert (talk.reply.order.action, made(talk)) == ("attack", {})
    assert talk.say("two dragons appear", "yes").outcome == "done"
    assert talk["Dragon 2"].in_play


def test_the_number_of_inventions_is_limited(monkeypatch):
    monkeypatch.setattr(workshop, "MOST_INVENTIONS", 1)
    assert Talk().say(ONE_BREATH, "let's make a monster").outcome == "refused"


def test_an_invention_is_the_households():
    sit(None, ONE_BREATH, *new_game("Sam is the knight"))
    assert sit(None, "a sock monster appears")["Sock Monster"].max_health == 5
    assert sit(None, "a sock monster appears", rules="chima")["Sock Monster"].max_health == 34


@pytest.mark.parametrize("name", ["goblin", "the knight", "healing potion", "sock monster"])
def test_a_name_that_is_taken_is_asked_for_again(name):
    talk = Talk()
    assert "is taken" in talk.say(ONE_BREATH, "let's make a monster", name).said
    assert made(talk)["Sock Monster"].size == "big"


def test_a_games_own_creature_keeps_its_name():
    sit(None, "a tiny hedgehog with one heart appears")
    assert sit(None, rules="tales-and-tails")["Hedgehog 1"].max_health == 6
    talk = sit(None, "a goblin with ten hearts appears")
    assert (talk["Goblin 1"].max_health, talk["Mighty Goblin"].max_health) == (1, 10)


@pytest.mark.parametrize(
    ("sentences", "part", "value"),
    [
        (["make the sock monster smaller"], "size", "medium"),
        (["give the sock monster eight hearts"], "amounts", {"mighty-quest": 8}),
        (["change the sock monster", "he's got nine hearts"], "amounts", {"mighty-quest": 9}),
        (["the sock monster is scared of cats"], "fear", "cats"),
        (["make the sock monster say moo"], "noise", "moo"),
        (["rename the sock monster to Mister Sock"], "name", "Mister Sock"),
    ],
)
def test_it_is_changed_by_voice_and_the_change_undone(sentences, part, value):
    talk = Talk()
    talk.say(*INTERVIEW)
    before = made(talk)
    talk.say(*sentences)
    assert [getattr(one, part) for one in made(talk).values()] == [value]
    talk.say("undo")
    assert made(talk) == before


def test_one_at_the_table_changes_too_and_keeps_its_wounds():
    talk = Talk()
    talk.say(ONE_BREATH, "the sock monster loses a heart", "make the sock monster have nine hearts")
    talk.say("rename the sock monster to Mister Sock")
    assert (talk["Mister Sock"].health, talk["Mister Sock"].max_health) == (8, 9)


@every_game
def test_a_forgotten_item_leaves_every_party_and_undo_brings_it_back(rules):
    hero = first_hero(rules)
    sit(None, f"{hero} finds a glitter cape that protects", rules=rules)
    sit(None, f"{hero} finds the glitter cape", rules=rules, new=True)
    assert "Glitter Cape" not in sit(None, "forget the glitter cape", rules=rules)[hero].items
    assert "Glitter Cape" in sit(None, "undo", rules=rules)[hero].items
    talk = sit(None, "forget the glitter cape", "play our other game", "what items do we have", rules=rules)
    assert "Glitter Cape" not in (*talk[hero].items, talk.reply.said)


@every_game
def test_an_export_plays_the_same_on_a_box_that_never_heard_of_them(rules):
    talk, hero = Talk(rules), first_hero(rules)
    talk.say(*INTERVIEW, f"{hero} finds a glitter cape that protects", "I have a pet owl called Hoot")
    talk.say(f"{hero}'s weapon is a frying pan", f"{hero} wears a red hat")
    again = Talk(None, table_file(talk.session.match.history))
    for one in (talk, again):
        one.say("start a fight with the sock monster")
    assert again.state.fighters == talk.state.fighters
    assert (again[hero].weapon, again[hero].looks[0], again["Hoot"].companion) == (
        "frying pan",
        "a red hat",
        True,
    )


@every_game
def test_every_talent_and_effect_gives_stats_that_are_said_and_fair(rules):
    loaded, words = starter_table(rules), kit.kit_of(rules)
    party = loaded.first_state(0)
    for kind, size, talent in product(("monster", "pet"), SIZES, (*words.talents, "knitting")):
        one = Invention(name="Gloop", kind=kind, size=size, talent=talent, fear="fire")
        assert kit.stats_said(one, loaded)
        game = kit.game_with([one], loaded)
        if kind == "monster":
            assert play_out(game, facing(game, party, [game.catalogue.arrivals["Gloop"]]), seed=1).won
    for effect in (*words.effects, "hums"):
        item = Invention(name="Gloop", kind="item", talent=effect)
        assert kit.effect_of(item) == (effect if effect in words.effects else "keepsake")
        assert kit.catalogue_with([item], loaded).items["Gloop"].about == kit.stats_said(item, loaded)


WORDS = st.sampled_from(
    "a|giant|with|five|hearts|called|that|is scared of|says|and|,|@|?|{x}|<b>|Goblin|0|\x1b|🐉|no".split("|")  # noqa: SIM905
)
SAID = st.lists(WORDS, max_size=7).map(" ".join) | st.text(max_size=80)


@settings(max_examples=30)
@given(
    st.sampled_from(["invent_monster", "invent_pet", "invent_item"]),
    SAID,
    st.booleans(),
    st.lists(SAID, max_size=5),
)
def test_any_words_get_a_reply_and_leave_a_table_that_exports(action, thing, at_once, answers):
    talk = Talk()
    slots = {"thing": thing} | ({"appears": 1, "target": "Knight"} if at_once else {})
    assert talk.session.tap(Intent(action, slots)).said
    for answer in answers:
        if talk.question:
            assert talk.session.tap(Intent("answer", {"value": answer})).said
    assert Talk(None, table_file(talk.session.match.history)).greeting.said
