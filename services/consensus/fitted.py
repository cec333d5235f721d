"""The numbers by which an edition is made. Those about a page's parts are in `pages.fitted`.

The weights under "Confidence" come from a regression, whose editions were not recorded. For the
rest no procedure is recorded, nor which book decided which. All have been measured only on the sets
under `consensus` in docs/figures.md (chapter, finn, finn-chapter, fraktur and book), so take them
as fitted to those: real and generated OCR of three novels, in English and German.
"""

import numpy as np

# --- Matching the witnesses
# A difference of more than about two lines is a lost or added passage; a lesser one is left to
# the model, as is any stretch without anchors that has a like length in both texts.
LONG = 120
LONGEST_UNANCHORED = 250
# Longer stretches are aligned letter by letter, if that is affordable and half the letters agree.
AFFORDABLE, LEAST_SIMILARITY = 50_000, 0.5
# Letters carry about half the entropy that their frequencies suggest, and an anchor must be
# unlikely in a text of this length.
SPARE_BITS = 14
# Copies of a work, even poor ones, share more of the shorter text than a quotation or a
# publisher's boilerplate does.
LEAST_SHARED = 0.15
# Copies of one typesetting share the compositor's slips and damaged type, but not the scanner's.
SHARED_SLIPS = 0.2
# A gap's ends are known to within the distance between anchors.
GAP_SLACK = 60
# A passage stands elsewhere if this share of it is anchored there.
FOUND_AGAIN = 0.4
# Likeness in percent of two readings of one page.
SAME_PAGE = 80
# Title pages and advertisements are thick with capitals and figures.
DISPLAY_EXCESS = 0.06
# What lies before or after the other witnesses is the work itself if it is this much of a copy.
LARGEST_PARATEXT = 0.1

# --- The profile
# Sum-of-pairs costs, where a substitution costs 1. Symbols of one kind, such as a letter in
# its two cases, nearly match. Opening a gap costs extra, so that a stray word stays in one piece.
KINDRED, INDEL, GAP_OPENING = 0.3, 0.8, 0.3
# How far a path may stray from the diagonals between the window's corners: a short word, and
# more in a window that is long because the witnesses differ.
BAND, BAND_SHARE = 6, 6
# Dirichlet pseudocounts: about one witness in all, who slips a few times in a hundred and
# whose slips come in runs.
MOVE_PRIOR = (0.94, 0.03, 0.03, 0.6, 0.4, 0.6, 0.4)
EMISSION_PRIOR = 0.3

# --- Reading with priors
# Pseudocounts with which a witness's own confusions lean on those of all, and those on chance.
TOWARDS_ALL, TOWARDS_CHANCE = 60.0, 30.0
# A confusion seen once may be the very column that is being judged.
DISCOUNT = 0.8
# How often a line ends after a real hyphen, and how often at any other place in a word.
BREAK_AT_HYPHEN, BREAK_IN_WORD = 0.06, 0.004
# No context makes up for odds this long, in nats.
HOPELESS = 16.0
# The voice of a word that its OCR engine gave no confidence, and of a lone suspect line.
LEAST_VOICE, SUSPECT_VOICE = 0.5, 0.1
# What a character costs, in nats, that OCR makes of specks and prose seldom holds.
STRAY_COST = 3.0
# A split is an edition's if one change shows it this many times as often as it shows any split
# that differs by one witness, and a few times more.
OUTNUMBERS, BEYOND_CHANCE = 2, 4
# Among thousands of changes some do so by chance, so they must make up this much of the split.
LEAST_OF_SPLIT = 0.4
# Witnesses slip at the same hard places, so they count for less than if they were independent.
WITNESS_WEIGHT = 0.8
# What the reading of the less attested edition costs, in nats. Only a non-word makes that up.
OTHER_EDITION = 14.0
# A character that one witness has this often, in share and in number, is no accident of its OCR.
USUAL_SHARE, FEWEST_USES = 0.001, 10
# The most paths that are followed, and how far in nats one may lie behind the best.
BEAM, BEAM_WIDTH = 8, 18.0
# Pseudocounts with which a context leans on the next shorter one: a few, and a share of its count.
BACKING, BACKING_SHARE = 10.0, 0.5
# No symbol costs more than this, in nats, or a rare name would be cheaper to delete than to keep.
HIGHEST_COST = 7.5
# In nats, for [other, small letter, capital, digit] followed by each of them: wa1k, 185o, faCe.
ODD_NEIGHBOURS = np.array([[0, 0, 0, 0], [0, 0, 2, 3], [0, 0, 0, 3], [0, 3, 3, -2]], np.float64)

