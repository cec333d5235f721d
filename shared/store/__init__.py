"""The database: everything that cannot be worked out again."""
