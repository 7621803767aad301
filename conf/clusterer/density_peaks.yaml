_target_: algorithms.DensityPeaks
percent: 2.0
kernel: gaussian
halo: false
about:
  note: >-
    Density peaks (Rodriguez and Laio).
  random: false
  k: optional
  max_rows: 200000
