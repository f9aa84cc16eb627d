"""Adventures by typed words, through the whole conversation."""

import time

import pytest

from bench.adventures import CHILDREN, table_text
from combat.games import game_names
from combat.shared.money import coins_of
from talebox.adventures import events
from talebox.adventures.library import built_in
from talebox.api import Game, TaleboxError
from tests.support.adventures import CAKE, CRUMBS, DOCS_CAKE, PAW_PRINTS, written
from tests.support.cli import talebox
from tests.support.sittings import sit
from tests.support.talk import Talk

every_game = pytest.mark.parametrize("rules", game_names())
FIRST, SECOND, _ = (book.adventure.name for book in built_in("mighty-quest"))
HIGH, LOW = [6] * 9, [1] * 9


@pytest.fixture
def playing(tmp_path):
    def start(text=CAKE, rules="mighty-quest", toml=None, **launch):
        return Talk(rules, toml, adventure=written(tmp_path, text), **launch)

    return start


def scene(talk):
    return talk.session.match.story.scene.name


def fight_it_out(talk):
    for _ in range(60):
        if scene(talk) != "garden":
            return
        talk.say("yes" if talk.question else "I attack the goblin")


@every_game
def test_the_core_file_plays_from_the_command_line(tmp_path, rules):
    typed = "who wants juice\nthe cellar!\na banana\nis it a piano?\n"
    run = talebox(
        "--adventure", written(tmp_path), "--rules", rules, "--text", "--json", "--mute", typed=typed
    )
    assert [
        (line.get("outcome"), line["scene"], line["choices"], line["ended"]) for line in run.lines[:5]
    ] == [
        (None, "kitchen", [CRUMBS, PAW_PRINTS], False),
        ("ignored", "kitchen", [CRUMBS, PAW_PRINTS], False),
        ("done", "cellar", [], False),
        ("done", "cellar", [], False),
        ("done", "party", [], True),
    ]
    assert "The birthday cake is gone!" in run.lines[0]["said"]


@every_game
def test_a_fight_with_monsters_that_the_game_may_not_know_is_won_by_blows(playing, rules):
    talk = playing(rules=rules)
    talk.say("the garden!")
    assert [monster.name for monster in talk.state.standing("monsters")] == ["Goblin 1", "Goblin 2"]
    fight_it_out(talk)
    assert scene(talk) == "party"
    assert "start a fight" not in talk.reply.said


@every_game
@pytest.mark.parametrize(
    "words",
    [
        "we make friends with the goblins",
        "let's trick the goblins",
        "we run past them",
        "I hug the goblin",
        "I give the goblin a flower",
    ],
)
def test_a_fight_is_won_without_blows(playing, rules, words):
    talk = playing(CAKE.replace("count = 2", "count = 2, hearts = 9, hp = 50"), rules)
    talk.say(PAW_PRINTS)
    for _ in range(12):
        if scene(talk) == "garden":
            talk.say(words)
    assert scene(talk) == "party"
    assert talk.told(events.WonWithoutBlows)


def test_losing_or_running_away_leads_somewhere(playing):
    talk = playing()
    talk.say(PAW_PRINTS, "we run away")
    assert scene(talk) == "kitchen"
    assert talk.say(PAW_PRINTS).outcome == "done"
    assert len(talk.state.standing("monsters")) == 2


@pytest.mark.parametrize(("heroes", "goblins"), [(1, 2), (3, 6), (5, 10)])
def test_a_fight_scales_to_the_party(playing, heroes, goblins):
    talk = playing(CAKE.replace("count = 2", "count = 6"), toml=table_text("mighty-quest", heroes))
    talk.say(PAW_PRINTS)
    assert len(talk.state.standing("monsters")) == goblins


@pytest.mark.parametrize("where", [(), (CRUMBS,), (PAW_PRINTS,), (CRUMBS, "piano")])
@pytest.mark.parametrize(
    "words", ["what happens next", "where are we", "I look for treasure", "what can we do"]
)
def test_some_questions_always_have_an_answer(playing, where, words):
    talk = playing()
    talk.say(*where)
    before = scene(talk)
    assert talk.say(words).said
    assert scene(talk) == before


@pytest.mark.parametrize(
    "words", ["what happens next", "where are we", "I look for treasure", "what can we do"]
)
def test_they_have_one_outside_an_adventure_too(words):
    assert Talk().say(words).said


@pytest.mark.parametrize("guess", ["piano", "A piano!", "I think it's a piano", "pianos", "um is it a piano"])
def test_a_right_guess_is_taken_however_it_is_put(playing, guess):
    talk = playing()
    talk.say(CRUMBS, guess)
    assert scene(talk) == "party"


