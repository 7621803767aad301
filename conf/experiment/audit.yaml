title: Audit
audit:
  effort: 1  # multiplies the work that the search may do; 0 only reads and checks
  proposed: null  # the paper's own methods, as printed; by default the paper tells
  # Plain settings, which are put beside the paper's own method. Each runs under three scalings.
  panel:
    - {method: greedy_kmeans_pp, n_init: 10, title: k-means with 10 starts}
    - {method: fuzzy_cmeans}
    - {method: gaussian_mixture}
    - {method: gaussian_mixture, covariance_type: diag, title: a diagonal Gaussian mixture}
    - {method: ward}
    - {method: average}
    - {method: genie}
    - {method: spectral, n_neighbors: 5, title: spectral clustering on 5 neighbours}
    - {method: spectral, n_neighbors: 10, title: spectral clustering on 10 neighbours}
    - {method: spectral, n_neighbors: 20, title: spectral clustering on 20 neighbours}
    - {method: density_peaks, percent: 1.0, title: density peaks at 1%}
    - {method: density_peaks, percent: 2.0, title: density peaks at 2%}
