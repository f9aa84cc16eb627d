"""The storyteller as a family meets it: voices, numbers, ideas, and evenings that differ."""

import re
from contextlib import closing

import pytest

from bench.narration import evenings
from combat.core import events
from combat.core.names import keyword
from combat.core.plurals import plural, singulars
from combat.games import game_names
from intents.meaning import ANSWER, Intent
from talebox.narration.levels import suits
from talebox.narration.monsters import MonsterArrived, MonsterSpoke
from talebox.narration.script import load_script
from talebox.tables import starter_table
from tests.support.talk import Talk

ORC = '[[heroes]]\nname = "Ranger"\n[[monsters]]\nname = "Orc"\nhearts = 40\n'
LEADER = 'monster_turns = "leader"\n'
ATTACK = "the ranger attacks the orc"


def spoken_by(reply, name):
    return [one for one in reply.narration.passages if one.speaker == name]


def test_gentle_says_what_happened_and_leaves_the_sum_to_why():
    talk = Talk(toml=LEADER + ORC.replace("40", "2"))
    reply = talk.say(ATTACK, dice=[5])
    assert [one for one in reply.narration.passages if one.kind == "dice"] == []
    assert "five" not in reply.said
    assert re.search("one more|last|one little tap|another like that|way out", reply.said, re.IGNORECASE)
    assert "rolled five" in talk.say("why").said


@pytest.mark.parametrize("wish", ["make it brave", "make it silly", "tell us the sums"])
def test_older_children_hear_the_sums(wish):
    talk = Talk(toml=LEADER + ORC)
    assert re.search(r"five, plus \w+", talk.say(wish, ATTACK, dice=[5]).said, re.IGNORECASE)
    assert "plus" not in talk.say("undo", "no more sums", ATTACK, dice=[5]).said


@pytest.mark.parametrize(
    ("rules", "die"),
    [("mighty-quest", "six-sided die"), ("tales-and-tails", "twenty-sided die"), ("chima", "six-sided dice")],
)
@pytest.mark.parametrize("level", ["gentle", "brave"])
def test_a_real_die_is_named_and_its_number_said_back(rules, die, level):
    table = (
        f'{LEADER}dice = "table"\nlevel = "{level}"\n[[heroes]]\nname = "Pip"\n[[monsters]]\nname = "Wolf"'
    )
    talk = Talk(rules, table)
    assert (
        die
        in talk.say("Pip makes a check difficulty eight" if rules == "chima" else "Pip attacks the wolf").said
    )
    assert "four" in talk.say("four").narration.passages[0].text.lower()


def test_a_roll_that_comes_with_the_command_is_said_back():
    assert "five" in Talk(toml=LEADER + ORC).say(f"{ATTACK} and rolls a five").said


def test_a_familys_roll_line_is_spoken_at_every_level(tmp_path):
    (tmp_path / "ours.toml").write_text('[[attacked.roll]]\nsay = "Clatter, {die}!"')
    (tmp_path / "table.toml").write_text('lines = "ours.toml"\n' + ORC)
    assert Talk(table=tmp_path / "table.toml", dice=[5]).say(ATTACK).said.startswith("Clatter, five!")


@pytest.mark.parametrize(
    ("answer", "right"),
    [
        ("seven", True),
        ("is it seven", True),
        ("five and two makes seven", True),
        ("nine", False),
        ("I don't know", False),
    ],
)
def test_a_child_can_be_asked_the_sum_and_the_hit_lands_either_way(answer, right):
    talk = Talk(toml=LEADER + ORC)
    asked = talk.say("let us do the sums", ATTACK, dice=[5])
    assert asked.outcome == "asked"
    assert re.search(r"five,? plus two", asked.said, re.IGNORECASE)
    assert "seven" not in asked.said
    reply = talk.say(answer)
    assert (reply.events[0].right, talk["Orc"].health) == (right, 39)
    assert "seven" in reply.said


def test_a_sum_that_nobody_answers_is_done_by_the_box():
    talk = Talk(toml=LEADER + ORC)
    talk.say("let us do the sums", ATTACK, dice=[5])
    assert "seven" in talk.session.nudge().said


@pytest.mark.parametrize("rules", game_names())
def test_every_creature_has_a_voice_a_want_and_a_running_joke(rules):
    script = load_script(rules)

    def cast(kind, *, in_order):
        entries = (lines for group in script.entries(kind, "story") for lines in group)
        return {lines.when.get("actor.creature") for lines in entries if lines.in_order == in_order}

    game = starter_table(rules).game
    monsters = {one.name for encounter in game.catalogue.encounters for one in encounter.monsters}
    assert monsters <= cast(MonsterArrived, in_order=False) == cast(MonsterSpoke, in_order=True) | {None}
    assert {keyword(name) for name in monsters} <= script.voices.keys()


def test_a_monster_speaks_in_its_own_pitch_on_arriving_and_on_its_turn():
    talk = Talk(toml=ORC)
    for reply in (talk.greeting, talk.say(ATTACK, dice=[1, 1])):
        assert {one.pitch for one in spoken_by(reply, "Orc")} == {0.85}
        assert {one.pitch for one in spoken_by(reply, "")} == {1.0}


def test_a_running_joke_is_told_in_order():
    talk = Talk(toml=ORC)
    said = " ".join(talk.say("skip the ranger", dice=[1]).said for _ in range(25))
    places = [said.index(words) for words in ("sausage!", "two, banana", "two, tree!", "there's a four")]
    assert places == sorted(places)


