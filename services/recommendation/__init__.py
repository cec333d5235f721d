"""Documents related to a text."""
