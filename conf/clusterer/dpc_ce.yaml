_target_: algorithms.DPCCE
centers: product  # the largest ρδ, or delta
percent: 2.0
n_candidates: 20
hop_ratio: 0.25
penalty: 0.3
about:
  title: DPC-CE
  aliases: [density peak clustering with connectivity estimation]
  cite: [guo2022]
  note: >-
    Density peaks with connectivity estimation (Guo et al. 2022). Rebuilt from the authors' code, in
    which the user picks the centres.
  family: density_peaks
  random: false
  k: given
  distances: [cosine, manhattan]
  reconstruction: true
  max_rows: 50000
search:
  seconds: {fit: 0.011, nd: 0.64, n2: 0.023}
  hinted: [percent]
  stages:
    - [{centers: &centers [product, delta]}]
    - []
    - [{centers: *centers, percent: [0.5, 1, 3, 4, 5]}]
