"""Calls for the reports of checks, and for kept checks."""

from pecia.client.base import BaseClient, Call, Each
from pecia.shared.contracts import kept_checks as api


class CheckCalls(BaseClient):
    report_checks = Call(api.REPORT_CHECKS)
    export_checks = Call(api.EXPORT_CHECKS)

    keep_checks = Call(api.KEEP_CHECKS)
    list_kept_checks = Call(api.LIST_KEPT_CHECKS)
    each_kept_check = Each(api.LIST_KEPT_CHECKS, lambda page: page.checks)
    get_kept_check = Call(api.GET_KEPT_CHECK)
    export_kept_check = Call(api.EXPORT_KEPT_CHECK)
    dismiss = Call(api.DISMISS)
    delete_dismissal = Call(api.DELETE_DISMISSAL)
    announce_check = Call(api.ANNOUNCE_CHECK)
    delete_kept_check = Call(api.DELETE_KEPT_CHECK)
