title: The class centres of Iris
paper: maxmin
layout: metrics
datasets: [iris]
methods: [maxmin]
metrics: [class_means]
note: These describe the data, whatever the method. The paper takes them from Hathaway 1995.
