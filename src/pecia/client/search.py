"""Calls for search, related documents and the deposit check."""

from pecia.client.base import BaseClient


class SearchCalls(BaseClient):
    pass
