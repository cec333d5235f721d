"""Calls for parallel passages."""

from pecia.client.base import BaseClient, Call
from pecia.shared.contracts.best_text import BEST_TEXT
from pecia.shared.contracts.passages import COMPARE, FIND
from pecia.shared.contracts.synopsis import SYNOPSIS


class PassageCalls(BaseClient):
    best_text = Call(BEST_TEXT)
    compare = Call(COMPARE)
    find = Call(FIND)
    synopsis = Call(SYNOPSIS)
