defaults: [crcc/table2, _self_]
title: Rand index after k-means from each start
metrics: [rand]
