defaults: [crcc/table2, _self_]
title: Iterations of k-means from each start
metrics: [iterations]
