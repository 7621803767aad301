defaults: [crcc/table1, _self_]
title: SSE after k-means from each start
layout: methods
methods: [random, kmeans_pp, sum_score, nearest_neighbor, crcc]
metrics: [sse]
note: No number of the paper survives, and the choice of UCI sets is ours.
