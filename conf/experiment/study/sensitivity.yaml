defaults: [study/real, _self_]
title: Sensitivity
datasets: [wine, digits, sipu/aggregation, gaussians]
metrics: [sse, ari]
study: {role: sensitivity, clusterer_metrics: [ari]}
