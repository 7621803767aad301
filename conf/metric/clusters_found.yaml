title: Clusters found
_target_: algorithms.metrics.clusters_found
inputs: [labels]
decimals: 1
