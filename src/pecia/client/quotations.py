"""Calls for a collection's quotations of another."""

from pecia.client.base import BaseClient, Call, Each
from pecia.shared.contracts import stored_quotations as api


class QuotationCalls(BaseClient):
    find_quotations = Call(api.FIND_QUOTATIONS)
    list_references = Call(api.LIST_REFERENCES)
    list_quotations = Call(api.LIST_QUOTATIONS)
    each_quotation = Each(api.LIST_QUOTATIONS, lambda page: page.quotations)
    get_passage_index = Call(api.GET_PASSAGE_INDEX)
    export_quotations = Call(api.EXPORT_QUOTATIONS)
    get_quotation_findings = Call(api.GET_QUOTATION_FINDINGS)
    delete_quotations = Call(api.DELETE_QUOTATIONS)
