"""Calls for parallel passages."""

from pecia.client.base import BaseClient, Call
from pecia.shared.contracts.passages import COMPARE


class PassageCalls(BaseClient):
    compare = Call(COMPARE)
