"""Things that a child says in passing, or in a roundabout way."""

import pytest

from combat.games import game_names
from talebox.notices import Notice
from talebox.vocabulary import hero_kinds
from tests.support.talk import Talk

CALLINGS = ("new game", "tales and tails", "Leo")
STORY_DICE = (20, 15, 12, 1, 3, 5, 7, *[4] * 40)


def fighting(rules, *lines, fight="a fight"):
    talk = Talk(rules, dice=STORY_DICE if rules == "tales-and-tails" else [4] * 40)
    talk.say(f"start {fight}", *["roll for initiative"] * (rules == "tales-and-tails"), *lines)
    return talk


@pytest.mark.parametrize(
    ("asked", "told"),
    [
        ("what does a cleric do?", "The Cleric is good at healing friends."),
        ("what can the wizard do", "The Wizard is good at casting spells."),
        ("tell me about the knight", "The Knight is good at being strong and brave."),
        ("what sort of thing can a minstrel do then", "The Minstrel is good at singing"),
        ("which one is the best", "They are all good at something! The Knight is"),
        ("does the cleric do healing", "The Cleric is good at healing friends."),
    ],
)
def test_a_hero_on_offer_is_described_and_not_chosen(asked, told):
    talk = Talk()
    question = talk.say(*CALLINGS).said
    said = talk.say(asked).said
    assert said.startswith(told)
    assert said.endswith(question)
    assert talk.say("the archer").said.startswith("Leo is the Archer")


@pytest.mark.parametrize("rules", game_names())
def test_every_hero_on_offer_is_good_at_something(rules):
    game = Talk(rules).session.match.game
    assert all(game.catalogue.creatures[kind].good_at for kind in hero_kinds(game))


@pytest.mark.parametrize(
    ("rules", "hero"), [("mighty-quest", "Knight"), ("tales-and-tails", "Bruno"), ("chima", "Felix")]
)
def test_a_hero_with_no_healing_magic_is_offered_the_potion(rules, hero):
    talk = fighting(rules, *["Amber attacks weasel one"] * (rules == "chima"), f"{hero} takes four damage")
    before = talk.state
    assert talk.say("I wanna heal myself").said.endswith("Shall he use his Healing Potion?")
    talk.say("no")
    assert talk.state == before
    talk.say("I wanna heal myself", "yes")
    assert talk[hero].health > before.find(hero).health
    assert "Healing Potion" not in talk[hero].items


def test_the_offer_is_for_the_friend_who_is_hurt_and_is_not_made_for_nobody():
    talk = fighting("mighty-quest")
    assert talk.say("I heal my hurt friend").outcome == "refused"
    assert talk.say("the ranger loses two hearts", "I heal my hurt friend").said.endswith("on the Ranger?")


@pytest.mark.parametrize("hurt", ["Knight", "Ranger"])
def test_whoever_has_the_least_hearts_is_somebody_who_is_hurt(hurt):
    talk = fighting("mighty-quest", f"the {hurt} loses two hearts")
    assert talk.say("I heal whoever's got the least hearts").order.slots["target"] == hurt


@pytest.mark.parametrize(
    ("lines", "is_mended"),
    [
        (["oh no I got two"], False),
        (["no it was a two"], False),
        (["nineteen", "oh no I got two"], False),
        (["nineteen", "no it was a twelve"], True),
        (["three", "oh no I got two"], True),
    ],
)
def test_dismay_at_an_awaited_roll_is_no_correction(lines, is_mended):
    talk = fighting("tales-and-tails", "we roll our own dice", "Bruno attacks the scarecrow", *lines)
    assert talk.reply.outcome in ("done", "asked")
    assert any(sorry in talk.reply.said.lower() for sorry in ("mistake", "sorry")) == is_mended


@pytest.mark.parametrize(
    ("said", "action"),
    [
        ("give Juniper some hope, that was kind", "give_hope"),
        ("Juniper gets a hope token that she can use later", "give_hope"),
        ("give Bruno a heart, that was brave", "heal"),
        ("give Juniper a bonus, that was clever", "give_bonus"),
    ],
)
def test_what_the_rules_give_out_is_not_invented(said, action):
    talk = fighting("tales-and-tails", "Bruno takes four damage")
    items = [hero.items for hero in talk.state.side("heroes")]
    reply = talk.say(said)
    assert (reply.outcome, reply.order.action) == ("done", action)
    assert [hero.items for hero in talk.state.side("heroes")] == items


def test_a_remark_on_somebodys_looks_is_let_pass_in_a_fight():
    talk = fighting("mighty-quest")
    for remark in (
        "That goblin looks like Uncle Pete",
        "the goblin has big eyes",
        "the ranger is wearing odd socks",
    ):
        assert talk.say(remark).outcome == "ignored"
    talk.say("narrator, the knight is wearing a bow tie", "make the goblin look like Uncle Pete")
    assert (talk["Goblin 1"].looks[0], talk["Knight"].looks[0]) == ("Uncle Pete", "a bow tie")
    talk.say("we run away", "the ranger is wearing odd socks")
    assert talk["Ranger"].looks[0] == "odd socks"


def test_waking_a_box_that_is_awake_says_how_to_start():
    talk = Talk()
    assert "the Knight attacks Goblin 1" in talk.say("wake up").said
    assert "attacks" not in talk.say("pause", "wake up").said


