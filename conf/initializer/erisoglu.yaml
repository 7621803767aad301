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
  seconds: {fit: 0.00053, n: 0.00014, nk: 0.000079, ndk: 0.027}
  stages: [[{}]]
