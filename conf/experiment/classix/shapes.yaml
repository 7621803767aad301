title: Quickshift++ on shapes
paper: classix
datasets: [aggregation, compound, d31, flame, jain, pathbased, r15, spiral]
methods: [quickshift_pp]
metrics: [ari]
layout: metrics
scale: zscore_sample
per_dataset:
  aggregation: {clusterer: {quickshift_pp: {n_neighbors: 10, beta: 0.325}}}
  compound: {clusterer: {quickshift_pp: {n_neighbors: 12, beta: 0.625}}}
  d31: {clusterer: {quickshift_pp: {n_neighbors: 10, beta: 0.625}}}
  flame: {clusterer: {quickshift_pp: {n_neighbors: 10, beta: 0.575}}}
  jain: {clusterer: {quickshift_pp: {n_neighbors: 10, beta: 0.65}}}
  pathbased: {clusterer: {quickshift_pp: {n_neighbors: 10, beta: 0.425}}}
  r15: {clusterer: {quickshift_pp: {n_neighbors: 10, beta: 0.5}}}
  spiral: {clusterer: {quickshift_pp: {n_neighbors: 8, beta: 0.8}}}
note: The parameters are those of the authors' scripts.
