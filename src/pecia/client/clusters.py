"""Calls for clusters."""

from pecia.client.base import BaseClient, Call
from pecia.shared.contracts.clusters import CLUSTER, SWEEP_CLUSTERS


class ClusterCalls(BaseClient):
    cluster = Call(CLUSTER)
    sweep_clusters = Call(SWEEP_CLUSTERS)