@pytest.mark.parametrize(
    ("words", "outcome"),
    [
        ("a guitar", "done"),
        ("is it a keyboard", "done"),
        ("it's not a piano", "ignored"),
        ("you have got your piano lesson tomorrow after school", "ignored"),
        ("thanks mum", "ignored"),
    ],
)
def test_nothing_else_solves_the_riddle(playing, words, outcome):
    talk = playing()
    assert (talk.say(CRUMBS, words).outcome, scene(talk)) == (outcome, "cellar")


def test_nobody_is_stuck_on_a_riddle(playing):
    talk = playing()
    assert "It makes music" in talk.say(CRUMBS, "give us a hint").said
    assert "letter P" in talk.say("I don't know").said
    assert "piano" in talk.say("we give up").said
    assert scene(talk) == "party"
    talk.say("undo", "a sock", "a hat", "a dog", "a cow", "a pig")
    assert scene(talk) == "party"


def test_what_the_children_did_comes_back_at_the_end(playing):
    talk = playing(DOCS_CAKE, toml=table_text("mighty-quest", 3))
    talk.say("I look for treasure", "climb the garden wall", dice=HIGH)
    talk.say("invite them to the party", "invite them to the party", dice=HIGH)
    assert scene(talk) == "party"
    for remembered in ("They eat the candles", "you found my spoon", "invited the goblins"):
        assert remembered in talk.reply.said


def test_a_missed_check_takes_the_other_way_and_real_dice_are_asked_for(playing):
    talk = playing(DOCS_CAKE, toml='dice = "table"\n[[heroes]]\nname = "Zoë"')
    assert (talk.say("climb the garden wall").outcome, scene(talk)) == ("asked", "kitchen")
    assert "Zoë lands in the pond" in talk.say("one").said
    talk.say("undo")
    assert (scene(talk), talk.state.standing("monsters")) == ("kitchen", [])


@pytest.mark.parametrize(("dice", "passed"), [(HIGH, True), (LOW, False)])
def test_an_idea_that_was_not_foreseen_gets_a_roll_and_an_answer(playing, dice, passed):
    talk = playing()
    talk.say("I build a giant cake detector out of spoons", dice=dice)
    assert [event.passed for event in talk.told(events.IdeaTried)] == [passed]
    journey = talk.session.match.story.journey
    assert (journey.is_lucky, any("cake detector" in deed for deed in journey.deeds)) == (passed, passed)
    assert CRUMBS in talk.reply.said


def test_an_idea_in_unsuitable_words_is_rolled_but_never_said_back(playing):
    talk = playing()
    talk.say("I have an idea", "I murder the baker", dice=HIGH)
    assert [event.passed for event in talk.told(events.IdeaTried)] == [True]
    assert "murder" not in talk.reply.said + talk.say(CRUMBS, "piano").said


def test_each_child_gets_a_share_of_the_choices(playing):
    talk = playing(toml=table_text("mighty-quest", 4))
    invited = []
    for _ in range(8):
        invited.append(talk.session.prompt().actor)
        talk.say(PAW_PRINTS, "we run away")
    assert invited == [*CHILDREN[:4]] * 2


def test_a_hero_who_is_named_makes_the_choice(playing):
    talk = playing(DOCS_CAKE, toml=table_text("mighty-quest", 3))
    assert "Ava lands in the pond" in talk.say("Ava climbs the garden wall", dice=LOW).said


@every_game
@pytest.mark.parametrize(
    "words", [["I hide"], ["I smash the oven with my sword"], ["I have an idea", "a cake magnet"]]
)
def test_a_move_with_nobody_to_fight_is_an_idea(playing, rules, words):
    talk = playing(rules=rules)
    talk.say(*words)
    assert talk.told(events.IdeaTried)


def test_a_shop_takes_coins_and_treasure_is_given_once(playing):
    stall = 'name = "kitchen"\ncoins = 4\nshop = [{ item = "Healing Potion", price = 3 }]'
    talk = playing(CAKE.replace('name = "kitchen"', stall), toml='[[heroes]]\nname = "Zoë"')
    purse = coins_of(talk.session.match.game, talk.state)
    talk.say("buy a healing potion")
    assert (talk["Zoë"].items, coins_of(talk.session.match.game, talk.state)) == (
        ("Healing Potion",),
        purse - 3,
    )
    talk.say(PAW_PRINTS, "we run away")
    assert coins_of(talk.session.match.game, talk.state) == purse - 3
    assert talk.say("buy a healing potion").outcome == "refused"


def test_undo_steps_back_through_scenes_as_far_as_the_first(playing):
    talk = playing()
    assert (talk.say(CRUMBS, "piano", "undo").outcome, scene(talk)) == ("done", "cellar")
    assert (talk.say("undo", "undo").outcome, scene(talk)) == ("refused", "kitchen")


@pytest.mark.parametrize(("words", "where"), [("yes", "cellar"), ("no", "kitchen"), (PAW_PRINTS, "garden")])
def test_a_shy_child_is_offered_a_way_that_needs_only_a_yes(playing, words, where):
    talk = playing()
    assert talk.say("you choose").outcome == "asked"
    assert (talk.say(words).outcome, scene(talk)) == ("done", where)


