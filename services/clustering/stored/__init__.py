"""The clusters of a collection, kept in the store."""
