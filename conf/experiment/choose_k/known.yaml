defaults: [choose_k/unknown, _self_]
title: With the number of clusters given
methods: [auto, hc, density_peaks, refined]
n_clusters: labellings
