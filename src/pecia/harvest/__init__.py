"""Harvesting a repository over OAI-PMH into a collection."""
