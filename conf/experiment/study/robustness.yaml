title: Quality as the data gets harder
include: [study/overlap, study/clusters, study/dimension, study/imbalance, study/noise,
  study/outliers]
