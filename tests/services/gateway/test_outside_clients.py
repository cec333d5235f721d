"""The API as programs see it that know only its descriptions."""

import json
import os
import subprocess
import sys

import httpx
import pytest

from pecia import Client
from pecia.shared.contracts.operation import operations
from tests.conftest import ROOT
from tests.programs import output_of
from tests.stores.sample import DOCUMENTS, NOTICE, STORES, unpack

# For a long run: PECIA_TEST_EXAMPLES=100, which also tries each field's bounds.
EXAMPLES = int(os.environ.get("PECIA_TEST_EXAMPLES", "0"))


@pytest.fixture
def sample(tmp_path):
    unpack(STORES[-1], tmp_path / "pecia-home")


@pytest.fixture
def key(sample, context):
    owner = Client(transport=context)
    owner.delete_webhook(next(owner.each_webhook()).id)
    return owner.create_key("tester", scope="admin").secret


@pytest.mark.slow
def test_schemathesis_finds_no_failure_and_no_mismatch(key, server, tmp_path):
    client = Client(server.rest, key=key)
    real = {
        "path.collection": "papers",
        "path.edition": client.list_editions().editions[0].id,
        "path.id": next(client.each_job(kind="check")).id,
        "query.document": DOCUMENTS[0]["id"],
    }
    # Most calls name things that exist, and deletions come last.
    settings = (ROOT / "schemathesis.toml").read_text() + "[parameters]\n"
    for number, (name, value) in enumerate(real.items()):
        settings += f'"{name}" = {{ dictionary = "d{number}", probability = 0.7 }}\n'
        settings = f"dictionaries.d{number}.values = {json.dumps([value])}\n{settings}"
    (tmp_path / "schemathesis.toml").write_text(settings)
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.rest}/openapi.json"]
    command += [f"--header=Authorization: Bearer {key}", "--seed=1", "--request-timeout=300"]
    command += [f"--max-examples={EXAMPLES or 3}", "--generation-database=none"]
    command += ["--phases=fuzzing,coverage" if EXAMPLES else "--phases=fuzzing"]
    for chosen in ("--exclude-method=DELETE", "--include-method=DELETE"):
        run = subprocess.run([*command, chosen], cwd=tmp_path, capture_output=True, text=True)
        print(run.stdout)
        assert run.returncode == 0, run.stderr


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"tolerance": False}, "tolerance"),
        ({"repeats": 1}, "repeats"),
        ({"min_length": "20"}, "min_length"),
        ({"min_length": 1.5}, "min_length"),
        ({"min_length": 20.0, "tolerance": False}, "tolerance"),
        ({"documents": "examples/reprints"}, "documents"),
        ({"against": ["examples/reprints"]}, "against.0"),
        ({"metadata": "examples/reprints.csv"}, "metadata"),
        (
            {"documents": [{"id": 1, "text": "", "layout": {"words": {"ends": [True]}}}]},
            "documents.0.layout.words.ends",
        ),
    ],
)
def test_json_of_another_type_than_the_described_one_is_refused(server, given, field):
    reply = httpx.post(f"{server.rest}/v1/find", json=given, trust_env=False)
    assert (reply.status_code, reply.json()["field"]) == (422, field)


def test_a_whole_number_may_be_written_with_a_point(server):
    given = {"a": NOTICE, "b": NOTICE, "min_length": 20.0, "tolerance": 0}
    reply = httpx.post(f"{server.rest}/v1/compare", json=given, trust_env=False)
    assert len(reply.json()["matches"]) == 1


def test_grpcurl_lists_and_calls_the_api_by_reflection(key, server):
    def grpcurl(*arguments, options=()):
        return output_of("grpcurl", "-plaintext", *options, server.grpc, *arguments)

    def call(method, **fields):
        options = ["-H", f"Authorization: Bearer {key}", "-d", json.dumps(fields)]
        return json.loads(grpcurl(method, options=options))

    listed = {
        method for name in grpcurl("list").split() for method in grpcurl("list", name).split()
    }
    assert listed >= {f"{one.grpc_service}.{one.grpc_method}" for one in operations().values()}
    assert call("grpc.health.v1.Health/Check") == {"status": "SERVING"}
    hits = call("pecia.v1.Indexing/Search", collection="papers", q="corn is dear")["hits"]
    assert hits[0]["document"] == "other"
    [match] = call("pecia.v1.Alignment/Compare", a=NOTICE, b=NOTICE)["matches"]
    assert match["similarity"] == 1
