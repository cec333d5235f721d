"""The calls that mend an edition's structure."""
