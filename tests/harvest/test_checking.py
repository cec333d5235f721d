"""A harvest that checks each new record, and the webhook that announces those to review."""

import json

import httpx

from pecia import Client
from tests import samples
from tests.harvest.repository import running_repository
from tests.invented import prose
from tests.services.gateway.test_webhooks import delivered, receiver  # noqa: F401


def test_new_records_are_checked_and_those_to_review_announced(server, receiver, pecia_command):  # noqa: F811
    first = f"{prose(1)} {prose(2)}"
    files = {
        "first.txt": first.encode(),
        "patchwork.txt": f"{prose(2)} {prose(3)}".encode(),
        "honest.txt": prose(4).encode(),
        "scan.pdf": samples.pdf([[]]),
        "embargoed.txt": (403, {}, b""),
    }
    with running_repository() as repository, Client(server.rest) as client:
        client.create_webhook(receiver.url)
        for name, content in files.items():
            repository.put(name, f"On {name}", f"<identifier>{repository.site}/{name}</identifier>")
            repository.files[f"/{name}"] = content
        command = "harvest", "theses", repository.url, "--files", "--check", "--server", server.rest
        assert "Checked: 5. To review: 2.\npatchwork.txt: review" in pecia_command(*command).stdout
        repository.files["/embargoed.txt"] = first.encode()
        assert "Checked: 1. To review: 1." in pecia_command(*command).stdout
        assert client.get_collection("theses").documents == 5
        delivered(client)
    events = (json.loads(body) for _, body, _ in receiver.received)
    told = [one["data"]["summary"] for one in events if one["type"] == "check.review"]
    assert [(one["deposit"], one["verdict"]) for one in told] == [
        ("patchwork.txt", "review"),
        ("scan.pdf", "unreadable"),
        ("embargoed.txt", "duplicate"),
    ]
    assert "On first.txt" not in json.dumps(told)
    assert prose(2)[20:60] in httpx.get(server.rest + told[0]["report"], trust_env=False).text