def test_hello_is_answered_after_the_box_has_spoken_or_with_its_name():
    talk = fighting("mighty-quest")
    assert Notice("hello") in talk.say("hello").events
    assert "Knight" in talk.reply.said
    assert talk.say("who ate my crisps", "hello").outcome == "ignored"
    assert Notice("hello") in talk.say("hello Talebox").events
    assert talk.say("hello Granny").outcome == "ignored"
    assert talk.say("new game", "chima", "hello", "Mia").said.startswith("Hello, Mia!")


@pytest.mark.parametrize(
    ("rules", "fight", "descriptions"),
    [
        (
            "chima",
            "a fight",
            {"the seaside one": "Crab", "the one with lots of legs": "Crab", "the nippy one": "Crab"},
        ),
        ("chima", "storm mountain", {"the stormy one": "Thunder Lizard", "the greedy one": "Weasel 1"}),
        ("tales-and-tails", "a fight", {"the one that scares the birds": "Scarecrow"}),
        (
            "tales-and-tails",
            "sticky hollow",
            {"the greedy one": "Honey Bear 1", "the one like an umbrella": "Toadstool"},
        ),
        ("tales-and-tails", "windy peak", {"the stormy one": "Cloud Giant"}),
        ("mighty-quest", "a fight", {"one of the bony ones": "Skeleton 1"}),
    ],
)
def test_a_monster_is_picked_out_in_a_childs_words(rules, fight, descriptions):
    for description, name in descriptions.items():
        reply = fighting(rules, fight=fight).say(f"I hit {description}")
        assert reply.order.slots["target"] == name, description


def test_the_middle_one_is_the_middle_choice_that_was_read_out():
    talk = fighting("tales-and-tails", "Bruno attacks", fight="sticky hollow")
    _, middle, _ = talk.question.likely
    assert talk.say("the middle one").order.slots["target"] == middle


@pytest.mark.parametrize(
    "afterthought", ["", " instead", " too", ", please", " from now on okay", ", I think."]
)
@pytest.mark.parametrize(
    "naming",
    [
        "call the knight",
        "rename the knight to",
        "my knight is called",
        "the knight's name is",
        "add a hero called",
        "I want a puppy called",
    ],
)
def test_an_afterthought_is_no_part_of_a_name(naming, afterthought):
    assert Talk("mighty-quest").say(f"{naming} Rosie{afterthought}").order.slots["name"] == "Rosie"


def test_an_afterthought_still_shows_that_the_box_is_meant():
    reply = Talk("mighty-quest").say("can we call the knight sir alfie instead")
    assert reply.order.slots["name"] == "sir alfie"


@pytest.mark.parametrize("remark", ["the knight's name is so silly", "my teacher is called Rosie"])
def test_a_remark_about_a_name_is_no_new_name(remark):
    assert Talk("mighty-quest").say(remark).outcome == "ignored"


@pytest.mark.parametrize(
    "said",
    [
        "I don't want to hit goblin one I want to hit goblin three",
        "don't attack goblin one, attack goblin three",
        "instead of the king I hit goblin three",
        "leave the king alone and get goblin three",
        "not goblin one, goblin three",
        "I was going to hit the king but I'll hit goblin three",
        "I can't reach the king so I hit goblin three",
        "I run past goblin one and hit goblin three",
    ],
)
def test_a_foe_who_is_ruled_out_is_not_the_target(said):
    reply = fighting("mighty-quest").say(said)
    assert (reply.outcome, reply.order.slots["target"]) == ("done", "Goblin 3")


@pytest.mark.parametrize("whom", ["any goblin except", "a goblin but not", "any of them except"])
def test_the_exception_is_spared(whom):
    assert fighting("mighty-quest").say(f"I hit {whom} goblin one").order.slots["target"] != "Goblin 1"


@pytest.mark.parametrize(
    "said",
    [
        "Buzz, no the ranger, shoots the king",
        "I tell the ranger to shoot the king",
        "the knight is busy so the ranger shoots the king",
    ],
)
def test_the_first_hero_named_need_not_be_the_one_who_strikes(said):
    assert fighting("mighty-quest").say(said).order.slots["actor"] == "Ranger"


@pytest.mark.parametrize("amount", ["two, no, three hearts", "two hearts, no three,"])
def test_an_amount_may_be_put_right(amount):
    assert fighting("mighty-quest").say(f"take {amount} off the knight").order.slots["amount"] == 3


@pytest.mark.parametrize("joint", ["and", "or", "and don't hit", "or hit"])
def test_two_foes_may_both_be_ruled_out(joint):
    assert fighting("mighty-quest").say(f"don't hit goblin one {joint} goblin two").outcome == "ignored"


@pytest.mark.parametrize("joint", [" and", " and then", ", then"])
def test_a_second_target_is_not_dropped_in_silence(joint):
    reply = fighting("mighty-quest").say(f"I attack goblin one{joint} goblin two")
    assert "has had a go" in reply.narration.text


@pytest.mark.parametrize(
    ("asked", "told"),
    [("who is the strongest", "Knight"), ("which baddie has the most hearts", "Skeleton King")],
)
def test_the_strongest_is_sought_on_the_side_that_was_asked_about(asked, told):
    assert fighting("mighty-quest").say(asked).order.slots["target"] == told
