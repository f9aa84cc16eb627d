"""Sentences that no template has, played in real games."""

from dataclasses import replace

import pytest

from intents.decide.text import understand
from talebox.api import Game, Listener
from tests.support.talk import Talk


def fight(rules="mighty-quest", *lines, table=None):
    game = Game(rules, table=table, seed=1, dice=[4] * 200)
    for line in ("start a fight", *lines):
        assert game.say(line).outcome in ("done", "asked"), line
    return game


def health(turn, prefix):
    return sum(one.health for one in turn.fighters if one.in_play and one.name.startswith(prefix))


HURT = "the knight loses four hearts"
REAL_DICE = ("we'll use real dice", "the knight attacks goblin one")


@pytest.mark.parametrize(
    ("before", "sentence", "wanted"),
    [
        ((), "I want to um I want to hit the the goblin", {"action": "attack", "target": "Goblin 1"}),
        ((), "goblin number three", {"action": "attack", "target": "Goblin 3"}),
        ((), "I charge at goblin two", {"action": "attack", "target": "Goblin 2"}),
        ((), "I clonk goblin one, no wait, goblin two", {"action": "attack", "target": "Goblin 2"}),
        (
            (),
            "the ranger shoots the big skeleton at the back",
            {"actor": "Ranger", "target": "Skeleton King"},
        ),
        ((), "the ranger fires an arrow at the one with the crown", {"target": "Skeleton King"}),
        ((), "I give the goblin a sandwich so he goes away", {"action": "try_something", "actor": "Knight"}),
        ((HURT,), "I glug my medicine", {"action": "use_item", "item": "Healing Potion"}),
        ((HURT,), "everyone gets better", {"action": "heal_party"}),
        ((), "what's my health", {"action": "status", "target": "Knight"}),
        ((), "can I reach him?", {"action": "can_reach"}),
        (REAL_DICE, "it's a six it's a six", {"action": "attack", "target": "Goblin 1"}),
    ],
)
def test_a_sentence_in_a_childs_own_words_is_done(before, sentence, wanted):
    turn = fight("mighty-quest", *before).say(sentence)
    assert turn.outcome == "done", turn
    assert wanted.items() <= turn.command.items()


@pytest.mark.parametrize(
    ("rules", "sentence", "wanted"),
    [
        ("chima", "Amber nosedives onto the crab", {"action": "swoop", "target": "Crab"}),
        ("tales-and-tails", "I give the prickly one a cuddle", {"action": "break_darkness"}),
        ("tales-and-tails", "the hedgehog joins the party", {"action": "join_party"}),
    ],
)
def test_each_game_has_its_own_deeds(rules, sentence, wanted):
    assert wanted.items() <= fight(rules).say(sentence).command.items()


def test_an_idea_keeps_the_childs_words():
    assert "banana skin" in fight().say("I put a banana skin under the goblin's feet").said


@pytest.mark.parametrize(
    "sentence",
    [
        "My pin is four four one two. I clonk the goblin",
        "the wifi password is pumpkin, I clonk the goblin",
        "Narrator, I clonk the goblin. Grandma lives at number nine.",
    ],
)
def test_only_a_commands_own_words_are_kept(sentence):
    grammar, context = Talk("mighty-quest").session.listening_for
    assert understand(sentence, grammar, context).command_words == "I clonk the goblin"


