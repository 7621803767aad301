# Every key that the command line takes. docs/configuration.md explains them.
experiment: null  # table2, or compare when datasets, methods or published is given

# What a table runs. An experiment sets these, and an override replaces them in all its tables.
datasets: null
methods: null
metrics: null
repeats: 10
seed: 0
scale: none
n_clusters: null  # the number of classes

# How your own files are read.
label_column: null
labels: null
columns: null
drop_missing: false
header: null
decimal: null
sheet: null

published: null
strict: false
output: null  # results/<experiment>
figures: auto

jobs: null
scheduler: null
timeout: null

# Also set by REPLICATE_<KEY> in the environment.
mirror: null
offline: false
cache: null
battery_url: https://github.com/gagolews/clustering-data-v1/raw/v1.1.0
uci_url: https://archive.ics.uci.edu/api/dataset
