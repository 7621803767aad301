title: Accuracy (%) of k-means per class, for K = 2 to 5
paper: maxmin
layout: metrics
datasets: [iris_sample1, iris_sample2, iris_sample3, iris_sample4, iris_sample5, iris_sample6]
methods: [kmeans]
metrics: [class_accuracy]
n_clusters: [2, 3, 4, 5]
