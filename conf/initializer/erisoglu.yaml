_target_: algorithms.initializers.erisoglu
about:
  title: Erisoglu's start
  aliases: [Erisoglu et al., Erişoğlu]
  cite: [erisoglu2011]
  note: >-
    Rows far apart in two chosen columns (Erisoglu et al. 2011). Rebuilt from third-party code.
  random: false
  reconstruction: true
search:
  seconds: {n: 0.001, nd: 0.033}
  stages: [[{}]]
