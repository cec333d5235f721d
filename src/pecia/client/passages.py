"""Calls for parallel passages."""

from pecia.client.base import BaseClient, Call
from pecia.shared.contracts.passages import COMPARE, FIND


class PassageCalls(BaseClient):
    compare = Call(COMPARE)
    find = Call(FIND)
