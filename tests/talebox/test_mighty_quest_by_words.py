"""Mighty Quest through the whole app, by typed sentences."""

import re
from pathlib import Path

import pytest

from combat.core.command import commands_in
from combat.core.events import Checked
from talebox.narration.script import built_in_lines
from talebox.tables import table_from_text
from tests.combat.mighty_quest.tables import one, table_text
from tests.support.talk import Talk

MONSTERS_TURN_WORDS = 44
"""Fifteen seconds of speech."""

EVERYBODY = table_text(
    [one("Knight", "Apple", "Bottled Light"), one("Ranger", "Pixie Dust"), "Buzz", "Aurora"],
    ["Orc", "Ogre Doctor", "Willow Prince", "Ghost of Everbloom"],
)

# What is said, the action that it must come to, and some words of the last reply.
CONVERSATIONS = [
    (["the knight shield slams the orc"], "attack", "Shield Slam"),
    (["skip the ranger"], "skip", "Ranger"),
    (["the knight loses a heart", "Buzz heals the knight"], "heal_friend", "seven hearts"),
    (["the orc loses a heart", "the ogre doctor heals the orc"], "heal_friend", "tasty brew"),
    (["Aurora summons her illusion"], "summon", "an Illusion"),
    (["the willow prince summons a treant"], "summon", "a Treant"),
    (["the knight tries something", "I drop cheese on him", "a stun", "the orc"], "try_something", "stunned"),
    (["the ranger makes a hard agility check"], "check", "eight"),
    (["we have a plan for the ghost", "we sing it a lullaby", "yes"], "make_plan", "fades away"),
    (["we use mirrors on the ghost", "the plan works"], "make_plan", "fades away"),
    (["the plan works"], "plan_works", "fades away"),
    (["the knight shines the bottled light at the ghost"], "use_item", "fades away"),
    (["the ranger throws the pixie dust", "the orc"], "use_item", "two goes"),
    (["the ranger takes the apple from the knight"], "give_item", "gives the Ranger the Apple"),
    (["how tough is the orc?"], "tell_stats", "armour four"),
    (["we sneak up on them"], "initiative", "heroes go first"),
    (["the monsters ambush us"], "initiative", "monsters go first"),
    (["roll for initiative"], "initiative", "A tie"),
    (["the monsters go first", "the monsters are done"], "end_turn", "hang back"),
    (["the monsters go first", "you play this turn"], "play_monsters", "one heart"),
    (["we escape with a scratch"], "escape", "each lose a heart"),
    (["we run away", "we go back and the monsters have healed"], "return_to_fight", "had a rest"),
    (["the knight loses a heart", "Buzz turns up and heals everybody"], "rescue_with_healer", "rescue"),
    (["the ring of health saves the knight"], "rescue_with_ring", "eight hearts"),
    (["the monsters are called away"], "call_monsters_away", "monsters"),
    (["the knight gets two venom"], "add_tokens", "woozy"),
    (["the orc gets a stun token", "the orc shakes off the stun"], "clear_tokens", "no longer stunned."),
]


@pytest.mark.parametrize(
    ("sentences", "action", "words"), CONVERSATIONS, ids=[one[0][-1] for one in CONVERSATIONS]
)
def test_a_command_is_reached_by_words(sentences, action, words):
    reply = Talk(toml=EVERYBODY, dice=[6, 6]).say("tell us the sums", *sentences)
    assert (reply.outcome, reply.order.action) == ("done", action)
    assert words in reply.said


def test_every_command_has_a_conversation():
    assert {action for _, action, _ in CONVERSATIONS} == set(commands_in("combat.games.mighty_quest")) | {
        "try_something"
    }


def test_a_blocked_attack_says_who_is_in_the_way_and_who_could_reach():
    reply = Talk().say("the knight attacks the skeleton king")
    assert reply.said == "Three Goblins are in the way. The Ranger could reach him."


def test_mq_12_a_beaten_monster_leaves_in_its_own_way():
    talk = Talk(toml=table_text(["Ranger"], [one("Skeleton", hearts=1), "Orc"]), dice=[6])
    said = talk.say("the ranger shoots the skeleton").said
    assert re.search("rattles apart|clatters away|legs leave|cupboard|glass of milk", said), said


@pytest.mark.parametrize(
    ("deed", "attribute"),
    [("force the door", "strength"), ("climb", "agility"), ("solve the riddle", "smarts")],
)
def test_mq_24_a_deed_picks_its_attribute(deed, attribute):
    talk = Talk()
    talk.say(f"the ranger tries to {deed}")
    assert [check.attribute for check in talk.told(Checked)] == [attribute]


@pytest.mark.parametrize(
    ("said", "hearts"),
    [
        ("yes", 3),
        ("the knight drinks the potion", 3),
        ("Buzz heals the knight", 1),
        ("no", 0),
        ("skip Buzz", 0),
    ],
)
def test_mq_h15_the_last_chance_is_answered_by_a_word_an_order_or_playing_on(said, hearts):
    talk = Talk(toml=table_text([one("Knight", "Healing Potion"), "Ranger", "Buzz"], ["Orc"]), dice=[6])
    reply = talk.say("the knight has one heart left", "the orc attacks the knight")
    assert (reply.outcome, talk["Knight"].health) == ("asked", 1)
    talk.say(said)
    assert (talk["Knight"].health, talk.question) == (hearts, None)


def test_why_names_each_part_of_the_sum():
    talk = Talk(toml=table_text([one("Ranger", "Potion of Power")], ["Treant"]), dice=[3])
    talk.say("I drink the power potion", "the ranger gets one venom", "I shoot the treant")
    assert "three, plus two for Agility, plus one for items, minus one for venom" in talk.say("why?").said


def test_every_topic_can_be_asked_about():
    talk = Talk()
    topics = {key: line for file in built_in_lines("mighty-quest") for key, line in file.topics.items()}
    assert topics
    for topic, answer in topics.items():
        assert talk.say(f"how does {topic.replace('_', ' ')} work?").said == answer


def test_the_starter_fights_monster_turns_are_short():
    for seed in range(8):
        said = (
            Talk(seed=seed).say("the monsters go first").said.removeprefix("Surprise! The monsters go first.")
        )
        *turn, _invitation = re.split(r"(?<=[.!]) ", said)
        assert 0 < len(" ".join(turn).split()) <= MONSTERS_TURN_WORDS, said


def test_the_rules_pages_table_file_plays():
    page = Path(__file__).parents[2].joinpath("docs/games/mighty-quest.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    state = table_from_text(example, Path("table.toml")).first_state(seed=1)
    assert (state.find("Zoë").sheet.worn.armour, state.find("Sock Monster").health) == (1, 4)
