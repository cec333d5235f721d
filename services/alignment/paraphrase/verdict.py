"""Judge one pair of texts, and set out the evidence."""

import re

import numpy as np
from rapidfuzz.distance import LCSseq

from pecia.services.alignment.paraphrase import fitted
from pecia.services.alignment.paraphrase.conllu import read_conllu
from pecia.services.alignment.paraphrase.partners import Partner, find_partners, reworded_words
from pecia.services.alignment.paraphrase.pos_lcs import pos_lcs
from pecia.services.alignment.paraphrase.sentences import Sentences, read_sentences
from pecia.services.alignment.paraphrase.tagging import Taggers, tagger_for, tagger_language
from pecia.shared.contracts.paraphrase import (
    ParaphraseOptions,
    ParaphrasePair,
    SentencePair,
    SharedWord,
    Verdict,
)
from pecia.shared.contracts.words import Range
from pecia.shared.errors import BadInputError, TooLargeError
from pecia.shared.text.folding import folding

# The paper's counts compare every two sentences, all of them tagged.
_MOST_COUNTED_WORDS = 400_000


def judge(pair: ParaphrasePair, options: ParaphraseOptions) -> Verdict:
    a, b, taggers, language = _read(pair, options)
    notes = []
    if not (len(a) and len(b)):
        notes.append(f"Text {'b' if len(a) else 'a'} has no words.")
    elif min(len(a.forms), len(b.forms)) < fitted.SHORTEST_SENTENCE:
        notes.append(
            f"A text of fewer than {fitted.SHORTEST_SENTENCE} words is too short to judge."
        )
    elif not taggers:
        notes.append(_no_tagger(options))
    partners = list(find_partners(a, b, taggers, options.min_tags))
    reworded = reworded_words(a, partners)
    totals = np.append(0, reworded.cumsum(dtype=np.float64))
    stretch = min(len(reworded), fitted.STRETCH)
    score = float((totals[stretch:] - totals[:-stretch]).max()) / stretch if stretch else 0.0
    by_paper, counts = options.method == "pos-lcs", None
    if len(a.forms) + len(b.forms) > _MOST_COUNTED_WORDS:
        problem = f"The paper's counts are for at most {_MOST_COUNTED_WORDS:,} words in all."
        if by_paper:
            raise TooLargeError(problem)
        notes += [problem] if options.counts and taggers else []
    elif taggers and (options.counts or by_paper):
        counts = pos_lcs(a, b, taggers, options.min_tags)
    elif by_paper and len(a) and len(b):
        raise BadInputError(
            "pos-lcs needs tags: name the language, or give CoNLL-U", field="method"
        )
    if by_paper:
        score = (counts and counts.sim_score) or 0.0
    threshold = (
        (0 if by_paper else fitted.THRESHOLD) if options.threshold is None else options.threshold
    )
    shown = sorted(sorted(partners, key=lambda one: -one.score)[: options.limit])
    if 0 < len(shown) < len(partners):
        notes.append(f"These are the {len(shown):,} closest of {len(partners):,} sentence pairs.")
    return Verdict(
        id=pair.id,
        score=round(score, 6),
        reused=round(score, 6) > threshold,
        threshold=threshold,
        coverage=round(totals[-1] / max(len(reworded), 1), 4),
        language=language,
        basis="structure and words" if taggers else "words",
        sentences=[_evidence(one, a, b, taggers, options.conllu) for one in shown],
        pos_lcs=counts,
        notes=notes,
    )


def _read(
    pair: ParaphrasePair, options: ParaphraseOptions
) -> tuple[Sentences, Sentences, Taggers, str | None]:
    if options.conllu:
        one, other = read_conllu(pair.a, "a"), read_conllu(pair.b, "b")
        ends = one.sentence_ends, other.sentence_ends
        a, b = read_sentences((one.text, other.text), folding(options), ends)
        tagged = one.is_tagged and other.is_tagged
        return a, b, (one.tagger(a), other.tagger(b)) if tagged else None, None
    a, b = read_sentences((pair.a, pair.b), folding(options))
    language = tagger_language(options.language, pair.a, pair.b)
    return a, b, (tagger_for(a, language), tagger_for(b, language)) if language else None, language


def _no_tagger(options: ParaphraseOptions) -> str:
    if options.conllu:
        return "Judged on words alone: a text has no tags in its UPOS or XPOS column."
    if options.language:
        return f"Judged on words alone: there is no tagger for {options.language!r}."
    return "Judged on words alone: the texts do not seem to be both English, German or Dutch."


def _evidence(
    partner: Partner, a: Sentences, b: Sentences, taggers: Taggers, conllu: bool
) -> SentencePair:
    def span(side: Sentences, first: int, last: int) -> Range:
        return Range(int(side.starts[first]), int(side.ends[last]))

    def text(side: Sentences, span: Range) -> str:
        written = side.text[span.start : span.end]
        return re.sub(" +", " ", written) if conllu else written

    here, there = a.words(partner.a), b.words(partner.b)
    in_a, in_b = span(a, here.start, here.stop - 1), span(b, there.start, there.stop - 1)
    pairs = [(span(a, i, i), span(b, j, j)) for i, j in partner.shared]
    words = [SharedWord(one, other, text(a, one)) for one, other in pairs]
    structure = []
    if taggers:
        tags = taggers[0](partner.a).tags
        blocks = LCSseq.editops(tags, taggers[1](partner.b).tags).as_matching_blocks()
        structure = [tag for start, _, size in blocks for tag in tags[start : start + size]]
    score = round(partner.score, 3)
    return SentencePair(in_a, in_b, text(a, in_a), text(b, in_b), score, structure, words)
