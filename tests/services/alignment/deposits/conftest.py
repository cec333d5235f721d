import pytest

from pecia import Client


@pytest.fixture
def holding(context):
    """Gives a client whose collection "library" holds these texts, by id."""
    client = Client(transport=context)

    def add(texts):
        given = (one if isinstance(one, dict) else {"text": one} for one in texts.values())
        client.add("library", [{"id": id, **one} for id, one in zip(texts, given, strict=True)])
        return client

    return add
