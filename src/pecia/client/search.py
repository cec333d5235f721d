"""Calls for search, related documents and the deposit check."""

from pecia.client.base import BaseClient, Call, Each
from pecia.shared.contracts import deposits, indexes
from pecia.shared.contracts.related import RELATED, RELATED_TO_TEXT
from pecia.shared.contracts.search import CONCORDANCE, FREQUENCY, NGRAMS, SEARCH


class SearchCalls(BaseClient):
    concordance = Call(CONCORDANCE)
    each_occurrence = Each(CONCORDANCE, lambda page: page.lines)
    frequency = Call(FREQUENCY)
    ngrams = Call(NGRAMS)
    search = Call(SEARCH)

    related = Call(RELATED)
    related_to_text = Call(RELATED_TO_TEXT)

    check = Call(deposits.CHECK)
    check_batch = Call(deposits.CHECK_BATCH)
    submit_check = Call(deposits.SUBMIT_CHECK)

    get_index = Call(indexes.GET_INDEX)
    merge_index = Call(indexes.MERGE_INDEX)
    index_meaning = Call(indexes.INDEX_MEANING)
    delete_meaning_index = Call(indexes.DELETE_MEANING_INDEX)
    prepare_index = Call(indexes.PREPARE_INDEX)
    read_segment = Call(indexes.READ_SEGMENT)
