# The settings that an audit tries for each method. docs/audit.md explains the search.
#
# stages    lists of grids, from what papers run most often to what they run least often.
#           A grid holds parameters, and may also set `method`, `runs`, `shuffle` and `seconds`.
#           An axis is a value, a list, {from, to, step}, or the round numbers between two lengths
#           of the data: {between: [[0.5, near], [1, spread]], digits: 2}. `near` is the median
#           distance to the nearest other point, and `spread` the root mean square distance to the
#           mean. `leading` lists the leading digits instead, and `power` raises both lengths.
#           {neighbors: [0.2]} is the mean distance within which a row has that share of the rows,
#           as scikit-learn's estimate_bandwidth gives it. {one_above: p} follows the parameter p.
# seconds   rough cost of a fit of 1,000 rows: the part linear in the rows, and the quadratic part
# hinted    the parameters that a column such as "Par" may hold
# refined   a parameter that is also tried in fine steps around the settings that come nearest
# stand_in  quicker code with the same labels, which runs in the method's place during the search
# units     true if the result changes when all columns are multiplied by one number
# noise     true if it can label rows as noise
#
# A method that is not listed runs with the parameters in its own file.

kmeans:
  seconds: &lloyd [0.0005, 0]
  stages:
    - - {}
      - &greedy {method: greedy_kmeans_pp}
      - &restarted {method: greedy_kmeans_pp, n_init: 10, runs: 10, seconds: [0.005, 0]}
    - - {method: kmeans_pp}
      - {n_init: 10, runs: 10, seconds: [0.005, 0]}

kmeans_pp:
  seconds: *lloyd
  stages:
    - [{}, *greedy, *restarted]
    - [{n_init: 10, runs: 10, seconds: [0.005, 0]}]

greedy_kmeans_pp:
  seconds: *lloyd
  stages: [[{}, *restarted]]

minibatch_kmeans:
  seconds: [0.004, 0]
  stages:
    - [{}]
    - [{n_init: 3, batch_size: [100, 1024]}]

bisecting_kmeans:
  seconds: [0.002, 0]
  stages:
    - [{}]
    - [{init: [random, k-means++], bisecting_strategy: [biggest_inertia, largest_cluster]}]

fuzzy_cmeans:
  seconds: [0.01, 0]
  hinted: [fuzziness]
  stages:
    - [{runs: 10}]
    - [{fuzziness: [1.5, 2.5, 3], runs: 10}]
    - [{max_iter: [100, 50], tol: [1.0e-5, 1.0e-3], runs: 10}]  # other codes stop sooner

gaussian_mixture:
  seconds: [0.03, 0]
  stages:
    - [{runs: 10}]
    - [{covariance_type: [diag, tied, spherical], runs: 10}]
    - - {n_init: 10, runs: 3, seconds: [0.3, 0]}
      - {init_params: [random, random_from_data], runs: 10}

# Where distances tie, the order of the rows decides a merge.
single:
  seconds: [0.001, 0.002]
  stages: &linkage
    - [{}]
    - []
    - - {shuffle: true, runs: 12}
      - {metric: [manhattan, cosine]}
complete: {seconds: [0.002, 0.02], stages: *linkage}
average: {seconds: [0.002, 0.02], stages: *linkage}
ward:
  seconds: [0.002, 0.02]
  stages: [[{}], [], [{shuffle: true, runs: 12}]]

genie:
  seconds: [0.003, 0]
  hinted: [gini]
  stages:
    - [{}]
    - [{gini: [0.1, 0.2, 0.4, 0.5, 0.6, 0.7]}]

pam: {seconds: [0.002, 0.012], stages: [[{}]]}

birch:
  seconds: [0.02, 0.005]
  units: true
  hinted: [threshold]
  refined: threshold
  stages:
    - [{}]
    - [{threshold: {between: [[1, near], [0.7, spread]], leading: [1, 2, 3, 5]}}]
    - - threshold:
          between: [[0.3, near], [1, spread]]
          leading: &ordinary [1, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9]
      - threshold: {between: [[0.03, near], [0.3, near]], leading: [1, 5]}

density_peaks:
  seconds: [0.002, 0.001]
  hinted: [percent]
  refined: percent
  stages:
    - [{kernel: &kernels [gaussian, cutoff]}]
    - [{kernel: *kernels, percent: [0.1, 0.2, 0.5, 1, 1.5, 2.5, 3, 4, 5, 6, 8, 10]}]
    - - {kernel: *kernels, percent: {from: 0.1, to: 5, step: 0.1}}
      - {kernel: *kernels, percent: [5.5, 6.5, 7, 7.5, 9, 12, 15, 20]}