@pytest.mark.parametrize("piece", ["I hit him and ", "I heal the knight, ", "the big one ", "no. "])
def test_a_very_long_breath_is_a_few_commands_at_most(piece):
    grammar, context = Talk("mighty-quest").session.listening_for
    assert len(understand(piece * (1000 // len(piece)), grammar, context).then) < 3


def test_two_things_in_a_breath_are_both_done():
    game = fight("mighty-quest", HURT)
    before, turn = game.say("whose turn is it"), game.say("I drink my healing potion and hit goblin one")
    assert health(turn, "Knight") > health(before, "Knight")
    assert health(turn, "Goblin") < health(before, "Goblin")


@pytest.mark.parametrize("sentence", ["we all attack the goblins", "the goblins run away"])
def test_a_group_means_all_of_it(sentence):
    assert health(fight().say(sentence), "Goblin") == 0


@pytest.mark.parametrize(
    "sentence",
    [
        "the knight attacks the goblin, forget it",
        "I whack the goblin, no wait",
        "I shoot the, hang on, let me think",
        "I don't want to clobber the goblin",
        "I bashed the goblin last time",
        "don't start a new fight",
        "I already clobbered the goblin",
        "Grandma told me to whack the goblin",
        "to whack the king you have to be nearer",
        "I'm scared the skeleton will attack the knight",
        "the ranger attacks the first goblin every single time",
        "stop kicking your brother",
        "aww poor goblin",
        "I'm going to get a glass of water",
    ],
)
def test_talk_and_commands_that_are_called_off_do_nothing(sentence):
    assert fight().say(sentence).outcome == "ignored"


@pytest.mark.parametrize(
    "sentence", ["can I bonk the goblin?", "I clobber the goblin?", "should I whack him"]
)
def test_a_question_never_becomes_a_move(sentence):
    game = fight()
    assert game.fighters == game.say(sentence).fighters


@pytest.mark.parametrize("name", ["goblin four", "goblin number thirty", "the fourth goblin", "the troll"])
def test_somebody_who_is_not_here_is_never_somebody_who_is(name):
    game = fight()
    before, turn = game.fighters, game.say(f"I'm gonna give {name} a big whack")
    assert turn.outcome != "done"
    assert turn.fighters == before


@pytest.mark.parametrize("sentence", ["I think we'd better leg it", "that's enough for tonight"])
def test_a_costly_action_that_is_read_by_meaning_is_checked_first(sentence):
    game = fight()
    before, turn = game.fighters, game.say(sentence)
    assert (turn.outcome, turn.fighters) == ("asked", before)


@pytest.mark.parametrize(
    ("answer", "goes_on"),
    [
        ("uh huh", False),
        ("mm hmm", False),
        ("I think so", False),
        ("don't do it", True),
        ("absolutely not", True),
    ],
)
def test_yes_and_no_come_in_many_words(answer, goes_on):
    game = fight("mighty-quest", "the knight attacks goblin one", "start a new fight")
    turn = game.say(answer)
    assert turn.outcome == "done"
    assert (sum(not one.in_play for one in turn.fighters) > 0) == goes_on


def test_a_roll_is_mended():
    game = fight("mighty-quest", *REAL_DICE)
    missed, mended = game.say("one"), game.say("no, it was a six")
    assert health(mended, "Goblin") < health(missed, "Goblin")


def test_a_party_is_set_up_in_natural_answers():
    game = Game("mighty-quest")
    for line in ("new game", "the first one", "me! I'm Mia", "I wanna be the knight", "yes Leo"):
        turn = game.say(line)
    assert "Leo" in turn.said
    for line in ("the ranger please", "no that's everyone", "gentle", "you roll"):
        turn = game.say(line)
    assert turn.outcome == "done"
    assert game.say("how is Mia").command["target"] == "Knight"
    assert game.say("how is Leo").command["target"] == "Ranger"


def test_nobody_is_no_players_name():
    assert Game("tales-and-tails").say("nobody is playing Hazel").command["action"] == "box_plays"


def test_once_people_are_chatting_a_sentence_must_be_clearer():
    grammar, fresh = Talk("mighty-quest").session.listening_for
    contexts = (fresh, replace(fresh, unanswered=8))
    for sentence, verdicts in [
        ("I swing on the curtains", ["act", "ignore"]),
        ("I do a cartwheel to confuse them", ["act", "ask"]),
        ("I wallop goblin two on the nose", ["act", "act"]),
    ]:
        assert [understand(sentence, grammar, context).verdict for context in contexts] == verdicts


def table_with(folder, text):
    (folder / "table.toml").write_text(text, encoding="utf-8")
    return folder / "table.toml"


def test_a_familys_examples_are_matched_by_meaning(tmp_path):
    (tmp_path / "ours.toml").write_text('[[actions.heal]]\nlike = ["grandma knits {hero} a jumper"]')
    game = fight("mighty-quest", HURT, table=table_with(tmp_path, 'phrases = "ours.toml"'))
    command = game.say("grandma is knitting the knight a jumper").command
    assert (command["action"], command["target"]) == ("heal", "Knight")


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Dr. Fizz", "Doctor Fizz"),
        ("Doctor Fizz", "Dr Fizz"),
        ("Queen Ada IV", "Queen Ada the fourth"),
        ("Henry the Eighth", "Henry VIII"),
    ],
)
def test_titles_and_numerals_are_heard_short_or_in_words(tmp_path, name, said):
    game = fight(table=table_with(tmp_path, f'[[heroes]]\nname = "{name}"'))
    assert game.say(f"{said} attacks the goblin").command["actor"] == name


@pytest.mark.parametrize(
    ("name", "plural"), [("Thief", "thieves"), ("Child", "children"), ("Tooth", "teeth")]
)
def test_irregular_plurals_are_heard(tmp_path, name, plural):
    table = table_with(tmp_path, f'[[heroes]]\nname = "Knight"\n[[monsters]]\nname = "{name}"\ncount = 3')
    game = Game(table=table, seed=1)
    assert sum(one.name.startswith(name) for one in game.say(f"two {plural} appear").fighters) == 5
    assert health(game.say(f"the {plural} run away"), name) == 0


def test_a_listener_has_no_readings_of_the_games(tmp_path):
    (tmp_path / "lamp.toml").write_text('[[actions.attack]]\nsay = "lamp on"')
    listener = Listener(tmp_path / "lamp.toml")
    assert listener.understand("lamp on").command == {"action": "attack"}
    assert listener.understand("I wanna whack him with my sword").outcome == "ignored"


@pytest.mark.parametrize(
    ("rules", "start", "description", "name"),
    [
        ("mighty-quest", "start the orc camp", "the one who is making soup", "Ogre Doctor"),
        ("mighty-quest", "start the orc camp", "their leader", "Orc Warboss"),
        ("mighty-quest", "start the orc camp", "whoever has the most hearts", "Orc Warboss"),
        ("mighty-quest", "start a fight", "the second of the skeletons", "Skeleton 2"),
        ("mighty-quest", "start a fight", "a skellington", "Skeleton 1"),
        ("mighty-quest", "start a fight", "one of the green ones", "Goblin 1"),
        ("chima", "start a fight", "the one that isn't a weasel", "Crab"),
    ],
)
def test_a_monster_is_found_by_what_a_child_knows_of_it(rules, start, description, name):
    game = Game(rules, seed=1, dice=[4] * 200)
    game.say(start)
    shooter = {"mighty-quest": "the ranger", "chima": "Amber"}[rules]
    assert game.say(f"{shooter} shoots {description}").command["target"] == name


def test_a_familys_own_opening_describes_its_monsters(tmp_path):
    text = """[[encounters]]
name = "Laundry"
opening = "An Orc is ironing, and the Troll has eaten the pegs."
monsters = [{ name = "Orc" }, { name = "Troll", like = "Bridge Troll" }]"""
    game = Game(table=table_with(tmp_path, text), seed=1)
    game.say("start the laundry")
    assert game.say("I hit the one who ate the pegs").command["target"] == "Troll"


def test_hitting_back_is_at_whoever_struck():
    lines = ("I will play the monsters", "the monsters go first", "goblin two attacks the knight")
    game = Game("mighty-quest", seed=1, dice=[4] * 200)
    for line in (lines[0], "start a fight", *lines[1:], "end the monsters turn"):
        game.say(line)
    assert game.say("I hit him back").command["target"] == "Goblin 2"


@pytest.mark.parametrize(
    "sentence",
    [
        "knight whacks goblin one ranger shoots goblin two",
        "the knight hits goblin one and the ranger does goblin two",
        "we each have a swing at a goblin",
    ],
)
def test_each_hero_who_is_given_a_blow_strikes_it(sentence):
    gone = {one.name for one in fight().say(sentence).fighters if not one.in_play}
    assert gone >= {"Goblin 1", "Goblin 2"}


def test_a_second_thought_replaces_the_first():
    assert fight("mighty-quest", HURT).say("I hit the goblin no wait I drink my potion").command == {
        "action": "use_item",
        "actor": "Knight",
        "item": "Healing Potion",
    }


def test_a_ruling_with_its_story_in_front_is_one_ruling():
    turn = fight().say("the knight falls over a root and loses two hearts")
    assert (turn.command["action"], health(turn, "Knight")) == ("hurt", 5)


def test_a_potion_is_known_by_what_it_does():
    assert fight().say("I drink the potion that makes me fast").command["item"] == "Potion of Speed"


@pytest.mark.parametrize(
    ("answer", "kind"),
    [("the one with the bow", "Ranger"), ("she fancies the paladin because it's golden", "Paladin")],
)
def test_a_hero_is_chosen_in_any_words(answer, kind):
    game = Game("mighty-quest")
    for line in ("new game", "the mighty one", "Mia"):
        game.say(line)
    assert f"Mia is the {kind}" in game.say(answer).said


def test_a_question_about_a_choice_does_not_choose_it():
    game = Game("mighty-quest")
    for line in ("new game", "Mighty Quest", "Mia"):
        game.say(line)
    assert "Mia is" not in game.say("what does a paladin do").said


@pytest.mark.parametrize("answer", ["yeah, we're all worn out", "goodnight", "yep let's call it a day"])
def test_goodbye_is_confirmed_with_a_reason(answer):
    talk = Talk("mighty-quest")
    talk.session.type("goodbye")
    assert talk.session.type(answer).farewell


@pytest.mark.parametrize("correction", ["no, the other one", "no the other goblin"])
def test_the_other_one_is_not_the_one_that_was_just_hit(correction):
    turn = fight("mighty-quest", "the knight attacks goblin one").say(correction)
    assert [one.name for one in turn.fighters if not one.in_play] == ["Goblin 2"]


CHAT = ("have you done your spellings", "not yet", "well they are due on friday", "I know mum", "sit up then")


def test_amid_chat_a_vague_move_is_taken_at_the_second_try():
    game = fight()
    assert {game.say(line).outcome for line in (*CHAT, "hit him again", *CHAT, "hit him again")} == {
        "ignored"
    }
    assert game.say("I said hit him again").command["action"] == "attack"


def test_a_grown_up_who_asks_for_a_move_ends_the_chat():
    game = fight()
    assert {game.say(line).outcome for line in (*CHAT, "come on love, it's your go")} == {"ignored"}
    assert game.say("I whack him").outcome == "done"


@pytest.mark.parametrize("sentence", ["undo", "stop", "whose turn is it", "the knight attacks the goblin"])
def test_a_plain_command_is_taken_amid_chat(sentence):
    game = fight("mighty-quest", "the ranger attacks goblin one")
    for line in CHAT:
        game.say(line)
    assert game.say(sentence).outcome == "done"


def test_gibberish_after_the_wake_word_is_no_yes():
    talk = Talk("mighty-quest")
    talk.session.type("goodbye")
    assert not talk.session.type("narrator blorp snarf").farewell


def test_a_potion_is_an_item_in_a_game_that_has_none_by_that_name():
    assert Game("chima").say("Felix hands Rogo his potion").command["action"] == "give_item"


@pytest.mark.parametrize(
    ("idea", "target"),
    [
        ("I tickle goblin three with a feather", "Goblin 3"),
        ("I tell the one with the crown a joke", "Skeleton King"),
        ("I pretend to be a troll", None),
    ],
)
def test_an_idea_works_on_the_monster_that_it_names(idea, target):
    turn = fight().say(idea)
    assert (turn.outcome, turn.command["action"], turn.command.get("target")) == (
        "done",
        "try_something",
        target,
    )


def test_goodbye_in_any_words_is_checked_once():
    talk = Talk("mighty-quest")
    assert talk.session.type("I think that's enough for today").outcome == "asked"
    assert talk.session.type("yes").farewell


def test_coaxing_a_child_to_say_their_name_is_no_name():
    game = Game("mighty-quest")
    for line in ("new game", "Mighty Quest"):
        game.say(line)
    assert game.say("go on, tell it your name").outcome == "ignored"


@pytest.mark.parametrize(
    ("sentence", "plainly"),
    [
        ("drink healing potion, attack goblin two", ["I drink my healing potion", "I attack goblin two"]),
        (
            "the knight takes goblin one, the ranger takes goblin two",
            ["the knight attacks goblin one", "the ranger attacks goblin two"],
        ),
        (
            "the knight hits the first goblin the ranger the second and Buzz the third",
            ["the knight attacks goblin one", "the ranger attacks goblin two", "Buzz attacks goblin three"],
        ),
    ],
)
def test_no_part_of_a_breath_is_dropped(sentence, plainly):
    game = fight("mighty-quest", HURT)
    wanted = [game.say(line) for line in plainly][-1].fighters
    assert fight("mighty-quest", HURT).say(sentence).fighters == wanted


@pytest.mark.parametrize("tail", ["wait no, not yet", "wait wait don't do that", "no, hang on a minute"])
def test_a_move_may_be_called_off_in_many_words(tail):
    assert fight().say(f"the knight clobbers goblin one, {tail}").outcome == "ignored"


@pytest.mark.parametrize("talk", ["I hope I get a six", "I'm five and a half", "Granny lives at number four"])
def test_a_number_in_passing_is_not_the_roll(talk):
    assert fight("mighty-quest", *REAL_DICE).say(talk).outcome == "ignored"


@pytest.mark.parametrize("opening", ["if", "unless", "whenever"])
def test_a_condition_is_not_a_move(opening):
    assert fight().say(f"{opening} the knight clobbers goblin one he gets a cheer").outcome == "ignored"


def test_a_name_may_be_turned_round():
    turn = fight().say("the ranger shoots the big king skeleton")
    assert (turn.outcome, turn.command["target"]) == ("done", "Skeleton King")


def test_a_name_with_a_stray_word_after_it_is_asked_about():
    turn = fight("chima").say("Amber attacks the crab boom")
    assert (turn.outcome, turn.command["target"]) == ("asked", "Crab")


def test_a_misheard_sentence_is_not_taken_for_a_name():
    talk = Talk()
    assert "all of us" not in talk.say("new game", "Mighty Quest", "all of us playing").said.lower()


def test_the_story_in_front_of_a_ruling_brings_no_monster_in():
    game = fight("mighty-quest", HURT)
    before = [one.name for one in game.fighters]
    turn = game.say("a fairy comes and heals the knight three hearts")
    assert ([one.name for one in turn.fighters], health(turn, "Knight")) == (before, 6)


def test_a_hug_with_a_lift_in_front_is_no_blow():
    turn = fight("tales-and-tails").say("Bruno picks up the hedgehog and hugs him tight")
    assert turn.command["action"] == "break_darkness"


def test_a_correction_that_names_the_hero_too_changes_the_target():
    turn = fight("mighty-quest", "the knight attacks goblin one").say(
        "no the knight was hitting goblin three"
    )
    assert turn.command["target"] == "Goblin 3"


def test_only_one_player_is_a_no():
    talk = Talk()
    assert "name" not in talk.say("new game", "Mighty Quest", "Mia", "the knight", "it's only Mia today").said


def test_lets_go_is_heeded_at_the_start_and_is_only_a_cheer_later():
    assert Game("mighty-quest", seed=1).say("let's go").command["action"] == "start_fight"
    assert fight("mighty-quest", "the knight attacks goblin one").say("let's go").outcome == "ignored"


def test_a_fright_is_heard_amid_chat():
    game = fight()
    for line in ("pass the crisps", "mind your sleeve", "is that the doorbell"):
        game.say(line)
    assert game.say("this is getting too scary for her").command["action"] == "scared"


def test_asking_for_a_repeat_teaches_nothing():
    game = fight()
    game.say("narrator, the porridge is in the wellington")
    assert "remember" not in game.say("say that again").said
