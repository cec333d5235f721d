"""The fitted numbers of the verdict on rewording.

They were tuned together on the `clough` and `clough-unrelated` sets of docs/figures.md, which are
short answers in English. Which of them were only reasoned was not recorded.
"""

# Text without stops is cut at this many words, so that no sentence is like everything.
LONGEST_SENTENCE = 60
# Words that begin with so many equal letters are taken for forms of one word.
STEM = 6
# Where neither text has spaces, so many letters count as a word.
LETTERS_A_WORD = 5

# The sentences of the source that each sentence is compared with in full.
CANDIDATES = 3
# A word in more sentences than this does not help to choose among them.
MOST_POSTINGS = 300
# Fewer shared words than this are a term of the subject, or chance, unless they are the whole
# of two sentences that are not very short.
FEWEST_WORDS = 6
SHORTEST_SENTENCE = 4
# Words in another order count towards those only if so much of the sentence is shared.
REORDERED = 0.75
# A longer source has more that fits by chance: one more word is needed each time it triples.
SHORT_SOURCE = 500
# In scripts without spaces each character is taken for a word, and a real word has about two.
CHARACTERS_A_WORD = 2
# Words that two writers chose apart seldom stand this close together in both their sentences.
NEAR = 2
# The credit for a shared word with no such neighbour.
LONE_WORD = 0.5
# A different word of the same part of speech in the same place: the mark of rewording.
REPLACED_WORD = 0.5
# Sentences on one subject reach the first score; from the second up, one is the other reworded.
CHANCE, CERTAIN = 0.3, 0.7

# Independent answers to one question reach 0.05, and heavy rewordings begin at 0.11.
THRESHOLD = 0.085
# A long text is judged by its most reworded stretch, so that one page in a thesis is not lost.
STRETCH = 400
