_target_: algorithms.initializers.onoda_ica
about:
  title: Onoda's ICA start
  aliases: [Onoda, Onoda et al., Onoda ICA, ICA seeding]
  cite: [onoda2012]
  note: >-
    For each of k independent components, the row of the lowest cosine with it (Onoda, Sakai and
    Yamada 2012). Rebuilt from third-party code. It needs at least k columns.
  random: true
  reconstruction: true
  varies_by_processor: true  # FastICA's products come from BLAS
search:
  seconds: {fit: 0.0079, ndk: 0.71}
  stages: [[{runs: 10}]]
