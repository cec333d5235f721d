"""The index for meaning: its upkeep, and searching it for a line."""
