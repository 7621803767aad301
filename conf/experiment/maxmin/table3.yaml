defaults: [maxmin/table1, _self_]
title: Rows right and wrong per class with the max–min rule
methods: [maxmin]
metrics: [class_correct, class_wrong]
n_clusters: null
note: The paper's table comes from the assignment alone, with no Lloyd iterations, on UCI's Iris.
