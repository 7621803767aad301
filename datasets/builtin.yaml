# Shipped with scikit-learn, so always at hand. Rows are numbered from 1.
iris_fisher:
  source: sklearn
  loader: load_iris
  shape: [150, 4]
  credit: Fisher's Iris, as scikit-learn ships it
iris: &iris
  source: sklearn
  loader: load_iris
  shape: [150, 4]
  replace_rows: {35: [4.9, 3.1, 1.5, 0.1], 38: [4.9, 3.1, 1.5, 0.1]}
  credit: UCI Machine Learning Repository, data set 53 (scikit-learn's Iris with UCI's rows 35 and 38)
wine:
  source: sklearn
  loader: load_wine
  shape: [178, 13]
  credit: UCI Machine Learning Repository, data set 109, as scikit-learn ships it
wdbc:
  source: sklearn
  loader: load_breast_cancer
  shape: [569, 30]
  credit: UCI Machine Learning Repository, data set 17, as scikit-learn ships it
digits:
  source: sklearn
  loader: load_digits
  shape: [1797, 64]
  credit: UCI Machine Learning Repository, handwritten digits, as scikit-learn ships them

# The samples of the max-min paper. Row i is left out when i mod `every` equals `at`.
iris_sample1: {<<: *iris, leave_out: {every: 2, at: 1}}
iris_sample2: {<<: *iris, leave_out: {every: 2, at: 0}}
iris_sample3: {<<: *iris, leave_out: {every: 3, at: 0}}
iris_sample4: {<<: *iris, leave_out: {every: 4, at: 0}}
iris_sample5: {<<: *iris, leave_out: {every: 5, at: 0}}
iris_sample6: {<<: *iris}
iris_outlier: {<<: *iris, append_noise: [[15, 15, 15, 15]]}

"uci:53": {same_as: iris}
"uci:109": {same_as: wine}
"uci:17": {same_as: wdbc}
