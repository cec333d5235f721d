"""The numbers by which translations are ranked. They were reasoned, and checked on `news`."""

# A document whose letters follow this much of the text is not looked at for its meaning.
FOUND_BY_LETTERS = 0.3
# Candidates that are read beyond the hits wanted.
MORE_CANDIDATES = 5
