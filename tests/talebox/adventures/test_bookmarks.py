"""Starting another adventure keeps the party's place in the one that it leaves."""

from contextlib import closing
from dataclasses import replace

from intents.meaning import Intent
from talebox.conversation.referee import JOURNEY
from talebox.tools.story import story_page
from tests.support.talk import Talk


def place(talk):
    journey = talk.session.match.story.journey
    return journey.source.name, journey.scene, journey.flags


def start(talk, action="start_adventure", **slots):
    talk.session.tap(Intent(action, slots))
    if talk.question:
        talk.say("yes")


def choose(talk):
    talk.session.tap(Intent("choose", {"choice": talk.session.match.story.offered[0].say}))


def test_each_is_taken_up_where_it_was_left_even_on_another_night():
    with closing(Talk(saved=True)) as talk:
        start(talk, adventure="Moon Soup")
        opening = place(talk)
        choose(talk)
        soup = place(talk)
        assert soup != opening
        start(talk, adventure="The Day That Went Missing")
        choose(talk)
        day = place(talk)
    with closing(Talk(saved=True)) as talk:
        start(talk, adventure="Moon Soup")
        assert place(talk) == soup
        start(talk, adventure="The Day That Went Missing")
        assert place(talk) == day
        start(talk, adventure="Moon Soup")
        choose(talk)
        page = story_page(talk.session.match.loaded, talk.session.match.history.save)
        assert "Moon Soup" in page.rpartition("<h2>")[2]


def test_a_made_up_one_comes_next_once_the_other_has_ended():
    talk = Talk()
    start(talk, "make_adventure")
    choose(talk)
    made_up = place(talk)
    start(talk, adventure="Moon Soup")
    history = talk.session.match.history
    history.amend(JOURNEY.set(history.snapshot, replace(JOURNEY.of(history.snapshot), ended=True)))
    start(talk)
    assert place(talk) == made_up
