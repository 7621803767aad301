defaults: [study/real, _self_]
title: Shape sets
datasets: [sipu/aggregation, sipu/compound, sipu/flame, sipu/jain, sipu/pathbased, sipu/spiral,
  sipu/r15, sipu/d31, sipu/s1, sipu/s3, sipu/a1, sipu/unbalance]
