title: The steps of the max–min rule on Iris
paper: maxmin
layout: metrics
datasets: [iris, iris_outlier]
methods: [maxmin]
metrics: [boundary_points, first_pair, outlier_rows, clusters_found]
