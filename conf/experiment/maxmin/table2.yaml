defaults: [maxmin/table1, _self_]
title: Mean accuracy (%) of k-means over the six samples of Iris, per K
layout: methods
metrics: [balanced_accuracy]
mean_row: only
