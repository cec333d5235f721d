"""Calls for clusters."""

from pecia.client.base import BaseClient


class ClusterCalls(BaseClient):
    pass
