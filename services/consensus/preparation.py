"""From documents to a fitted model: prepare, choose and order the witnesses, and cut windows."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz import fuzz, process

from pecia.services.consensus.fitted import SAME_NOTE
from pecia.services.consensus.model.fitting import Recipe
from pecia.services.consensus.symbols import DIGIT, LETTER, Alphabet, classes_of
from pecia.services.consensus.witnesses.kinship import Kinship, kinship
from pecia.services.consensus.witnesses.passages import without_repeats, without_strays
from pecia.services.consensus.witnesses.quotes import with_like_quotes
from pecia.services.consensus.witnesses.scaffold import scaffold_of
from pecia.services.consensus.witnesses.witness import Witness, witness_of
from pecia.shared.compute.arrays import Float64s, Int32s
from pecia.shared.compute.parallel import parallel_map
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.editions import MAX_CHARACTERS, MAX_WITNESSES
from pecia.shared.errors import BadInputError, TooLargeError
from pecia.shared.pages.lines import NOTE
from pecia.shared.text.counts import listed

_SHORTEST_NOTE = 15
# The priors can side with one witness in three, so its columns must be match states too.
RECIPES = {
    "priors": Recipe(least_support=0.24, rounds=2),
    "baum-welch": Recipe(least_support=0.5, rounds=2),
    "paper": Recipe(least_support=0.5, rounds=0),
}


@dataclass(frozen=True)
class WitnessSet:
    """The witnesses of one work, best first, and those that were turned away, with the reason."""

    witnesses: list[Witness]
    rejected: dict[str, str]
    kin: Kinship
    alphabet: Alphabet
    scaffold: Int32s

    def weights(self, method: str) -> Float64s:
        if method == "paper":
            return np.ones(len(self.witnesses))
        return self.kin.independence() * self.kin.quality()


def gather(documents: Sequence[Document], preferred: str | None = None) -> WitnessSet:
    _check_size(documents)
    prepared = parallel_map(
        lambda one: without_repeats(witness_of(one)), documents, stage="Reading the witnesses"
    )
    prepared = _with_like_notes(prepared, documents)
    worded = [bool(np.any(classes_of(one.codes) & (LETTER | DIGIT))) for one in prepared]
    rejected = {one.name: "empty" for one, ok in zip(prepared, worded, strict=True) if not ok}
    witnesses = [one for one in prepared if one.name not in rejected]
    if not witnesses:
        raise BadInputError(
            f"No text was found in {_listed(prepared)}. A scan needs OCR to be a witness."
        )
    # Ties are broken by content, so that the order in which witnesses are given never matters.
    witnesses.sort(key=lambda one: (hashlib.sha256(one.codes.tobytes()).digest(), one.name))
    alphabet = Alphabet.of([one.codes for one in witnesses])
    kin = kinship(witnesses, alphabet.bits)
    family = kin.family([len(one.codes) for one in witnesses])
    if len(family) == 1 < len(witnesses):
        raise BadInputError(
            f"{_listed(witnesses)} have too little in common to be copies of one text. "
            "Give copies of the same work; if these are pages of one copy, give their folder."
        )
    rejected |= {one.name: "another work" for at, one in enumerate(witnesses) if at not in family}
    kin = kin.of(family)
    witnesses = without_strays([witnesses[at] for at in family], kin, alphabet.bits, preferred)
    witnesses = with_like_quotes(witnesses, preferred)
    texts = [one.codes for one in witnesses]
    alphabet = Alphabet.of(texts)
    return WitnessSet(witnesses, rejected, kin, alphabet, scaffold_of(texts, alphabet.bits))


def _with_like_notes(witnesses: Sequence[Witness], documents: Sequence[Document]) -> list[Witness]:
    """A note that one witness shows for one is a note in all."""
    notes = [[aside.text for aside in one.asides if aside.kind == NOTE] for one in witnesses]
    every = sorted({text for own in notes for text in own if len(text) >= _SHORTEST_NOTE})
    found = []
    for witness, document, own in zip(witnesses, documents, notes, strict=True):
        lacking = [
            text
            for text in every
            if not process.extractOne(text, own, scorer=fuzz.ratio, score_cutoff=SAME_NOTE)
        ]
        found.append(without_repeats(witness_of(document, lacking)) if lacking else witness)
    return found


def _check_size(documents: Sequence[Document]) -> None:
    if not documents:
        raise BadInputError("There are no witnesses. Give at least one copy of the text.")
    if len(documents) > MAX_WITNESSES:
        raise TooLargeError(
            f"{len(documents):,} witnesses are more than the limit of {MAX_WITNESSES}. "
            "If these are pages, give each copy's folder."
        )
    if sum(len(one.text) for one in documents) > MAX_CHARACTERS:
        raise TooLargeError(
            f"The witnesses have more than {MAX_CHARACTERS:,} characters. Take a volume at a time."
        )


def _listed(witnesses: Sequence[Witness]) -> str:
    return listed(sorted(one.name for one in witnesses))
