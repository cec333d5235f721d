"""The suffix index, its language models, and search."""