def test_the_nudge_offers_the_choices_again(playing):
    assert CRUMBS in playing().session.nudge().said


def test_stopping_gives_a_cliffhanger_and_the_next_night_a_recap(tmp_path):
    file = written(tmp_path, DOCS_CAKE)
    assert (
        "opens its mouth" in sit(None, "climb the garden wall", "goodbye", "yes", adventure=file).reply.said
    )
    for launch in ({}, {"adventure": file}):
        greeting = sit(None, **launch).greeting.said
        assert "The birthday cake went missing" in greeting
        assert "licking the icing" in greeting


def test_a_file_may_be_moved_edited_or_missing_for_a_night(tmp_path):
    file = written(tmp_path)
    sit(None, CRUMBS, adventure=file)
    moved = file.rename(tmp_path / "moved.toml")
    assert "I have kept your place" in sit(None).greeting.said
    assert scene(sit(None, adventure=moved)) == "cellar"
    moved.write_text(CAKE.replace('"cellar"', '"basement"'))
    assert scene(sit(None)) == "kitchen"


def test_a_made_up_adventure_is_the_same_one_the_next_night():
    tonight = sit(None, "make up an adventure", "hunt for clues").session.match.story
    tomorrow = sit(None, seed=7).session.match.story
    assert (tomorrow.adventure, tomorrow.scene.name) == (tonight.adventure, "first fork")


def test_a_fight_is_waiting_and_the_greeting_offers_an_adventure():
    talk = Talk()
    assert talk.state.phase == "ready"
    assert "start an adventure" in talk.greeting.said
    talk.say("start an adventure")
    assert (talk.session.match.story.adventure.name, talk.state.side("monsters")) == (FIRST, [])
    talk.say("undo")
    assert (talk.session.match.story, talk.state.phase) == (None, "ready")


def test_an_adventure_is_put_aside_and_never_given_up_without_asking(playing):
    talk = playing()
    talk.say(CRUMBS, "leave the adventure", "start a fight")
    assert (talk.session.match.story, talk.state.phase) == (None, "ready")
    assert talk.say("make up an adventure").outcome == "asked"
    talk.say("no", "back to the adventure")
    assert scene(talk) == "cellar"


def play_on(talk):
    """Take what is offered and attack whoever is in reach. Gives the number of things said."""
    for said in range(200):
        story = talk.session.match.story
        if story.journey.ended:
            return said
        if story.is_fighting:
            talk.say("yes" if talk.question else f"I attack {talk.session.suggestion()[1]}")
        else:
            talk.say(story.scene.riddle.answers[0] if story.scene.riddle else story.offered[-1].say)
    pytest.fail("it never ended")


def test_ten_minutes_steers_to_an_ending_and_the_next_adventure_follows():
    whole = play_on(Talk(adventure=FIRST))
    talk = Talk(adventure=FIRST)
    talk.say("we have ten minutes")
    assert play_on(talk) < whole * 0.6
    assert SECOND in talk.reply.said
    talk.say("next adventure")
    assert talk.session.match.story.adventure.name == SECOND


def test_minutes_given_before_it_starts_hold_and_the_clock_counts_too(monkeypatch):
    talk = Talk()
    talk.say("we have twenty minutes", "start an adventure", "follow the muddy footprints")
    assert scene(talk) == "market"
    half_an_hour_on = time.monotonic() + 30 * 60
    monkeypatch.setattr(time, "monotonic", lambda: half_an_hour_on)
    talk.say("I attack a goblin")
    assert scene(talk) == "throne room"


def test_what_must_never_be_used_is_kept_out_of_the_story():
    talk = Talk()
    talk.say("never use goblins", f"play {FIRST}", "follow the muddy footprints")
    assert talk.session.match.story.fight
    assert "goblin" not in f"{talk.reply.said} {talk.state.fighters}".lower()


def test_a_made_up_adventure_has_the_monster_that_the_family_made():
    talk = Talk(toml='[[heroes]]\nname = "Knight"\n[[creatures]]\nname = "Sock Monster"')
    talk.say("make up an adventure")
    assert "Sock Monster" in talk.session.match.story.adventure["beast"].say[0].say


def test_the_api_plays_one_and_an_adventure_chooses_its_game(tmp_path):
    with Game(adventure=written(tmp_path)) as game:
        turn = game.say("what happens next")
    assert (turn.scene, list(turn.choices), turn.ended) == ("kitchen", [CRUMBS, PAW_PRINTS], False)
    chima = built_in("chima")[0].adventure.name
    assert "CHIMA" in Game(adventure=chima.lower()).greeting
    with pytest.raises(TaleboxError, match="is for chima"):
        Game("mighty-quest", adventure=chima)
    with pytest.raises(TaleboxError, match=f'did you mean "{SECOND}"'):
        Game(adventure="Mon Soop")
