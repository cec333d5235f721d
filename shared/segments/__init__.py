"""The index on disk, and how to read it. Only the indexing service builds segments."""
