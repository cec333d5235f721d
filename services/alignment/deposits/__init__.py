"""The deposit check."""
