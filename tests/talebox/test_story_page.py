"""The keepsake: who did what, in a few words, and nothing that did not happen."""

import html
import re

from intents.meaning import Intent
from talebox.tools.story import story_page
from tests.support.talk import Talk

TABLE = """
heroes = [{ name = "Knight" }, { name = "Ranger" }]
monsters = [{ name = "Goblin", count = 2 }]
"""


def page_of(talk):
    match = talk.session.match
    return story_page(match.loaded, match.history.save)


def words_of(talk):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page_of(talk).partition("</header>")[2])).split())


def tap(talk, action, **slots):
    assert talk.session.tap(Intent(action, slots)).outcome in ("done", "asked")


def test_a_fight_is_told_with_the_childrens_names_and_ideas_and_no_talk():
    talk = Talk(toml=TABLE, dice=[6, 1, 1, 6])
    talk.say("pass the marmalade please", "eat your peas. the knight attacks the goblin")
    tap(talk, "try_something", actor="Ranger", idea="I <b>tickle</b> his toes")
    while talk.question:
        tap(talk, "answer", value=talk.question.fallback or "yes")
    tap(talk, "attack", actor="Ranger", target="Goblin 2")
    talk.say("Leo is the knight", "Mia is the ranger")
    words, page = words_of(talk), page_of(talk)
    assert "Leo sends a Goblin running. Mia chases a Goblin away." in words
    assert "Mia has an idea: “I <b>tickle</b> his toes!” The heroes win!" in words
    assert not re.search("marmalade|peas|<b>", page)
    assert set(re.findall('href="#([a-z-]+)"', page)) <= set(re.findall('id="([a-z-]+)"', page))
    assert 'href="#goblin"' in page


def test_a_fight_that_nobody_fought_is_no_chapter_and_a_return_is_no_new_one():
    talk = Talk(toml=TABLE, dice=[1] * 9)
    tap(talk, "start_fight", encounter="Rattling Hall")
    assert "Chapter" not in words_of(talk)
    for _ in range(2):
        tap(talk, "attack", actor="Knight", target="Goblin 1")
        tap(talk, "escape")
        tap(talk, "return_to_fight")
    words = words_of(talk)
    assert re.findall(r"Chapter \d \w+", words) == ["Chapter 1 Rattling"]
    assert words.count("everybody gets away") == 2


def test_an_adventure_keeps_who_chose_what_and_its_ending():
    talk = Talk(toml=TABLE.replace('"Knight"', '"Knight", player = "Leo"'))
    tap(talk, "start_adventure")
    first = talk.session.match.story.offered[0].say
    for turn in range(200):
        story = talk.session.match.story
        if story.journey.ended:
            break
        if talk.question:
            tap(talk, "cancel")
        elif monsters := talk.state.standing("monsters"):
            tap(talk, "leave", target=monsters[0].name)
        elif story.offered:
            tap(talk, "choose", choice=story.offered[turn % len(story.offered)].say)
        else:
            tap(talk, "give_up")
    words = words_of(talk)
    assert f"leo decides: “{first}!”".lower() in words.lower()
    assert (words.count("Chapter"), words.endswith("The End")) == (1, True)


def test_a_new_partys_empty_page_says_where_the_earlier_story_is():
    talk = Talk(dice=[6])
    talk.say("Mia is the ranger", "the ranger attacks the goblin")
    tap(talk, "switch_game", game="chima")
    assert re.search(r"earlier stories are kept.*Mia", words_of(talk))
