"""Calls for word links and rewording."""

from pecia.client.base import BaseClient


class WordCalls(BaseClient):
    pass
