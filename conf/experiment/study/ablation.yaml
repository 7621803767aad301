defaults: [study/real, _self_]
title: Ablation
datasets: [iris, wine, wdbc, seeds, ecoli, sipu/aggregation, sipu/compound, sipu/flame, sipu/jain,
  sipu/pathbased]
study: {role: ablation}
