"""Thousands of seeded command sequences in each game, through the save and its undo."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from combat.core.binding import slots_of
from combat.core.engine import Done, Paused, apply, command_for
from combat.core.play import Given, Play
from combat.core.state import MOST_FIGHTERS, Order
from combat.games import game_names
from combat.shared.forecast import LONGEST_FIGHT, play_out
from intents.grammar.phrasebook import load_phrasebook
from intents.parse.exact import parse_exactly
from talebox.store.records import packed, unpacked
from talebox.tables import starter_table
from tests.support.talk import Talk

SEQUENCES = 1000
COMMANDS_EACH = 8
SEQUENCES_A_CAMPAIGN = 25
"""Each sequence starts where the last one ended, so that play gets deep as well as wide."""

SLOW = ("is_fair", "make_fight", "make_adventure")
LEFT_UNSAID = (
    *SLOW,
    "switch_game",
    "new_game",
    "play_party",
    "forget_party",
    "forget_everything",
    "quit",
    "pause",
)
"""These play out many fights, or leave the party whose history is being followed."""

every_game = pytest.mark.parametrize("rules", game_names())


def assert_sound(state):
    names = [fighter.name for fighter in state.fighters]
    assert len(set(names)) == len(names) <= MOST_FIGHTERS
    assert all(0 <= fighter.health <= fighter.max_health for fighter in state.fighters)


class Monkey:
    """Gives orders that a phrase could give, with slots picked at random."""

    def __init__(self, loaded, seed):
        self.game, self.chance = loaded.game, random.Random(seed)
        phrasebook = load_phrasebook(loaded.rules)
        self.lists = {name: [form.value for form in forms] for name, forms in phrasebook.lists.items()}
        self.fixed = [
            Order(entry.action, dict(entry.fixed))
            for entry in phrasebook.entries
            if entry.action in self.game.commands and entry.action not in SLOW
        ]

    def order(self, state):
        if state.phase in ("ready", "fighting") and self.chance.random() < 0.4:
            if self.chance.random() < 0.5:
                return self.game.sensible_order(Play(state, Order("carry_on"), Given(unattended=True)))
            return self.chance.choice([Order("attack", {"target": self.fighter(state)}), Order("skip")])
        order = self.chance.choice(self.fixed)
        for slot, needed in slots_of(command_for(self.game, order.action)).items():
            if slot not in order.slots and (needed or self.chance.random() < 0.4):
                order = order.with_slot(slot, self.value(slot, state))
        return order

    def fighter(self, state):
        return self.chance.choice([*(one.name for one in state.fighters), "@it", "@hurt", "@me"])

    def value(self, slot, state):
        shelves = {"item": "items", "creature": "creatures", "like": "creatures", "encounter": "encounters"}
        if slot in ("actor", "target", "partner", "fighter"):
            return self.fighter(state)
        if slot in shelves:
            return self.chance.choice(list(getattr(self.game.catalogue, shelves[slot]))).name
        if slot in ("name", "player", "text"):
            return f"Pat{self.chance.randrange(50)}"
        return self.chance.choice(self.lists.get(slot) or [0, 1, 1, 2, 2, 3, 4, 6, 20])

    def answer(self, question, state):
        if question.expects in ("numbers", "number"):
            return tuple(self.chance.randint(1, 6) for _ in range(getattr(question, "count", 1)))
        return (
            self.chance.choice(question.offered)
            if question.offered
            else str(self.value(question.expects, state))
        )

    def step(self, state):
        order, given = self.order(state), Given(allowed=self.chance.random() < 0.15)
        while (
            isinstance(outcome := apply(self.game, state, order, given), Paused) and len(given.answers) < 40
        ):
            assert_sound(outcome.state)
            given = replace(given, answers=(*given.answers, self.answer(outcome.question, outcome.state)))
        return outcome.state if isinstance(outcome, Done) else state


def assert_can_end(game, state):
    """Somebody can always act, and the party can always get out."""
    if state.phase in ("ready", "fighting"):
        left = apply(game, state, Order("escape"), Given(unattended=True))
        assert isinstance(left, Done), left
        assert left.state.phase not in ("ready", "fighting")
        assert game.whose_go(state) is not None


@every_game
def test_random_commands_never_crash_or_trap_the_party(rules):
    loaded = starter_table(rules)
    monkey = Monkey(loaded, seed=11)
    phases = set()
    for sequence in range(SEQUENCES):
        if sequence % SEQUENCES_A_CAMPAIGN == 0:
            state = loaded.first_state(sequence)
        for _ in range(COMMANDS_EACH):
            state = monkey.step(state)
            assert_sound(state)
            phases.add(state.phase)
        assert_can_end(loaded.game, state)
        assert unpacked(loaded.game.state_type, packed(loaded.game.state_type, state)) == state
    assert phases == {"between", "ready", "fighting", "escaped"}


@every_game
def test_sensible_play_ends_every_ready_encounter(rules):
    loaded = starter_table(rules)
    for encounter in loaded.game.catalogue.encounters:
        state = replace(loaded, encounter=encounter.name).first_state(0)
        assert all(play_out(loaded.game, state, seed).turns < LONGEST_FIGHT for seed in range(10)), (
            encounter.name
        )


@every_game
@pytest.mark.parametrize("seed", range(2))
def test_undo_restores_each_state_exactly(rules, seed):
    talk = Talk(rules, seed=seed)
    chance, history = random.Random(seed), talk.session.match.history
    snapshots = {1: history.snapshot}  # By the number of steps. One sentence can make several.
    for _ in range(90):
        grammar, context = talk.session.listening_for
        actor, foe = talk.session.suggestion()
        sentence = grammar.examples(1, chance.randrange(10**6), context)[0]
        if talk.question and chance.random() < 0.7:
            sentence = chance.choice([*talk.question.offered, "yes", "three", "cheese"])
        elif foe and chance.random() < 0.4:
            sentence = f"{actor} attacks {foe}"
        intents = parse_exactly(sentence, grammar, context)
        if any(one.intent.action in LEFT_UNSAID for one in intents):
            continue
        reply = talk.say(sentence)
        assert reply.said or reply.outcome == "ignored" or reply.order.action == "stop", sentence
        assert "{" not in reply.said
        steps = len(list(history.save.steps()))
        snapshots = {count: one for count, one in snapshots.items() if count < steps} | {
            steps: history.snapshot
        }
    talk.session.drop_interview()
    talk.session.match.drop_question()
    assert len(snapshots) > 10
    for count in reversed(range(1, max(snapshots))):
        assert talk.say("undo").outcome == "done"
        assert history.snapshot == snapshots.get(count, history.snapshot)
    assert talk.say("undo").outcome == "refused"


WORDS = (
    "the knight ranger goblin attacks heal roll undo by two d 6 + appear no yes with a - ' ? 99999999999 0"
)


def test_any_text_gives_a_reply_or_silence():
    talk = Talk()

    @settings(max_examples=300)
    @given(st.text() | st.lists(st.sampled_from(WORDS.split()), max_size=9).map(" ".join))
    def check(text):
        before = talk.state
        reply = talk.say(text)
        assert bool(reply.said) == (reply.outcome != "ignored") or reply.order.action == "stop"
        assert reply.outcome != "ignored" or talk.state == before
        assert_sound(talk.state)

    check()
