title: A whole experimental section for the first of the methods
include: [study/main, study/robustness, study/scaling, study/convergence, study/restarts,
  study/sensitivity]
