"""The box's side of the conversation. Speech, typing and taps all come through here."""

from dataclasses import replace
from itertools import count

from combat.core.events import Event
from combat.shared.taking_part import unclaimed_starters
from intents.decide.text import understand
from intents.meaning import ANSWER, Decision, Intent
from talebox import notices
from talebox.adventures.engine.prompts import prompt
from talebox.conversation import obeying
from talebox.conversation.adventuring.answers import as_meant
from talebox.conversation.commands import BOX_COMMANDS
from talebox.conversation.expectations import Thread, expectations
from talebox.conversation.guessing import NO, beside_a_guess, guess_at
from talebox.conversation.learning import lesson, may_be_a_lesson, sentence_to_learn
from talebox.conversation.matches import Launch
from talebox.conversation.minding import minded, without_banned_words
from talebox.conversation.remarks import is_a_hello, is_a_remark
from talebox.conversation.sitting import Sitting
from talebox.notices import Declined, Notice, SetUpQuestion
from talebox.reply import Reply, order_of
from talebox.vocabulary import DEFAULT_WAKE_WORD

LONGEST_LINE = 1000
MOST_LESSONS_OFFERED = 3
"""In one sitting. "Remember that" still works afterwards."""
NOT_WORTH_REPEATING = frozenset({"repeat", "stop"})
KEEP_THE_THREAD = frozenset({"repeat", "stop", "why"})
"""After these, "no, the orc" still corrects the move before them."""