# --- Words and paragraphs
# Misreadings keep most of a phrase's letters; readings less alike than this are other words.
OTHER_WORDING = 0.55
# The log odds of a reading that was chosen by rule, not by the model.
BY_RULE = 1.0
# A transcription with fewer slips a word than this was proofread: all its readings are meant.
PROOFREAD = 0.0005
# The log odds of a word that was joined on the evidence of the vocabulary alone.
JOINED_ODDS = 4.0
# The evidence for a paragraph within a witness's line, beside that of `pages.fitted` at its start.
MID_LINE = -2.0
# The mean evidence for a paragraph where nearly every witness shows one.
SET_OFF_BY_ALL = 2.8
# In percent of likeness: what a speck costs a reading, and what makes two words one.
SPECK_COST, SAME_WORD = 10, 75
# Likeness in percent of two readings of one note or caption.
SAME_NOTE = 62
# A speaker is judged with this many on either side, who have at most this many blocks each.
SPEECHES_AROUND, BLOCKS_A_SPEECH = 3, 3
# A foreign phrase that is not in italics has this many words, each under this share of the book.
SHORTEST_PHRASE, RARE_WORD = 3, 0.0002

# --- Confidence
# What each sign adds to a word's log odds, from a logistic regression on the errors in editions
# of one to seven witnesses. The number of witnesses counts for little once they disagree.
BASE_ODDS, MODEL_ODDS, UNDISPUTED_VOICES, DISPUTED_VOICES = -1.1, 0.55, 2.5, 0.4
OTHER_READINGS, DIVIDED, FAMILIARITY, SPECKED = -0.3, -1.0, 0.6, -1.4
# The model takes the witnesses for independent, so odds longer than this say no more.
LONGEST_ODDS = 6.0
# A word that stands undisputed this often is as familiar as any.
FAMILIAR = 100
# A doubt about a comma troubles a listener less than one about a letter, by this many nats.
PUNCTUATION_MATTERS_LESS = 7.0
# What each sign adds to the log odds of a word that one witness alone has. From a logistic
# regression on single copies of chapter, finn and fraktur, of a play, a book of poems and a
# treatise, and of clean texts. A copy's noise is the logarithm of its share of flawed words.
LONE_SIGNS = {
    "base": 0.5,
    "familiarity": 0.8,
    "a slip from a common word": -1.15,
    "strange letters": -0.3,
    "specks": -2.9,
    "the copy's noise": -0.58,
    "rated by the engine": -2.1,
    "the engine's doubt": -1.1,
}
# Without an engine's ratings each specked word stands for some flawed ones. No copy has none.
FLAWS_A_SPECK, FLAWLESS = 5.0, 0.001

# Rebuilding a passage. Set on benchmarks/families.py, and by reading the results on `wire`.
# A copy has a window's words if this share of their characters are equal.
SAME_WORDS = 0.55
# The longest stretch that the first copy may have lost, and the others restore.
LONGEST_LOST = 200
# The most copies that vote on a window. Each weighs this power of its likeness to the first.
MOST_VOTERS, LIKENESS_POWER = 11, 2
# The share of their weight with which a letter stands even in a word that no copy has.
CLEAR_MAJORITY = 0.55
