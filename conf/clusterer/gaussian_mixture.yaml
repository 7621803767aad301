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
  seconds: {fit: 0.0084, nk: 0.0011, ndk: 0.093, nd2k: 8.4}
  stages:
    - [{runs: 10}]
    - - {covariance_type: [diag, spherical], runs: 10, seconds: {fit: 0.003, nk: 0.0008, ndk: 0.13}}
      - {covariance_type: tied, runs: 10, seconds: {fit: 0.0026, ndk: 0.36, nd2k: 2.4}}
    - - {n_init: 10, runs: 3, seconds: {fit: 0.04, nk: 0.15, ndk: 30, nd2k: 300}}
      - init_params: [random, random_from_data]
        runs: 10
        seconds: {fit: 0.005, nk: 0.01, ndk: 6}
