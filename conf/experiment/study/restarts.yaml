defaults: [study/real, _self_]
title: Best SSE against restarts
datasets: [digits, yeast, sipu/s3, gaussians]
metrics: [sse]
metrics_without_classes: []
study: {role: restarts, runs_per_repeat: 10, clusterer_metrics: null}
