import httpx
import pytest

from pecia import Client


@pytest.fixture
def proxied(monkeypatch):
    monkeypatch.setenv("PECIA_ALLOWED_HOSTS", "pecia.example, other.example")


def test_a_foreign_page_can_neither_read_nor_change(server):
    url = f"{server.rest}/v1/collections"
    with httpx.Client() as http:
        for headers in (
            {"Host": "rebound.example:8000"},
            {"Host": "localhost.rebound.example"},
            {"Origin": "https://foreign.example"},
            {"Origin": "http://127.0.0.1:1"},
            {"Origin": "null"},
            {"Sec-Fetch-Site": "cross-site"},
            {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"},
        ):
            read = http.get(url, headers=headers)
            change = http.post(url, headers=headers, content='{"name": "planted"}')
            assert (read.status_code, change.status_code) == (403, 403), headers
            assert read.json()["field"] in headers
    assert Client(server.rest).list_collections().collections == []


def test_the_servers_own_pages_and_names_are_let_in(proxied, server):
    with httpx.Client() as http:
        for headers in (
            {"Origin": server.rest, "Sec-Fetch-Site": "same-origin"},
            {"Host": "LOCALHOST:8000", "Origin": "http://localhost:8000"},
            {"Host": "[::1]"},
            {"Host": "pecia.example", "Origin": "https://pecia.example"},
        ):
            assert http.get(f"{server.rest}/v1/collections", headers=headers).is_success, headers
        a_link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
        assert http.get(f"{server.rest}/openapi.json", headers=a_link).is_success
