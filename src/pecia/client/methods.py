"""The calls of every area, in one class."""

from pecia.client.access import AccessCalls
from pecia.client.checks import CheckCalls
from pecia.client.clusters import ClusterCalls
from pecia.client.collections import CollectionCalls
from pecia.client.editions import EditionCalls
from pecia.client.passages import PassageCalls
from pecia.client.quotations import QuotationCalls
from pecia.client.reading import ReadingCalls
from pecia.client.search import SearchCalls
from pecia.client.words import WordCalls


class Client(
    AccessCalls,
    CheckCalls,
    ClusterCalls,
    EditionCalls,
    SearchCalls,
    WordCalls,
    PassageCalls,
    QuotationCalls,
    ReadingCalls,
    CollectionCalls,
):
    """Every operation as a method: `Client()` in this process, `Client(url)` on a server."""