def test_borrowed_stats_do_not_bring_borrowed_jokes():
    talk = Talk(toml=ORC.replace('"Orc"', '"Butler"\nlike = "Orc"'))
    assert "sausage" not in " ".join(talk.say("skip the ranger", dice=[1]).said for _ in range(10))


@pytest.mark.parametrize(("noise", "is_made"), [("Blurp", True), ("Kill them", False)])
def test_an_invented_noise_is_made_if_it_suits_the_level(noise, is_made):
    talk = Talk(toml=ORC + f'noise = "{noise}"\nafraid_of = "the hoover"')
    assert "the hoover" in talk.greeting.said
    for reply in (talk.greeting, *(talk.say("skip the ranger", dice=[1]) for _ in range(8))):
        assert any(noise in one.text for one in spoken_by(reply, "Orc")) == is_made


def test_each_passage_says_which_events_it_tells():
    talk = Talk(toml=ORC + "count = 2")
    reply = talk.say("skip the ranger", dice=[6, 1])
    told = [event for one in reply.narration.passages for event in one.about]
    assert [event.hit for event in told if isinstance(event, events.Attacked)] == [False, True]


@pytest.mark.parametrize(
    ("idea", "gentle", "brave"),
    [
        ("throw a pie at him", True, True),
        ("cut the rope", True, True),
        ("stab him in the foot", False, True),
        ("chop his big head off", False, False),
        ("make him die", False, False),
    ],
)
def test_which_ideas_are_said_back(idea, gentle, brave):
    assert (suits(idea, "gentle"), suits(idea, "brave")) == (gentle, brave)


@pytest.mark.parametrize(("idea", "is_told"), [("throw a custard pie", True), ("stab a custard pie", False)])
def test_an_idea_comes_back_at_the_end_and_in_the_recap_if_it_suits_the_level(idea, is_told):
    talk = Talk(toml=LEADER + ORC.replace("40", "3"), dice=[1])
    said = [talk.session.tap(Intent("try_something", {"actor": "Ranger", "idea": idea})).said]
    while talk.question:
        talk.session.tap(Intent(ANSWER, {"value": talk.question.fallback or talk.question.offered[0]}))
    said += [talk.say(words).said for words in ("the orc loses three hearts", "what happened last time")]
    assert ["custard pie" in words for words in said] == [is_told] * 3


def test_the_recap_says_who_did_what():
    talk = Talk(toml=ORC.replace("40", "1"), dice=[6])
    assert re.search(
        "Ranger (saw off|was more than a match for|who dealt with) the Orc",
        talk.say(ATTACK, "what happened last time").said,
    )


def test_it_never_nudges_twice_in_the_same_words():
    for rules in game_names():
        session = Talk(rules).session
        nudges = [session.nudge().said for _ in range(6)]
        assert len(set(nudges)) == 6


def evening(tmp_path, **launch):
    (tmp_path / "table.toml").write_text(ORC)
    with closing(Talk(table=tmp_path / "table.toml", saved=True, **launch)) as talk:
        return [talk.say(ATTACK, dice=[5, 1]).narration.story for _ in range(6)]


def test_tomorrows_lines_differ_even_with_the_same_seed(tmp_path):
    first, second = (evenings.sentences(" ".join(evening(tmp_path))) for _ in range(2))
    assert set(first) & set(second) == set()


def test_a_seed_still_repeats_a_new_game(tmp_path):
    assert evening(tmp_path, new=True) == evening(tmp_path, new=True)


def test_the_third_evening_is_fresh_and_nobody_waits_long():
    score = evenings.score(evenings.play_evenings("chima", 1, "gentle", adventure=False))
    assert score.repeats < score.sentences / 10
    assert score.longest < 30


def test_a_long_ending_is_told_in_under_half_a_minute():
    assert evenings.score(evenings.play_evenings("mighty-quest", 403, "gentle", adventure=True)).longest < 30


def test_the_benchmark_sees_an_evening_that_is_told_twice():
    once = [Talk().greeting]
    score = evenings.score([once, once])
    assert score.repeats == score.sentences > 0


@pytest.mark.parametrize(
    "pair",
    "Thief:Thieves, Child:Children, Tooth:Teeth, Wolf:Wolves, Dwarf:Dwarves, Knife:Knives, Goose:Geese, "  # noqa: SIM905
    "Mongoose:Mongooses, Ox:Oxen, Fox:Foxes, Jellyfish:Jellyfish, Snowman:Snowmen, Human:Humans, "
    "Potato:Potatoes, Hippo:Hippos, Witch:Witches, Octopus:Octopuses, Evil Faery:Evil Faeries, "
    "Monkey:Monkeys, Chief:Chiefs, FAIRY:FAIRIES, UFO:UFOs, Ottoman:Ottomans, Man-at-Arms:Men-at-Arms, "
    "Cake Thief:Cake Thieves, Potion of Speed:Potions of Speed, Jack in the Box:Jacks in the Box".split(", "),
)
def test_one_and_many(pair):
    one, many = pair.split(":")
    assert plural(one) == many
    assert one.lower() in singulars(many.lower())


@pytest.mark.parametrize(("name", "many"), [("Thief", "Thieves"), ("Child", "Children"), ("Tooth", "Teeth")])
def test_three_of_them_are_announced(name, many):
    assert f"three {many}" in Talk(toml=ORC.replace("Orc", name) + "count = 3").greeting.said
