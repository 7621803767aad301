defaults: [crcc/table2, _self_]
title: Seconds for k-means, with its start
metrics: [seconds]
