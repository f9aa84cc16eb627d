"""The box has its own words for every packaged command that it may have to check."""

import pytest

from combat.core.questions import WhoIsMeant
from combat.core.state import Order
from combat.games import game_names
from intents.grammar.signatures import signatures
from intents.meaning import Decision, Intent
from talebox.conversation.clarifying import SAID_IN_WHO
from talebox.conversation.proposals import proposal, wordings
from tests.support.talk import Talk

SAMPLES = {"number": 3, "dice": "1d6", "text": "jelly", "game": "chima", "hero": "@me", "named": "@me"}


def every_order(phrasebook):
    """Each action with what it must have, and then with each value of each slot."""
    for action, signature in signatures(phrasebook).items():
        values = {}
        for slot, value in sorted(signature.fixed, key=str):
            values.setdefault(slot, []).append(value)
        for slot, sources in signature.sources.items():
            for source in sources:
                listed = sorted({form.value for form in phrasebook.lists.get(source, ())})
                values.setdefault(slot, []).extend(listed or [SAMPLES.get(source, "Wobble")])
        least = {slot: values[slot][0] for slot in sorted(signature.required)}
        yield Order(action, least)
        for slot, some in values.items():
            yield from (Order(action, {**least, slot: value}) for value in some)


@pytest.mark.parametrize("rules", game_names())
def test_no_packaged_action_or_slot_falls_back_to_its_name(rules, monkeypatch):
    monkeypatch.setitem(wordings(), "fallbacks", {"action": "%", "slot": "%"})
    session = Talk(rules).session
    orders = list(every_order(session.matches.grammar.phrasebook))
    asked = [(proposal(session.match, order), order) for order in orders]
    assert len(asked) > 500
    assert [one for one in asked if set(one[0]) & set("%{}[]*_@")] == []
    assert "%" in proposal(session.match, Order("juggle"))
    assert "%" in proposal(session.match, Order("attack", {"spin": 1}))


@pytest.mark.parametrize(
    ("action", "slots", "asked"),
    [
        (
            "attack",
            {"actor": "Ranger", "target": "Goblin 1", "mode": "magical"},
            "Does the Ranger attack Goblin 1, with magic?",
        ),
        ("use_power", {"actor": "Ranger", "power": "Double Shot"}, "Does the Ranger use Double Shot?"),
        ("invent_pet", {"name": "Poppy"}, "Shall we make up a pet called Poppy?"),
        ("play_party", {}, "Shall we go back to a saved game?"),
        ("try_something", {"idea": "sing"}, "Does your hero want to try this: sing?"),
        ("start_fight", {"difficulty": "easy"}, "Shall I start an easy fight?"),
        ("leave", {"target": "@all:Goblin"}, "Does every Goblin leave the fight?"),
    ],
)
def test_a_check_is_a_plain_sentence(action, slots, asked):
    assert proposal(Talk().session.match, Order(action, slots)) == asked


def doubted(talk, action, *then, **slots):
    return talk.session.hear(Decision("ask", "some words", (Intent(action, slots),), then=then))


def test_a_doubtful_move_at_nobody_in_particular_asks_only_who():
    talk = Talk("chima")
    talk.say("start a fight")
    assert doubted(talk, "attack", actor="@me", target="@described:purple").said.startswith(
        "Who does Amber attack"
    )
    reply = talk.say("the crab")
    assert (reply.outcome, reply.order.slots["target"]) == ("done", "Crab")


def test_no_to_who_calls_the_move_off():
    talk = Talk("chima")
    talk.say("start a fight")
    before = talk.state
    doubted(talk, "attack", actor="@me", target="@described:purple")
    talk.say("no")
    assert (talk.state, talk.question) == (before, None)


def test_who_is_no_check_of_a_ruling_or_of_a_second_command():
    talk = Talk("chima")
    talk.say("start a fight")
    assert "get hurt" in doubted(talk, "hurt", target="@described:purple").said
    assert "run away" in doubted(talk, "attack", Intent("escape"), target="@described:purple").said


@pytest.mark.parametrize("rules", game_names())
def test_a_who_that_serves_as_the_check_says_the_move(rules):
    match = Talk(rules).session.match
    one, other = (hero.name for hero in match.state.side("heroes")[:2])
    for action in SAID_IN_WHO & match.game.commands.keys():
        for likely in ((one, other), (one, other) * 2):
            said = match.reply(
                "asked", WhoIsMeant(slot="target", action=action, actor=one, likely=likely)
            ).said
            assert said.startswith(("Who does", "Who is", "Who gets")), action
