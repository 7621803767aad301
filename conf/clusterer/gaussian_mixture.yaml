_target_: sklearn.mixture.GaussianMixture
covariance_type: full
init_params: kmeans
n_init: 1
max_iter: 100
tol: 1.0e-3
reg_covar: 1.0e-6
about:
  title: Gaussian mixture
  aliases: [GMM, GMMs, GM, EM, EM-GMM, GMM-EM, EM clustering, MoG, Gaussian mixtures,
    Gaussian mixture model, Gaussian mixture models, mixture of Gaussians, expectation maximization,
    expectation maximisation, 高斯混合, 高斯混合模型]
  cite: []
  note: >-
    scikit-learn's Gaussian mixture with its defaults, fitted by EM.
  random: true
  k: given
  varies_by_processor: true  # on tied data, the last bits of BLAS decide
search:
  stand_in: algorithms.stand_ins.mixture.QuickMixture
  seconds: {n: 0.03, nd: 0.99}
  stages:
    - [{runs: 10}]
    - - {covariance_type: [diag, spherical], runs: 10, seconds: {fit: 0.002, ndk: 0.2}}
      - {covariance_type: tied, runs: 10, seconds: {fit: 0.002, ndk: 0.6}}
    - - {n_init: 10, runs: 3, seconds: {n: 0.3, nd: 9.9}}
      - {init_params: [random, random_from_data], runs: 10}
