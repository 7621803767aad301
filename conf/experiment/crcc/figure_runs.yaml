defaults: [crcc/table2, _self_]
title: SSE above the lowest of any run (%)
metrics: [sse_excess]
note: The runs of crcc/table2, on one scale for all data sets.
draw:
  crcc_runs:
    _target_: replicate.report.figures.papers.crcc.every_run
    title: SSE after k-means from CRCC and its four rivals
    note: >-
      Symbols are means, and faint bars are single runs. Further left is better; the axis is
      logarithmic above 0.1. The figure is ours, not the paper's.
