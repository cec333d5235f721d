"""A server's start, what its protocols add to a call, and 32 clients searching at once.

python -m benchmarks.load [--apart]
"""

import asyncio
import random
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count, cycle
from urllib.parse import quote

import grpc
import uvloop

from benchmarks import search as bibles
from benchmarks.measuring import CORPORA, median_seconds, scratch, show
from pecia import Client
from tests.deployment import Deployment, Process
from tests.interfaces import GrpcTransport
from tests.invented import misread, prose
from tests.postgres import Postgres, find_programs

_CLIENTS = 32
_SECONDS = 60
_DOCUMENTS, _BATCH = 4000, 20
_NAME = "papers"


def document(number):
    """About 2,800 characters, a quarter of which three other documents have too."""
    reprint = misread(prose(f"reprint {number // 4}", 10), 0.03, number)
    return {"id": str(number), "text": f"{prose(number, 30)} {reprint}"}


def queries_for(documents):
    """Misread runs of four to eight words, all different."""
    chance = random.Random(0)
    for number, one in enumerate(documents):
        words = one["text"].split()
        start = chance.randrange(len(words) - 8)
        yield misread(" ".join(words[start : start + chance.randint(4, 8)]), 0.05, number)


async def _keep_asking(server, key, paths, seconds, pause=0):
    """Each answer's status and seconds. An HTTP library would take a core from the server."""
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    headers = "Host: 127.0.0.1\r\n" + f"Authorization: Bearer {key}\r\n" * bool(key)
    answers, end = [], time.perf_counter() + seconds
    while (began := time.perf_counter()) < end:
        writer.write(f"GET {next(paths)} HTTP/1.1\r\n{headers}\r\n".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
        answers.append((int(head.split()[1]), time.perf_counter() - began))
        await asyncio.sleep(pause)
    writer.close()
    return answers


def asked_at_once(server, key, paths, seconds=_SECONDS):
    """The answers to all clients, and those to health checks made meanwhile."""

    async def ask():
        checking = _keep_asking(server, key, cycle(["/readyz"]), seconds, pause=0.05)
        clients = [_keep_asking(server, key, paths, seconds) for _ in range(_CLIENTS)]
        return await asyncio.gather(checking, *clients)

    checks, *clients = uvloop.run(ask())
    return [answer for client in clients for answer in client], checks


def searching(label, server, key, queries, at_least=None, name=_NAME):
    paths = cycle([f"/v1/collections/{name}/search?q={quote(query)}" for query in queries])
    answers, checks = asked_at_once(server, key, paths)
    percentiles = statistics.quantiles((1000 * taken for _, taken in answers), n=100)
    show(f"{label}: searches a second", len(answers) / _SECONDS, at_least=at_least)
    show(f"{label}: 99th percentile", percentiles[98], "ms")
    show(f"{label}: slowest health check", 1000 * max(taken for _, taken in checks), "ms")
    show(f"{label}: errors", sum(status != 200 for status, _ in answers + checks), at_most=0)


def busy(server, key, queries):
    end = time.monotonic() + _SECONDS

    def repeat(action):
        with Client(server.rest, key=key) as client:
            return next(done for done in count() if time.monotonic() > end or not action(client))

    numbers = count(_DOCUMENTS)

    def add(client):
        return client.add(_NAME, [document(next(numbers)) for _ in range(_BATCH)])

    def find(client):
        return client.wait(client.find_in_collection(_NAME, full=True))

    label = f"{_CLIENTS} clients, beside adds and `find`"
    with ThreadPoolExecutor(2) as pool:
        adds, finds = pool.submit(repeat, add), pool.submit(repeat, find)
        searching(label, server, key, queries)
    show(f"{label}: documents added", _BATCH * adds.result())
    show(f"{label}: runs of `find`", finds.result())


def protocols(here, server, key, query):
    pair = [document(number)["text"] for number in (0, 1)]
    calls = {
        "search": lambda client: client.search(_NAME, query),
        "compare": lambda client: client.compare(*pair),
    }
    with Client(server.rest, key=key) as rest, grpc.insecure_channel(server.grpc) as channel:
        clients = {"REST": rest, "gRPC": Client(transport=GrpcTransport(channel, key))}
        for name, call in calls.items():
            base = 1000 * median_seconds(lambda call=call: call(here), 201)
            show(f"{name} in process", base, "ms")
            for protocol, client in clients.items():
                taken = 1000 * median_seconds(lambda call=call, client=client: call(client), 201)
                show(f"{name}: {protocol} adds", taken - base, "ms", at_most=max(3, base / 5))


def main():
    documents = [document(number) for number in range(_DOCUMENTS)]
    queries = list(queries_for(documents))
    with scratch() as folder, Client(home=folder / "home") as here, ExitStack() as stack:
        here.add(_NAME, documents)
        if "--apart" in sys.argv:
            postgres = Postgres(find_programs())
            stack.callback(postgres.remove)
            deployment = stack.enter_context(Deployment(folder, postgres.new_database()))
            server, key = deployment.gateway, deployment.key
            stack.enter_context(deployment.client()).add(_NAME, documents)
        else:
            key = here.create_key("load", scope="write").secret
            server = Process(folder / "log", settings={"PECIA_HOME": str(folder / "home")})
            started = time.perf_counter()
            stack.enter_context(server).wait_until_ready()
            show("server ready", time.perf_counter() - started, "s", at_most=3)
            stack.enter_context(Client(server.rest, key=key)).search(_NAME, queries[0])
            show("first search answered", time.perf_counter() - started, "s")
        protocols(here, server, key, queries[0])
        searching(f"{_CLIENTS} clients on {_DOCUMENTS:,} pages", server, key, queries, at_least=300)
        if CORPORA.exists():
            stack.enter_context(Client(server.rest, key=key)).add("bibles", bibles.chapters())
            label = f"{_CLIENTS} clients on eight Bibles"
            searching(label, server, key, bibles.queries(), at_least=400, name="bibles")
        busy(server, key, queries)


if __name__ == "__main__":
    main()
