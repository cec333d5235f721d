"""Align one pair of texts, from a request's options to its reply."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pecia.services.alignment.words import fitted
from pecia.services.alignment.words.corrections import corrected, suggest
from pecia.services.alignment.words.edges import NO_EDGES, Edges
from pecia.services.alignment.words.evaluation import score_links
from pecia.services.alignment.words.lexicon import lexicon
from pecia.services.alignment.words.links import described
from pecia.services.alignment.words.probable import probable_links
from pecia.services.alignment.words.tokens import Words, read_words
from pecia.shared.contracts.languages import Language
from pecia.shared.contracts.passages import Span
from pecia.shared.contracts.words import AlignOptions, KnownLink, Range, WordAlignment, WordPair
from pecia.shared.errors import BadInputError
from pecia.shared.text.folding import folding

if TYPE_CHECKING:
    from pecia.services.alignment.words.vectors import Vectors
    from pecia.shared.meaning.model import Model


class Aligner:
    """What all the pairs of one request share."""

    def __init__(
        self, options: AlignOptions, vectors: "Vectors | None", model: "Model | None"
    ) -> None:
        """The `model` is for the pairs that are aligned `by_meaning`."""
        own = options.own_languages
        if options.confusables:
            own = [*own, Language(name="confusables", confusables=options.confusables)]
        self.options, self.vectors, self.model = options, vectors, model
        self.lexicon, self.spelling = lexicon(options.languages, own), folding(options)

    def align(self, pair: WordPair) -> WordAlignment:
        options, a, b = self.options, pair.a, pair.b
        in_a = _within(a, pair.passage.a if pair.passage else None, "a")
        in_b = _within(b, pair.passage.b if pair.passage else None, "b")
        words = read_words(a[in_a], b[in_b], self.lexicon, self.spelling)
        model = self.model if by_meaning(options, pair) else None
        edges = self._link(words) if len(words.a) and len(words.b) and not model else NO_EDGES
        if pair.passage:
            for side, start in (words.a, in_a.start), (words.b, in_b.start):
                side["start"] += start
                side["end"] += start
        if model:
            from pecia.services.alignment.words.translated import links_by_meaning, sentences_of

            sentences, corrections = sentences_of(model, pair, in_a, in_b), []
            linked = links_by_meaning(model, pair, sentences, words, options.min_score or 0)
            links, unlinked_a, unlinked_b = linked
        else:
            links, unlinked_a, unlinked_b = described(edges, words, self.lexicon)
            sentences, corrections = [], suggest(links, a, b, options.correct)
        alignment = WordAlignment(
            id=pair.id, links=[], unlinked_a=[], unlinked_b=[], corrections=[], notes=[]
        )
        # Set afterwards, as there is nothing to validate in them.
        vars(alignment).update(
            links=links, unlinked_a=unlinked_a, unlinked_b=unlinked_b, corrections=corrections
        )
        alignment.sentences = sentences
        if not links:
            alignment.notes = [_why_empty(words)]
        own = a if options.correct == "a" else b
        if options.corrected_text:
            alignment.corrected_text = corrected(own, corrections)
        if kind := options.corrected_format:
            from pecia.services.alignment.words.corrected_pages import corrected_file

            if pair.layout and not pair.layout.fits(len(own)):
                raise BadInputError("points outside the text that is corrected", field="layout")
            alignment.corrected_file = corrected_file(kind, own, pair.layout, corrections)
        if pair.gold:
            _check_offsets([*pair.gold, *pair.possible], a, b)
            alignment.scores = score_links(links, pair.gold, pair.possible, words)
        if options.export:
            from pecia.services.alignment.words.export import exported

            sides = Range(in_a.start, in_a.stop), Range(in_b.start, in_b.stop)
            alignment.export = exported(options.export, alignment, pair, sides)
        return alignment

    def _link(self, words: Words) -> Edges:
        options = self.options
        meanings = self.vectors.meanings(words, options.alpha) if self.vectors else None
        if options.method == "probable":
            least = options.min_score or fitted.LEAST_CERTAINTY
            return probable_links(words, self.lexicon, meanings, least)
        from pecia.services.alignment.words.best_path import Scoring, best_path_links

        match, mismatch, gap = map(float, (options.match, options.mismatch, options.gap))
        scoring = Scoring(match, mismatch, gap, local=options.method == "smith-waterman")
        least = options.min_score or fitted.LEAST_SIMILARITY
        return best_path_links(words, self.lexicon, meanings, least, scoring)


def by_meaning(options: AlignOptions, pair: WordPair) -> bool:
    return options.translations or (pair.passage is not None and pair.passage.by == "meaning")


def _within(text: str, span: Span | None, side: str) -> slice:
    if span is None:
        return slice(0, len(text))
    _check_span(span, text, f"passage.{side}")
    return slice(span.start, span.end)


def _check_offsets(links: Sequence[KnownLink], a: str, b: str) -> None:
    for link in links:
        _check_span(link.a, a, "gold")
        _check_span(link.b, b, "gold")


def _check_span(span: Span | Range, text: str, field: str) -> None:
    if not 0 <= span.start <= span.end <= len(text):
        problem = f"{span.start} to {span.end} is not within a text of {len(text):,} characters"
        raise BadInputError(problem, field=field)


def _why_empty(words: Words) -> str:
    if len(words.a) and len(words.b):
        return "No words could be linked: the texts seem to be unrelated."
    if len(words.a) or len(words.b):
        return f"Text {'b' if len(words.a) else 'a'} has no words."
    return "Neither text has any words."
