extends: crcc/table2
title: Seconds for k-means, with its start
metrics: [seconds]
