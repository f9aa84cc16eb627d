"""A sentence that the box missed can be taught, and is kept only then."""

from contextlib import closing

from intents.meaning import Decision, Intent
from tests.support.duel import DUEL
from tests.support.talk import Talk

ODD = "flibber the wotsit"
MISSED = Decision("ignore", f"narrator, {ODD}", addressed=True)


def test_a_missed_sentence_is_learnt_for_any_hero_and_kept_across_nights():
    with closing(Talk(saved=True, dice=[1] * 9)) as talk:
        assert talk.session.hear(MISSED).outcome == "refused"
        assert "remember that" in talk.say("the knight skips").said
        assert talk.say("remember that").outcome == "done"
    with closing(Talk(saved=True)) as talk:
        order = talk.say(ODD).order
        assert (order.action, order.slots["actor"]) == ("skip", "Ranger")
        talk.say("forget the sentences we taught you")
        assert talk.say(ODD).outcome == "ignored"


def test_undo_takes_a_lesson_back():
    talk = Talk(toml=DUEL)
    talk.session.hear(MISSED)
    talk.say("who is left", "remember that")
    assert talk.say(ODD).order.action == "who_is_left"
    assert talk.say("undo", ODD).outcome == "ignored"


def test_nothing_is_stored_unless_the_family_asks_and_never_the_magic_word(home, tmp_path):
    table = tmp_path / "table.toml"
    table.write_text(f'magic_word = "abracadabra"\n{DUEL}')
    with closing(Talk(table=table, saved=True)) as talk:
        for missed in ("narrator, my zorbly secret", f"narrator, {ODD} abracadabra"):
            talk.session.hear(Decision("ignore", missed, addressed=True))
            talk.say("who is left")
        assert ODD in talk.say("remember that").said
    stored = b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file())
    assert ODD.encode() in stored
    assert b"zorbly" not in stored
    assert b"abracadabra" not in stored


def test_table_talk_is_never_offered_as_a_lesson():
    talk = Talk(toml=DUEL)
    assert "remember" not in talk.say("pass the crisps", "who is left").said
    assert talk.say("remember that").outcome == "ignored"


def test_a_sentence_that_was_guessed_wrong_can_be_taught():
    talk = Talk(toml=DUEL)
    assert talk.session.hear(Decision("ask", ODD, (Intent("skip"),))).outcome == "asked"
    assert "remember that" in talk.say("no", "who is left").said
    assert talk.say("remember that", ODD).order.action == "who_is_left"
