"""Kill the processes of a deployment while it works, and compare it with an undisturbed run.

python -m benchmarks.faults [--long]
"""

import random
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from itertools import count

import psycopg

from benchmarks.measuring import scratch, show
from pecia import Client
from pecia.shared.contracts.jobs import UNFINISHED
from pecia.shared.errors import InProgressError, UnavailableError
from pecia.shared.idempotency import using_idempotency_key
from pecia.shared.jobs.queue import job_kinds
from tests.deployment import Deployment, until
from tests.invented import misread, prose
from tests.postgres import Postgres, find_programs

REPLICAS = ("gateway", "indexing", "alignment")
_KILLS_BETWEEN_RESTARTS = 20
_BATCHES, _BATCH = 6, 40
_PATIENCE_SECONDS = 300


@dataclass
class Outcome:
    rounds: int = 0
    acknowledged: int = 0
    restarts: int = 0
    calls_repeated: int = 0
    jobs_taken_over: int = 0
    # Each of these must be 0.
    jobs_lost_or_doubled: int = 0
    jobs_not_succeeded: int = 0
    results_that_differ: int = 0


class Persistent:
    """A transport that takes the gateways in turn until one answers, as a careful program would."""

    def __init__(self, clients):
        self.repeated = 0
        self._transports = [client.transport for client in clients]
        self._numbers = count()

    def call(self, operation, request):
        number, deadline = next(self._numbers), time.monotonic() + _PATIENCE_SECONDS
        for tries in count():
            transport = self._transports[(number + tries) % len(self._transports)]
            try:
                with using_idempotency_key(f"call {number}"):
                    return transport.call(operation, request)
            except (UnavailableError, InProgressError):
                self.repeated += 1
                if time.monotonic() > deadline:
                    raise
        raise AssertionError

    def close(self):
        for transport in self._transports:
            transport.close()


def documents_of(name):
    """Each has its own text, and a misread copy of a passage that four others have too."""
    return [
        {
            "id": f"{number}",
            "text": prose(f"{name} {number}", 10)
            + misread(prose(f"{name} reprint {number // 5}", 40), 0.03, number),
        }
        for number in random.Random(name).sample(range(_BATCHES * _BATCH), _BATCHES * _BATCH)
    ]


def work(client, name):
    """Fill a collection and run every sort of job on it. Gives the jobs that were acknowledged."""
    documents = documents_of(name)
    client.create_collection(name)
    jobs = [
        client.add_documents(name, documents[start : start + _BATCH])
        for start in range(0, len(documents), _BATCH)
    ]
    jobs.append(client.delete_document(name, "7"))
    while client.get_job(jobs[-1].id, wait=1).state in UNFINISHED:
        pass
    jobs += [
        client.find_in_collection(name),
        client.cluster_collection(name),
        client.submit_check(name, [one | {"id": f"new {one['id']}"} for one in documents[:20]]),
        client.create_edition(collection=name, ids=list("01234")),
    ]
    deadline = time.monotonic() + _PATIENCE_SECONDS
    for job in jobs:
        while client.get_job(job.id, wait=1).state in UNFINISHED and time.monotonic() < deadline:
            pass
    return jobs


def results(client, name):
    """All that `work` has made, without the ids and times that a store gives out."""
    [edition] = client.list_editions(collection=name).editions
    check = next(client.each_job(collection=name, kind="check"))
    return [
        [(one.id, one.text) for one in client.each_document(name, text=True)],
        [replace(match, id="") for match in client.each_match(name)],
        [one.passages for one in client.each_family(name)],
        client.export_clusters(name).content,
        list(client.each_result(check.id)),
        client.download_edition(edition.id, format="txt").content,
        client.search(name, prose(f"{name} reprint 1", 1)).hits,
        [hit.document for hit in client.related(name, "0").hits],
    ]


def _column(deployment, query):
    with psycopg.connect(deployment.database_url, autocommit=True) as connection:
        return [row[0] for row in connection.execute(query)]


def _victim(deployment, chance):
    """Any process, or every other time one whose service is in the middle of a job."""
    names = list(deployment.processes)
    deadline = time.monotonic() + chance.choice([0, 3])
    while time.monotonic() < deadline:
        if kinds := _column(deployment, "SELECT kind FROM jobs WHERE state = 'running'"):
            service = job_kinds()[chance.choice(kinds)].handled_by.partition(".")[0]
            names = [name for name in names if name.startswith(service)]
            break
        time.sleep(0.02)
    return deployment.processes[chance.choice(names)]


def kill_at_random(deployment, postgres, kills):
    """Gives the number of times that Postgres was crashed and restarted."""
    chance, restarts = random.Random(kills), 0
    for number in range(kills):
        time.sleep(chance.uniform(0, 0.5))
        if number % _KILLS_BETWEEN_RESTARTS == 2:
            deployment.wait_until_ready()
            postgres.stop()
            time.sleep(chance.uniform(0, 2))
            postgres.start()
            restarts += 1
        victim = _victim(deployment, chance)
        victim.kill()
        victim.start()
        if chance.random() < 0.75:  # else the next one dies while this one is still down
            victim.wait_until_ready()
    deployment.wait_until_ready()
    return restarts


def disturb(deployment, postgres, kills, undisturbed):
    """`undisturbed` is a client of another, empty store."""
    gateways = [one for name, one in deployment.processes.items() if name.startswith("gateway")]
    transport = Persistent([Client(one.rest, key=deployment.key) for one in gateways])
    client, outcome, names, jobs = Client(transport=transport), Outcome(), [], []
    with closing(transport):
        with ThreadPoolExecutor(1) as pool:
            killing = pool.submit(kill_at_random, deployment, postgres, kills)
            while not killing.done():
                names.append(f"papers {len(names)}")
                jobs += work(client, names[-1])
        outcome.restarts, outcome.calls_repeated = killing.result(), transport.repeated
        until(lambda: all(job.state not in UNFINISHED for job in client.each_job()))
        stored = list(client.each_job())
        # The indexing service submits merges by itself.
        kinds = {job.kind for job in jobs}
        difference = Counter(job.id for job in stored if job.kind in kinds)
        difference.subtract(job.id for job in jobs)
        outcome.jobs_lost_or_doubled = sum(map(abs, difference.values()))
        outcome.jobs_not_succeeded = sum(job.state != "succeeded" for job in stored)
        for job in stored:
            if job.error:
                print(job.kind, job.error.detail, file=sys.stderr)
        for name in names:
            work(undisturbed, name)
            expected = results(undisturbed, name)
            assert all(expected)
            pairs = zip(results(client, name), expected, strict=True)
            outcome.results_that_differ += sum(found != wanted for found, wanted in pairs)
    outcome.rounds, outcome.acknowledged = len(names), len(jobs)
    outcome.jobs_taken_over = len(_column(deployment, "SELECT id FROM jobs WHERE attempts > 1"))
    return outcome


def main():
    kills = 100 if "--long" in sys.argv else 10
    postgres = Postgres(find_programs())
    try:
        with (
            scratch() as folder,
            Deployment(folder, postgres.new_database()) as deployment,
            deployment.replicas(*REPLICAS),
            Client(home=folder / "undisturbed") as undisturbed,
        ):
            outcome = disturb(deployment, postgres, kills, undisturbed)
    finally:
        postgres.remove()
    faults = ("jobs_lost_or_doubled", "jobs_not_succeeded", "results_that_differ")
    for name, figure in asdict(outcome).items():
        show(
            f"{kills} kills: {name.replace('_', ' ')}",
            figure,
            at_most=0 if name in faults else None,
        )


if __name__ == "__main__":
    main()