dbscan:
  stand_in: algorithms.dbscan_sweep.SweptDBSCAN
  seconds: [0.006, 0.001]
  units: true
  noise: true
  hinted: [eps, min_samples]
  refined: eps
  stages:
    - [{}]
    - - eps:
          between: &radii [[0.7, near], [1.2, spread]]
          leading: [1, 1.2, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5, 6, 7, 8, 9]
        min_samples: [5, 4, 3, 10, 2, 6, 7, 8, 15, 20]
    - - eps: {between: *radii, digits: 2}
        min_samples: [5, 4, 3, 10, 2, 1, 6, 7, 8, 9, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 25, 30]
    - - eps: {between: *radii, digits: 2}
        min_samples: [21, 22, 23, 24, 26, 27, 28, 29, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 45, 50]

hdbscan:
  seconds: [0.007, 0.002]
  noise: true
  hinted: [min_cluster_size]
  stages:
    - [{}]
    - - {min_cluster_size: [3, 4, 8, 10, 15, 20, 25, 30, 50]}
      # The hdbscan package does not count a row among its own neighbours, and scikit-learn does.
      - {min_cluster_size: [5, 10, 15, 20], min_samples: &one_more {one_above: min_cluster_size}}
    - - {min_cluster_size: {from: 2, to: 20, step: 1}}
      - {min_cluster_size: [5, 10, 15, 20, 30, 50], min_samples: [1, 2, 3, 5, 10]}
      - {min_cluster_size: &up_to_20 {from: 2, to: 20, step: 1}, min_samples: *one_more}
    - - {min_cluster_size: *up_to_20, min_samples: [2, 3, 4, 5, 6]}
      - {min_cluster_size: [25, 30, 40, 50, 60, 100], min_samples: [null, 5]}

optics:
  seconds: [0.5, 0.02]
  noise: true
  hinted: [min_samples]
  stages:
    - [{}]
    - [{min_samples: [10, 20]}, {min_samples: [5, 10, 20], min_cluster_size: 0.1}]
    - - {min_samples: [3, 4, 15, 30]}
      - {min_samples: [5, 10, 20], xi: [0.01, 0.1]}
      - {min_samples: [5, 10, 20], min_cluster_size: 0.05}

mean_shift:
  stand_in: algorithms.quick_mean_shift.QuickMeanShift
  seconds: [0.004, 0.002]
  units: true
  hinted: [bandwidth]
  refined: bandwidth
  stages:
    - - {bin_seeding: true, seconds: [0.02, 0.02]}
      - {seconds: &every_row [0.015, 0.03]}
    - - {bin_seeding: true, bandwidth: &estimated {neighbors: [0.2, 0.1, 0.05, 0.15, 0.25, 0.4, 0.5]}}
      - bin_seeding: true
        bandwidth: &round {between: [[0.08, spread], [1.2, spread]], leading: *ordinary}
    - - {bandwidth: *estimated, seconds: *every_row}
      - {bandwidth: *round, seconds: *every_row}
      - {bin_seeding: true, bandwidth: {neighbors: {from: 0.01, to: 0.35, step: 0.01}}}

affinity_propagation:
  seconds: [0.01, 0.7]
  units: true
  hinted: [preference]
  stages:
    - [{runs: 1}]
    - [{damping: [0.9, 0.7], runs: 1}]
    - [{damping: [0.6, 0.75, 0.8, 0.95], runs: 1}]

spectral:
  seconds: [0.015, 0.003]
  units: true
  hinted: [n_neighbors]
  refined: gamma
  stages:
    - - {runs: 3}
      # With scikit-learn's tolerance of 0, a gamma that is too large for the units takes minutes.
      - &rbf {affinity: rbf, eigen_tol: 1.0e-4, runs: 2, seconds: [0.02, 0.1]}
    - - {n_neighbors: [5, 15, 20, 30], runs: 2}
      - <<: *rbf
        gamma: {between: &widths [[3, near], [2, spread]], power: -2, leading: [1]}
    - - {n_neighbors: [6, 7, 8, 9, 12, 25, 40, 50], runs: 2}
      - <<: *rbf
        gamma: {between: *widths, power: -2, leading: [2, 5]}
    - [{assign_labels: [discretize, cluster_qr], runs: 2}]
