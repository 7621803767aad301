title: Audit
audit:
  effort: 1  # multiplies the work that the search may do; 0 only reads and checks
  proposed: null  # the paper's own methods, as printed; by default the paper tells
  # Plain settings, which are put beside the paper's own method. Each runs under three scalings.
  panel:
    - {method: greedy_kmeans_pp, n_init: 10}
    - {method: fuzzy_cmeans}
    - {method: gaussian_mixture}
    - {method: gaussian_mixture, covariance_type: diag}
    - {method: ward}
    - {method: average}
    - {method: genie}
    - {method: spectral, n_neighbors: 5}
    - {method: spectral, n_neighbors: 10}
    - {method: spectral, n_neighbors: 20}
    - {method: density_peaks, percent: 1.0}
    - {method: density_peaks, percent: 2.0}