class Session(Sitting):
    """Not thread-safe, except that any thread may read `listening_for`."""

    def __init__(self, launch: Launch) -> None:
        super().__init__(launch)
        self._thread = Thread()
        self._was_saving = True
        self._lessons_offered = count()
        obeying.take_up_interview(self)
        self.listening_for = expectations(self, self._thread)

    def greeting(self) -> Reply:
        return self.finished(self.welcome())

    def type(self, text: str, *, magic: bool = False) -> Reply:
        if len(text) > LONGEST_LINE:
            return self.finished(self.decline("too_long"), text[:LONGEST_LINE])
        grammar, context = self.listening_for
        context = replace(context, needs_wake_word=False, flags=context.flags | {"naming"})
        decision = understand(text, grammar, context)
        return self.hear(replace(decision, heard=text, magic=magic or decision.magic), typed=True)

    def tap(self, intent: Intent, *, magic: bool = False) -> Reply:
        """A command that needs no understanding, as from a button."""
        self.is_paused = False
        return self.finished(obeying.obey(self, Decision("act", "", (intent,), magic=magic)), "")

    def hear(self, decision: Decision, *, typed: bool = False) -> Reply:
        if story := self.story_listening:
            decision = as_meant(story, decision, *self.listening_for, typed=typed)
        if doubted := self._thread.doubted:
            decision = beside_a_guess(decision, doubted)
        if self._is_a_hello(decision):
            reply = self.tell(Notice("hello"), self.prompt())
        elif decision.verdict == "ignore" or is_a_remark(self, decision):
            reply = self._not_understood(decision)
        elif decision.verdict == "ask" or (not typed and self._needs_a_check(decision.intents[0])):
            reply = self._clarify(decision)
        else:
            reply = obeying.obey(self, decision)
            if decision.left_over and reply.outcome != "ignored":
                reply = reply.with_remark(self.match.say(Notice("left_over")))
        return self.finished(self._with_lesson(reply, decision), decision.heard)

    def _with_lesson(self, reply: Reply, decision: Decision) -> Reply:
        if reply.outcome == "ignored":
            return reply
        thread, self.lesson = self._thread, None
        missed, guessed_at, thread.missed, thread.guessed_at = thread.missed, thread.guessed_at, "", ""
        wake_word, table = self.matches.grammar.wake_word or DEFAULT_WAKE_WORD, self.match.loaded.table
        if any(isinstance(event, notices.NotUnderstood) for event in reply.events):
            thread.missed = sentence_to_learn(decision.heard, wake_word, table.magic_word)
        elif decision.verdict == "ask":
            thread.guessed_at = sentence_to_learn(decision.heard, wake_word, table.magic_word)
        elif guessed_at and decision.intents[:1] == (NO,):
            thread.missed = guessed_at
        elif missed and reply.outcome != "refused" and may_be_a_lesson(decision):
            self.lesson = lesson(missed, order_of(decision.intents[0]))
            if next(self._lessons_offered) < MOST_LESSONS_OFFERED:
                return reply.with_remark(self.match.say(notices.LessonOffered(missed)))
        return reply

    def _is_a_hello(self, decision: Decision) -> bool:
        """With no name it is for the box only as the first thing said after the box has spoken."""
        is_free = decision.verdict == "ignore" or isinstance(self.question, SetUpQuestion)
        is_next = self._thread.has_spoken and not self._thread.unanswered
        is_for_the_box = decision.addressed or (is_next and not self.listening_for[1].needs_wake_word)
        return is_free and is_for_the_box and not self.is_paused and is_a_hello(self, decision.heard)

    def _needs_a_check(self, intent: Intent) -> bool:
        return intent.action == "assign_player" and not self.is_in_patient_interview

    def _not_understood(self, decision: Decision) -> Reply:
        if not (decision.addressed or decision.is_unclear):
            self._thread.near_misses = self._thread.near_misses + 1 if decision.is_near_miss else 0
            self._thread.last_ignored = decision.heard
            self._thread.was_prompted = decision.is_a_prompt
            return Reply("ignored")
        if self.is_paused:
            return self.decline("paused")
        if self.question or self.is_in_a_scene:
            return self._pardon()
        return self.match.reply("refused", notices.NotUnderstood(*self.suggestion()))

    def _clarify(self, decision: Decision) -> Reply:
        is_an_answer = obeying.answer_to(self.question, decision.intents[0]) is not None
        if decision.intents[0].action == "quit":  # It asks for itself, and once is enough.
            return obeying.obey(self, replace(decision, then=()))
        if guess := guess_at(self.question, decision.intents[0]):
            self._thread.doubted = decision
            return self._asking_again(guess)
        if is_an_answer or self.is_in_patient_interview:
            return self._pardon()
        if decision.intents[0].action == ANSWER:
            return Reply("ignored")
        return obeying.clarify(self, decision)

    def _pardon(self) -> Reply:
        return self._asking_again(Notice("pardon"), self.prompt())

    def _asking_again(self, *said: Event) -> Reply:
        order = self.interview.order if self.interview else self.match.last_order
        return replace(self.match.reply("asked", *said), order=order)

    def lapse(self) -> None:
        """Time has passed, so a stray "yes" or "no, the orc" is no longer about what the box last said."""
        self._thread, self.lesson = Thread(), None
        if self.interview and not self.interview.is_patient:
            self.drop_interview()
        self.match.lapse()
        self.listening_for = expectations(self, self._thread)

    def nudge(self) -> Reply | None:
        """What to say after a long silence, if anything."""
        question, (actor, foe) = self.question, self.suggestion()
        if self.is_in_a_scene and self.match.story and not (question or self.is_paused):
            return self.announce(prompt(self.match.game, self.match.story, is_nudge=True))
        if self.is_paused or not (question or actor):
            return None
        if question and question.fallback and self.interview is None:
            return self.finished(obeying.answer(self, question.fallback))
        mover = self.match.state.find(actor)
        if question is None and mover and mover.side == "heroes":
            is_nobodys = mover.name in unclaimed_starters(self.match.game, self.match.state)
            intent = Intent("box_plays", {"target": mover.name}) if is_nobodys else Intent("suggest")
            return self.finished(obeying.obey(self, Decision("act", "", (intent,), magic=True)))
        return self.announce(question or notices.Nudged(actor or "", foe))

    def doze(self) -> Reply | None:
        if self.is_paused:
            return None
        self.is_paused = True
        return self.announce(Notice("dozing"))

    def announce(self, *said: Event) -> Reply:
        return self.finished(self.tell(*said))

    def finished(self, reply: Reply, heard: str | None = None) -> Reply:
        """Every reply passes through here last, so that the box listens for what fits next."""
        if reply.order and reply.outcome in ("done", "asked"):
            reply = minded(self, reply)
        reply = without_banned_words(self, reply)
        if self.is_saving != self._was_saving:
            warning = self.match.say(Notice("saving_again" if self.is_saving else "cannot_save"))
            reply, self._was_saving = replace(reply, narration=warning + reply.narration), self.is_saving
        if _is_worth_repeating(reply):
            self.last_said = reply.said
        self._follow(reply)
        self.listening_for = expectations(self, self._thread)
        return replace(reply, heard=heard)

    def _follow(self, reply: Reply) -> None:
        thread, order = self._thread, reply.order
        if reply.outcome == "ignored":
            thread.unanswered, thread.was_prompted = (
                0 if thread.was_prompted else thread.unanswered + 1,
                False,
            )
            return
        thread.just_invited = bool(self.question or self.suggestion()[0] or self.is_in_a_scene)
        thread.has_spoken = True
        if not any(isinstance(event, notices.AnswerGuessed) for event in reply.events):
            thread.doubted = None
        thread.unanswered, thread.near_misses, thread.last_ignored = 0, 0, ""
        changed = order and reply.outcome != "refused" and order.action not in KEEP_THE_THREAD
        if order and changed and not self.match.is_query(order):
            is_last_move = order == self.match.last_order and order.action not in BOX_COMMANDS
            thread.just_acted = is_last_move and not self.interview

    def close(self) -> None:
        self.match.narrator.told.save()
        self.match.history.close()


def _is_worth_repeating(reply: Reply) -> bool:
    """ "Say that again" is about the story or the question, and never about an apology."""
    apologies = (Notice("pardon"), Declined("answer_first"))
    is_apology = any(one in apologies or isinstance(one, notices.NotUnderstood) for one in reply.events)
    return (
        bool(reply.said)
        and not is_apology
        and not (reply.order and reply.order.action in NOT_WORTH_REPEATING)
    )
