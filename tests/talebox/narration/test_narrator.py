from collections import Counter
from dataclasses import replace
from typing import get_args

import pytest

from combat.core import events
from combat.core.play import Given, Play
from combat.core.state import Order
from combat.core.table import Level
from combat.games import game_names
from talebox.errors import UserError
from talebox.narration.facts import Facts
from talebox.narration.wording import PLACEHOLDER, Wording, with_article
from tests.support.duel import DUEL
from tests.support.talk import Talk

WORDS_A_SECOND = 2.9
"""The system voice's pace."""
STURDY = DUEL.replace('name = "Orc"', 'name = "Orc"\nhearts = 99').replace('"leader"', '"auto"')


def fill(template, event, **ranger):
    state = Talk(toml=DUEL).state
    fighters = tuple(replace(one, **ranger) if one.name == "Ranger" else one for one in state.fighters)
    return Wording({"health": "heart/hearts"}, Facts(event, replace(state, fighters=fighters))).fill(template)


@pytest.mark.parametrize(
    ("pronouns", "said"),
    [("she", "She is by herself, with her bow."), ("they", "They are by themself, with their bow.")],
)
def test_pronouns_and_their_verbs_agree(pronouns, said):
    line = "{actor.they} {actor.they:is/are} by {actor.themself}, with {actor.their} bow."
    assert fill(line, events.Skipped("Ranger"), pronouns=pronouns) == said


def test_names_numbers_and_lists():
    names = events.Appeared(("Goblin 1", "Goblin 2", "Orc", "Skeleton King"), 8)
    assert (
        fill("{names:a} {names:appears/appear}.", names)
        == "Two Goblins, an Orc and the Skeleton King appear."
    )
    assert fill("{names:or}?", names) == "Goblin 1, Goblin 2, the Orc or the Skeleton King?"
    assert fill("{row:a}, {row:plus}, {row:health}", names) == "An eight, plus eight, eight hearts"
    assert fill("{amount:health}, {health_left:health}", events.Hurt("Orc", 1, 0)) == "One heart, no hearts"


def test_articles():
    words = ["one", "eleven", "Unicorn", "Pixie Dust", "The Rock"]
    assert ", ".join(map(with_article, words)) == "a one, an eleven, a Unicorn, some Pixie Dust, The Rock"


def test_a_name_is_never_read_as_a_placeholder():
    talk = Talk(toml=DUEL.replace('"Orc"', '"Orc {actor.sheet}"'), dice=[1])
    assert "Orc {actor.sheet}" in talk.say("the ranger attacks orc actor sheet").said


def play_sensibly(talk):
    """Yields each reply of one whole fight."""
    match = talk.session.match
    while match.state.phase in ("ready", "fighting") or match.question:
        if question := match.question:
            yield match.answer(question.fallback or question.offered[0])
        else:
            yield match.carry_out(
                match.game.sensible_order(Play(match.state, Order(""), Given(unattended=True)))
            )


@pytest.mark.parametrize("rules", game_names())
@pytest.mark.parametrize("level", get_args(Level))
def test_nine_replies_in_ten_differ_over_150_attacks(rules, level):
    talk = Talk(rules)
    talk.say(f"make it {level}")
    replies = []
    while len(replies) < 150:
        replies += [reply.said for reply in play_sensibly(talk) if reply.order.action == "attack"]
        talk.say("we sleep for the night", f"start {talk.session.match.game.catalogue.rotation[0]}")
        assert talk.state.phase != "between"
    assert len(set(replies[:150])) >= 135


def test_no_story_line_comes_twice_while_another_fits():
    talk = Talk(toml=STURDY.replace('"auto"', '"leader"'))
    stories = []
    for _ in range(10):
        stories.append(talk.say("the ranger attacks the orc", dice=[4]).narration.story)
        talk.say("undo")
    assert Counter(stories).most_common(1)[0][1] == 1


def test_it_notices_a_hit_after_three_misses_and_encourages_on_the_way():
    talk = Talk(toml='[[heroes]]\nname = "Ranger"\n[[monsters]]\nname = "Orc"\nhearts = 9')
    said = [talk.say("the ranger attacks the orc", dice=[face, 1]).said for face in (1, 1, 1, 6)]
    entries = [
        one for group in talk.session.match.narrator.script.entries(events.Attacked, "story") for one in group
    ]
    for reply, hit in zip(said[1:], (False, False, True), strict=True):
        [noticing] = [one for one in entries if "misses_before" in one.when and one.when["hit"] == hit]
        assert any(max(PLACEHOLDER.split(line)[::3], key=len).strip() in reply for line in noticing.say)


def test_the_recap_gives_every_hero_a_moment():
    talk = Talk()
    *_, last = play_sensibly(talk)
    closing = last.narration.passages[[one.effect for one in last.narration.passages].index("fanfare") :]
    assert all(name in " ".join(one.text for one in closing) for name in ("Knight", "Ranger", "Buzz"))


@pytest.mark.parametrize("seed", range(5))
def test_the_monsters_turn_takes_under_fifteen_seconds(seed):
    talk = Talk(seed=seed)
    said = talk.say("skip the knight", "skip the ranger", "skip buzz").narration.without_asides().passages[1:]
    assert 0 < sum(len(passage.text.split()) for passage in said) < 15 * WORDS_A_SECOND


def test_shorter_and_tell_us_more():
    lengths = []
    for wish in ("shorter", "who is left", "tell us more"):
        talk = Talk(toml=STURDY)
        lengths.append(len(talk.say("make it brave", wish, "the ranger attacks the orc", dice=[4]).said))
    assert lengths[0] < lengths[1] < lengths[2]


@pytest.fixture
def with_lines(tmp_path):
    def start(lines):
        (tmp_path / "ours.toml").write_text(lines, encoding="utf-8")
        (tmp_path / "table.toml").write_text('lines = "ours.toml"\n' + STURDY)
        return Talk(table=tmp_path / "table.toml", dice=[4])

    return start


def test_a_family_adds_lines(with_lines):
    talk = with_lines(
        '\ufeff[[Attacked.Story]]\r\nWhen = { hit = true }\nnotable = true\nsay = "Granny cheers {Actor}!"'
    )
    assert "Granny cheers the Ranger!" in talk.say("the ranger attacks the orc").said


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ('[[atacked.story]]\nsay = "Hi"', 'did you mean "attacked"'),
        ('[[attacked.storey]]\nsay = "Hi"', 'did you mean "story"'),
        ('[[attacked.story]]\nsays = "Hi"', 'did you mean "say"'),
        ('[[attacked.story]]\nsay = "Hi {acter}"', "did you mean {actor}"),
        ('[[attacked.story]]\nsay = "Hi {actor"', "no partner"),
        ('[[attacked.story]]\nsay = "Hi {actor:loud}"', "unknown style"),
        ('[[attacked.story]]\nsay = "Hi {actor.thier}"', "did you mean {actor.their}"),
    ],
)
def test_a_bad_lines_file_says_what_is_wrong(with_lines, lines, words):
    with pytest.raises(UserError, match=r"ours\.toml") as error:
        with_lines(lines)
    assert words in str(error.value)
