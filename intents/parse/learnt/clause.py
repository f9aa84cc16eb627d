"""A stretch of a sentence, ready to be read."""

from dataclasses import dataclass, replace
from functools import cached_property

from intents.lang.en import roles
from intents.parse.learnt.descriptions import name_in, with_descriptions, with_sound_alikes
from intents.parse.learnt.terms import FOE, FOES, Term, find_terms, words_in
from intents.parse.loose_sentence import LooseSentence
from intents.words import Words


@dataclass(frozen=True)
class Clause:
    sentence: LooseSentence
    terms: tuple[Term, ...]
    is_addressed: bool = False
    subject: tuple[Term, ...] = ()
    """The terms at the front that were carried over from the clause before."""

    @classmethod
    def of(
        cls, sentence: LooseSentence, span: range, *, spoken: bool, is_addressed: bool = False
    ) -> "Clause":
        terms = find_terms(sentence, span, spoken=spoken)
        described = with_descriptions(terms, sentence.context.describing)
        if spoken:
            described = [with_sound_alikes(term, sentence.context.describing) for term in described]
        return cls(sentence, tuple(described), is_addressed)

    def part(self, start: int, end: int | None = None, subject: tuple[Term, ...] = ()) -> "Clause":
        return replace(self, terms=(*subject, *self.terms[start:end]), subject=subject)

    @cached_property
    def words(self) -> Words:
        return words_in(self.terms)

    @property
    def span(self) -> range:
        """Of the sentence's tokens."""
        return range(self.terms[len(self.subject)].start, self.terms[-1].end)

    @property
    def text(self) -> str:
        return self.sentence.as_typed(self.span.start, self.span.stop)

    @property
    def names_a_foe(self) -> bool:
        """With a description or without."""
        values = (str(term.value) for term in self.terms if term.word in (FOE, FOES))
        return any(not value.startswith("@") or name_in(value) for value in values)

    @property
    def is_a_wh_question(self) -> bool:
        return self.words[0] in roles.WH_WORDS and self.word_at(1) != "about"

    @property
    def is_a_question(self) -> bool:
        harmless = self.sentence.talk.harmless
        opening = next((at for at, word in enumerate(self.words) if word not in harmless), 0)
        is_inverted = self.words[opening] in roles.ASKING and self.word_at(opening + 1) in roles.AFTER_ASKING
        return is_inverted or self.is_a_wh_question or self.sentence.tokens[self.span.stop - 1].ends_question

    def word_at(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def pauses_after(self, at: int) -> bool:
        return self.sentence.tokens[self.terms[at].end - 1].ends_clause

    def said(self, term: Term) -> Words:
        return self.sentence.words[term.start : term.end]
