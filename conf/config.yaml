# Hydra's primary config. docs/configuration.md explains each key.
defaults:
  - _self_
  - dataset: null
  - initializer: null
  - clusterer: null
  - metric: null
  - experiment: table2  # or compare, once the command names data, methods or a published table
  - override hydra/sweeper: combining
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

# What a table runs. An experiment sets these, and an override replaces them in all its tables.
datasets: null
methods: null
metrics: null
repeats: 10
seed: 0
scale: none
pca: null  # a number of columns, or a share of the variance
distance: euclidean
n_clusters: null  # the number of classes
shuffle: false

# Tuning in a study: the metric that chooses among settings, and how many each method may try.
tune: null
tune_budget: 8
tune_on: null  # data sets that choose one setting for all the others, and are not scored
ablate: null  # parameters of a study's first method, with the values that switch them off

# Parameters by name, as in clusterer.hc.n_neighbors.
dataset: {}
initializer: {}
clusterer: {}

# How your own files are read.
label_column: null
labels: null
columns: null
drop_missing: false
header: null
decimal: null
sheet: null
encoding: null

title: ""
note: ""
prefix: ""  # of the labels and files in paper/

published: null
published_runs: 10
aliases: null
reading: null
strict: false
output: results/${experiment}
store: null  # a folder, for runs that several commands share; by default, the output folder
figures: auto

jobs: null
scheduler: null
timeout: null

# Also set by REPLICATE_<KEY> in the environment.
mirror: null
offline: false
cache: null
battery_url: https://github.com/gagolews/clustering-data-v1/raw/v1.1.0
github_url: https://raw.githubusercontent.com
uci_url: https://archive.ics.uci.edu/api/dataset

# Hydra itself writes nothing, so that a refused command leaves no trace.
hydra:
  output_subdir: null
  run:
    dir: .
  sweep:
    dir: ${output}
    subdir: ""
