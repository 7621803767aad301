extends: crcc/table2
title: Rand index after k-means from each start
metrics: [rand]
