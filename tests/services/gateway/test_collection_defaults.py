"""An option that is given overrides the collection's own, even at its default value."""

import pecia
from tests.interfaces import GrpcTransport

OWN = {"profile": "plain", "equivalences": {"ph": "f"}}
# The same only where u and v are, and only where ph and f are.
TEXTS = ["caelum videt", "caelum uidet", "philosophia", "filosofia"]


def filled(client):
    client.create_collection("c", **OWN)
    client.add("c", [{"id": text, "text": text} for text in TEXTS])


def test_find_and_cluster_take_what_is_given_and_else_the_collections(client):
    def folding(**given):
        client.wait(client.find_in_collection("c", **given))
        return client.get_find_state("c").options.model_dump(include=set(OWN))

    def alike(**given):
        client.wait(client.cluster_collection("c", threshold=1, **given))
        groups = (client.each_cluster_member("c", one.id) for one in client.each_cluster("c"))
        return {member.id for group in groups for member in group}

    filled(client)
    assert folding() == OWN
    assert folding(profile="default") == OWN | {"profile": "default"}
    assert alike() == set(TEXTS[2:])
    assert alike(profile="default") == set(TEXTS)
    if not isinstance(client.transport, GrpcTransport):
        assert folding(equivalences={}) == OWN | {"equivalences": {}}
        assert alike(equivalences={}) == set()


def test_the_command_passes_a_default_on(pecia_command, tmp_path):
    with pecia.Client() as client:
        filled(client)
        for given, used in [([], "plain"), (["--profile", "default"], "default")]:
            assert pecia_command("find", "--collection=c", "--out", tmp_path, *given).exit_code == 0
            assert client.get_find_state("c").options.profile == used
