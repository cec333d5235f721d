"""Meaning across languages and wordings, from a sentence model. It needs the extra `meaning`."""
