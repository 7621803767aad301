extends: hc/figure1
title: Silhouettes, on stand-ins for the lost sets
metrics: [silhouette]
draw:
  hc_figure2:
    _target_: replicate.report.figures.papers.hc.silhouettes
    note: The dashed line is the mean.
