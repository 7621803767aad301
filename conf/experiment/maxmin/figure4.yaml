title: Accuracy (%) with (15, 15, 15, 15) added as row 151
paper: maxmin
datasets: [iris, iris_outlier]
methods: [kmeans, maxmin]
metrics: [balanced_accuracy]
draw:
  maxmin_figure4: {_target_: replicate.report.figures.papers.maxmin.per_run}
