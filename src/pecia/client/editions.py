"""Calls for editions."""

from pecia.client.base import BaseClient


class EditionCalls(BaseClient):
    pass
