_target_: algorithms.DensityPeaks
percent: 2.0
kernel: gaussian
halo: false
about:
  title: Density peaks
  aliases: [DPC, DP, DPeak, DPeaks, CFSFDP, CFDP, FSFDP, FDP, DPCA, densityClust, density peak,
    density peak clustering, density peaks clustering, Rodriguez and Laio, 密度峰值, 密度峰值聚类]
  cite: [rodriguez_laio]
  note: >-
    Density peaks (Rodriguez and Laio).
  random: false
  k: optional
  max_rows: 200000
