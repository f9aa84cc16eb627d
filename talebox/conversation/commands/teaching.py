""" "Remember that", and forgetting what was taught."""

from talebox.conversation.command import AnyPlay, Aside
from talebox.conversation.learning import LEARNT, MOST_LEARNT
from talebox.conversation.sitting import Sitting
from talebox.notices import Notice, SentenceLearnt
from talebox.reply import Reply


class RememberSentence(Aside):
    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        lesson, history = sitting.lesson, sitting.match.history
        if lesson is None:
            return sitting.decline("nothing_to_learn")
        if len(history.household[LEARNT]) >= MOST_LEARNT:
            return sitting.decline("learnt_enough")
        sitting.lesson = None
        snapshot = LEARNT.put(history.snapshot, lesson.sentence, lesson.meaning)
        return sitting.match.step_to(play.order, snapshot, SentenceLearnt(lesson.sentence), sitting.prompt())


class ForgetSentences(Aside):
    for_grown_up = True

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        snapshot = sitting.match.history.snapshot
        for sentence in sitting.match.history.household[LEARNT]:
            snapshot = LEARNT.remove(snapshot, sentence)
        return sitting.match.step_to(play.order, snapshot, Notice("sentences_forgotten"))


COMMANDS = {"remember_sentence": RememberSentence, "forget_sentences": ForgetSentences}
