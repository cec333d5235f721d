import json
import logging

from pecia.shared.caller import Caller, acting_as
from pecia.shared.logs import JsonLines


def test_neither_arguments_nor_errors_bring_text_into_the_log(caplog):
    caplog.handler.setFormatter(JsonLines("indexing"))
    try:
        try:
            {}["the harbour froze"]
        except KeyError as error:
            raise ValueError(str(error)) from error
    except ValueError as error:
        with acting_as(Caller("request-7")):
            logging.getLogger("pecia").exception("%s: %d, %s, %s", "harbour", 3, error, "0" * 32)
    assert "harbour" not in caplog.text
    line = json.loads(caplog.text)
    assert line["message"] == f"…: 3, ValueError, {'0' * 32}"
    assert (line["request_id"], line["service"]) == ("request-7", "indexing")
    assert [one["type"] for one in line["errors"]] == ["ValueError", "KeyError"]
    assert "test_neither_arguments" in line["errors"][0]["stack"][0]
