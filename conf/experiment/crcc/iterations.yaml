extends: crcc/table2
title: Iterations of k-means from each start
metrics: [iterations]
