title: Quickshift++ on UCI sets
paper: classix
datasets: [banknote, dermatology, ecoli, glass, iris, seeds, wine]
methods: [quickshift_pp]
metrics: [ari, ami]
layout: metrics
scale: zscore
per_dataset:
  banknote: {clusterer: {quickshift_pp: {n_neighbors: 20, beta: 0.7}}}
  dermatology: {clusterer: {quickshift_pp: {n_neighbors: 20, beta: 0.3}}}
  ecoli: {clusterer: {quickshift_pp: {n_neighbors: 14, beta: 0.3}}}
  glass: {clusterer: {quickshift_pp: {n_neighbors: 17, beta: 0.3}}}
  iris: {clusterer: {quickshift_pp: {n_neighbors: 18, beta: 0.3}}}
  seeds: {clusterer: {quickshift_pp: {n_neighbors: 21, beta: 0.3}}}
  wine: {clusterer: {quickshift_pp: {n_neighbors: 16, beta: 0.3}}}
note: The parameters are those of the authors' scripts.
