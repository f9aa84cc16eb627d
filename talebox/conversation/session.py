"""The box's side of the conversation. Speech, typing and taps all come through here."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from combat.core.events import Event
from combat.core.questions import Answer, Question
from combat.core.references import called
from combat.core.roster import scene
from combat.core.state import Order, State, other_side
from intents.decide.text import understand
from intents.grammar.table import Grammar
from intents.meaning import ANSWER, Context, Decision, Intent
from intents.words import words_of
from talebox import notices
from talebox.conversation.box_commands import ASIDES, BOX_COMMANDS
from talebox.conversation.dialogue import Dialogue, clarify
from talebox.conversation.magic_word import needs_magic_word
from talebox.conversation.match import Match
from talebox.conversation.matches import Launch, Matches
from talebox.notices import Declined, Notice
from talebox.reply import Reply, order_of
from talebox.vocabulary import context_for

LONGEST_LINE = 1000
LONGEST_PLAYER_NAME = 2
"""In words. A longer start to "... is the ranger" is a remark."""
HEARD_WHILE_PAUSED = frozenset({"wake", "quit"})
NOT_WORTH_REPEATING = frozenset({"repeat", "stop"})
KEEP_THE_THREAD = frozenset({"repeat", "stop", "why"})
"""After these, "no, the orc" still corrects the move before them."""


class Session:
    """Not thread-safe, except that any thread may read `listening_for`."""

    def __init__(self, launch: Launch) -> None:
        self.matches = Matches(launch)
        self.is_paused = False
        self.last_said = ""
        self.pairing_code: Callable[[], str | None] = lambda: None
        self.name_warnings: Callable[[State[Any, Any]], Sequence[Event]] = lambda state: ()
        self._dialogue: Dialogue | None = None
        self._just_acted = False
        self._was_saving = True
        self.listening_for = self._listening_for()

    @property
    def match(self) -> Match:
        return self.matches.match

    @property
    def question(self) -> Question | None:
        return self._dialogue.question if self._dialogue else self.match.question

    def prompt(self) -> Event:
        return self.question or self.match.prompt()

    def suggestion(self) -> tuple[str | None, str | None]:
        """Whose go it is, and somebody for them to attack."""
        game, state = self.match.game, self.match.state
        actor = state.find(game.whose_go(state))
        if actor is None:
            return None, None
        foes = sorted(state.standing(other_side(actor.side)), key=lambda foe: foe.row)
        return actor.name, next((foe.name for foe in foes if game.can_reach(state, actor, foe)), None)

    def greeting(self) -> Reply:
        match, history = self.match, self.match.history
        heroes = tuple(hero.player or hero.name for hero in match.state.side("heroes"))
        said: list[Event] = [notices.Greeted(match.game.title, heroes, resumed=not history.is_fresh)]
        news = {
            "save_damaged": history.was_damaged,
            "table_changed": history.table_changed,
            "move_lost": match.lost_a_move,
        }
        said += [Notice(about) for about, happened in news.items() if happened]
        if match.state.phase == "ready" and not match.question:
            said.append(scene(match.game, match.state))
        reply = match.reply("done", *said, *self.name_warnings(match.state))
        caught_up = (
            match.carry_out(Order("carry_on"))
            if history.table_changed and not match.question
            else match.reply("done", self.prompt())
        )
        history.was_damaged = history.table_changed = match.lost_a_move = False
        return self.finished(replace(reply, narration=reply.narration + caught_up.narration))

    def type(self, text: str, *, magic: bool = False) -> Reply:
        if len(text) > LONGEST_LINE:
            return self.finished(self.match.reply("refused", Declined("too_long")), text[:LONGEST_LINE])
        grammar, context = self.listening_for
        context = replace(context, needs_wake_word=False, flags=context.flags | {"naming"})
        decision = understand(text, grammar, context)
        return self.hear(replace(decision, heard=text, magic=magic or decision.magic), typed=True)

    def tap(self, intent: Intent, *, magic: bool = False) -> Reply:
        """A command that needs no understanding, as from a button."""
        self.is_paused = False
        return self.finished(self.obey(Decision("act", "", (intent,), magic=magic)), "")

    def hear(self, decision: Decision, *, typed: bool = False) -> Reply:
        if decision.verdict == "ignore" or self._is_a_remark(decision.intents[0]):
            because = "paused" if self.is_paused else "not_understood"
            reply = self.match.reply("refused", Declined(because)) if decision.addressed else Reply("ignored")
        elif decision.verdict == "ask" or (not typed and self._needs_a_check(decision.intents[0])):
            reply = self._clarify(decision)
        else:
            reply = self.obey(decision)
        return self.finished(reply, decision.heard)

    def _is_a_remark(self, intent: Intent) -> bool:
        """ "Mia is the ranger" names a player. "That is the goblin" does not."""
        if intent.action != "assign_player":
            return False
        words = words_of(str(intent.slots.get("player")))
        monsters = any(
            one.side == "monsters" for one in called(self.match.state, str(intent.slots.get("target")))
        )
        small = self.matches.grammar.phrasebook.talk.small_words
        return monsters or len(words) > LONGEST_PLAYER_NAME or any(word in small for word in words)

    def _needs_a_check(self, intent: Intent) -> bool:
        return intent.action == "assign_player" and not self._is_setting_up

    @property
    def _is_setting_up(self) -> bool:
        return self._dialogue is not None and self._dialogue.is_patient

    def _clarify(self, decision: Decision) -> Reply:
        if self._dialogue and (self._is_setting_up or decision.intents[0].action == ANSWER):
            return self._asking()
        if decision.intents[0].action == ANSWER and self.match.question:
            return replace(
                self.match.reply("asked", Notice("pardon"), self.match.question), order=self.match.last_order
            )
        return self.begin(Dialogue(clarify(self, decision), order_of(decision.intents[0])))

    def obey(self, decision: Decision) -> Reply:
        intent, question = decision.intents[0], self.question
        order = order_of(intent)
        answer = _answer_to(question, intent)
        if not decision.magic and needs_magic_word(self.match, order, question, answer):
            return replace(self.match.reply("refused", Declined("magic_word")), order=order)
        if answer is not None:
            return self._answer(answer)
        if order.action == ANSWER:
            return Reply("ignored")
        if order.action in ASIDES or self.match.is_query(order):
            reply = self._carry_out(order, decision.heard)
        elif self._is_setting_up and order.action not in ("quit", "new_game"):
            reply = self.match.reply("refused", Declined("answer_first"), self.prompt())
        else:
            self.drop_dialogue()
            reply = self._move(order, decision.heard)
        return reply if reply.order else replace(reply, order=order)

    def _move(self, order: Order, heard: str) -> Reply:
        """A command that moves the game on, which first has to get past any question that is open."""
        passed = Reply("done")
        while order.action not in BOX_COMMANDS and (question := self.match.question) and question.fallback:
            answered = self.match.answer(question.fallback)
            told = (
                answered.narration if answered.outcome == "refused" else answered.narration.without_asides()
            )
            passed = replace(
                answered, narration=passed.narration + told, events=passed.events + answered.events
            )
        if order.action not in BOX_COMMANDS and self.match.is_mid_command:
            reply = self.match.reply("refused", Declined("answer_first"), self.match.prompt())
        else:
            reply = self._carry_out(order, heard)
        return replace(
            reply,
            narration=passed.narration + reply.narration,
            events=passed.events + reply.events,
            rolled=passed.rolled or reply.rolled,
        )

    def _carry_out(self, order: Order, heard: str) -> Reply:
        handler = BOX_COMMANDS.get(order.action)
        return handler(self, order) if handler else self.match.carry_out(order, heard)

    def _answer(self, answer: Answer) -> Reply:
        dialogue = self._dialogue
        if dialogue is None:
            return self.match.answer(answer)
        choices = dialogue.question.choices if dialogue.question else ()
        if choices and answer not in choices and notices.PLAYS not in str(answer):
            return self._asking()
        return self._continue(dialogue, str(answer))

    def begin(self, dialogue: Dialogue) -> Reply:
        return self._continue(dialogue, None)

    def _continue(self, dialogue: Dialogue, answer: str | None) -> Reply:
        self._dialogue = None
        try:
            dialogue.question = next(dialogue.talk) if answer is None else dialogue.talk.send(answer)
        except StopIteration as finish:
            reply: Reply = finish.value
            return reply if reply.order else replace(reply, order=dialogue.order)
        self._dialogue = dialogue
        return self._asking()

    def _asking(self) -> Reply:
        return replace(
            self.match.reply("asked", self.prompt()), order=self._dialogue.order if self._dialogue else None
        )

    def drop_dialogue(self) -> bool:
        dialogue, self._dialogue = self._dialogue, None
        if dialogue:
            dialogue.talk.close()
        return dialogue is not None

    def lapse(self) -> None:
        """Time has passed, so a stray "yes" or "no, the orc" is no longer about what the box last said."""
        self._just_acted = False
        if not self._is_setting_up:
            self.drop_dialogue()
        self.match.lapse()
        self.listening_for = self._listening_for()

    def nudge(self) -> Reply | None:
        """What to say after a long silence, if anything."""
        question, (actor, foe) = self.question, self.suggestion()
        if self.is_paused or not (question or actor):
            return None
        if question and question.fallback and self._dialogue is None:
            return self.finished(self.match.answer(question.fallback))
        return self.announce(question or notices.Nudged(actor or "", foe))

    def doze(self) -> Reply | None:
        if self.is_paused:
            return None
        self.is_paused = True
        self.drop_dialogue()
        return self.announce(Notice("dozing"))

    def announce(self, *said: Event) -> Reply:
        return self.finished(self.match.reply("done", *said))

    def finished(self, reply: Reply, heard: str | None = None) -> Reply:
        """Every reply passes through here last, so that the box listens for what fits next."""
        is_saving = self.match.history.save.database.on_disk or not self.matches.launch.saved
        if is_saving != self._was_saving:
            warning = self.match.say(Notice("saving_again" if is_saving else "cannot_save"))
            reply, self._was_saving = replace(reply, narration=warning + reply.narration), is_saving
        action = reply.order.action if reply.order else None
        if reply.said and action not in NOT_WORTH_REPEATING:
            self.last_said = reply.said
        changed = reply.outcome in ("done", "asked") and action not in KEEP_THE_THREAD
        if reply.order and changed and not self.match.is_query(reply.order):
            is_last_move = reply.order == self.match.last_order and action not in BOX_COMMANDS
            self._just_acted = is_last_move and not self._dialogue
        self.listening_for = self._listening_for()
        return replace(reply, heard=heard)

    def _listening_for(self) -> tuple[Grammar, Context]:
        state = self.match.state
        grammar = self.matches.grammar.at(state, naming=self._is_setting_up)
        if self.is_paused:
            return grammar, Context(
                only=HEARD_WHILE_PAUSED | {ANSWER}, expects="yes_no" if self._dialogue else None
            )
        flags = {"after_action": self._just_acted, "naming": self._is_setting_up or state.phase != "fighting"}
        return grammar, replace(
            context_for(self.match.game, state, self.question),
            flags=frozenset(flag for flag, is_on in flags.items() if is_on),
            needs_wake_word=self.matches.grammar.wake_word is not None,
        )

    def close(self) -> None:
        self.drop_dialogue()
        self.match.history.close()


def _answer_to(question: Question | None, intent: Intent) -> Answer | None:
    if question is None:
        return None
    if intent.action != ANSWER:
        return question.answer_in(order_of(intent))
    value = intent.slots.get("value", "")
    return (value,) if isinstance(value, int) else value
