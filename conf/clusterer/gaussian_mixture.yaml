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
