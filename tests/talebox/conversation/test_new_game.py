import pytest

from combat.shared.spoken_names import names_in
from talebox.tools.export import table_file
from tests.support.talk import Talk

TO_NAMES = ("new game", "mighty quest")


def party(talk):
    return [(hero.name, hero.player) for hero in talk.state.side("heroes")]


@pytest.mark.parametrize(
    ("answer", "names"),
    [
        ("Mia.", ["Mia"]),
        ("my name is mia", ["Mia"]),
        ("Um, I\u2019m Zoë", ["Zoë"]),
        ("Mia and Leo are playing", ["Mia", "Leo"]),
        ("Mel", ["Mel"]),
        ("...", []),
        ("I think that we should all go and have some tea", []),
    ],
)
def test_names_are_picked_out_of_an_answer(answer, names):
    assert names_in(answer) == names


def test_a_family_is_led_through_it_and_both_names_work():
    talk = Talk()
    talk.say(*TO_NAMES, "Mia is the ranger", "yes", "Zarblefoot", "the paladin", "no", "silly", "real dice")
    assert party(talk) == [("Ranger", "Mia"), ("Paladin", "Zarblefoot"), ("Buzz", None)]
    assert (talk.session.match.preferences.level, talk.state.options.dice) == ("silly", "table")
    assert "Mia" in talk.reply.said
    for name in ("Mia", "the ranger"):
        assert talk.say(f"{name} attacks the goblin").order.slots["actor"] == "Ranger"


def test_two_children_can_be_the_same_hero():
    talk = Talk()
    talk.say(*TO_NAMES, "Mia and Leo", "the knight", "the knight", "no", "gentle", "you roll")
    assert party(talk)[:2] == [("Knight", "Mia"), ("Leo", None)]
    assert talk["Leo"].kind == "Knight"


def test_it_can_be_left_or_taken_back_with_nothing_lost():
    talk = Talk(dice=[6])
    talk.say("the knight attacks the goblin")
    before = talk.state
    talk.say(*TO_NAMES, "Mia", "never mind")
    assert (talk.state, talk.question) == (before, None)
    talk.say(*TO_NAMES, "Mia", "the knight", "no", "brave", "the box", "undo")
    assert talk.state == before


@pytest.mark.parametrize("game", ["mighty quest", "tales and tails", "chima"])
def test_the_party_exports_as_a_table_file_that_gives_the_same_party(game):
    talk = Talk()
    talk.say("new game", game, "Mia")
    talk.say(talk.question.choices[-1], "no", "brave", "real dice")
    match = talk.session.match
    assert talk.state.side("heroes")[0].player == "Mia"
    again = Talk(None, table_file(match.history))
    assert again.state.side("heroes") == talk.state.side("heroes")
    assert (again.state.options, again.session.match.preferences.level) == (talk.state.options, "brave")


def test_leaving_it_goes_back_to_the_game_that_was_being_played():
    talk = Talk()
    talk.say("new game", "chima", "never mind")
    assert talk.session.match.loaded.rules == "mighty-quest"


def test_what_is_no_name_is_asked_for_again_and_nobody_ends_the_list():
    talk = Talk(toml='heroes = [{ name = "knight" }, { name = "ranger" }, { name = "Mia" }]')
    talk.say(
        *TO_NAMES, "I don't know", "Goblin", "no", "Mia", "the ranger", "yes", "nobody", "gentle", "you roll"
    )
    assert party(talk) == [("Ranger", "Mia"), ("Knight", None)]
