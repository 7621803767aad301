title: A whole experimental section for the first of the methods
include: [study/main, study/images, study/ablation, study/sensitivity, study/robustness,
  study/scaling, study/convergence, study/restarts]
