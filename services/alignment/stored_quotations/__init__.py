"""One collection's quotations of another."""
