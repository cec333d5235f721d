"""Calls for clusters."""

from pecia.client.base import BaseClient, Call, Each
from pecia.shared.contracts import clusters, stored_clusters


class ClusterCalls(BaseClient):
    cluster = Call(clusters.CLUSTER)
    sweep_clusters = Call(clusters.SWEEP_CLUSTERS)

    cluster_collection = Call(stored_clusters.CLUSTER_COLLECTION)
    list_clusters = Call(stored_clusters.LIST_CLUSTERS)
    get_cluster = Call(stored_clusters.GET_CLUSTER)
    export_clusters = Call(stored_clusters.EXPORT_CLUSTERS)
    look_up_clusters = Call(stored_clusters.LOOK_UP_CLUSTERS)

    each_cluster = Each(stored_clusters.LIST_CLUSTERS, lambda page: page.clusters)
    each_cluster_member = Each(stored_clusters.GET_CLUSTER, lambda page: page.cluster.members)
