"""Calls for collections, documents and jobs."""

from pecia.client.base import BaseClient


class CollectionCalls(BaseClient):
    pass
