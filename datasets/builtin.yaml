# Shipped with scikit-learn, so always at hand. Rows are numbered from 1.
iris_fisher:
  title: Iris (Fisher)
  aliases: [Fisher's Iris, Fisher Iris]
  source: sklearn
  loader: load_iris
  shape: [150, 4]
  class_sizes: [50, 50, 50]
  other_versions: [iris]
  credit: Fisher's Iris, as scikit-learn ships it
  cite: [fisher_iris]
iris:
  title: Iris
  aliases: [Iris plants, Iris plant, Iris flower, 鸢尾花]
  shape: [150, 4]
  class_sizes: [50, 50, 50]
  other_versions: [iris_fisher]
  <<: &iris
    source: sklearn
    loader: load_iris
    replace_rows: {35: [4.9, 3.1, 1.5, 0.1], 38: [4.9, 3.1, 1.5, 0.1]}
    credit: UCI Machine Learning Repository, data set 53 (scikit-learn's Iris with UCI's rows 35 and 38)
    cite: [fisher_iris, uci]
wine:
  title: Wine
  aliases: [Wine recognition, Wines, 葡萄酒]
  source: sklearn
  loader: load_wine
  shape: [178, 13]
  class_sizes: [59, 71, 48]
  credit: UCI Machine Learning Repository, data set 109, as scikit-learn ships it
  cite: [uci]
wdbc:
  title: WDBC
  aliases: [Breast Cancer Wisconsin (Diagnostic), Wisconsin Diagnostic Breast Cancer,
    Breast cancer (diagnostic), Wisconsin (diagnostic),
    # These are also breast_cancer_original's.
    Breast cancer, Breast Cancer Wisconsin, Wisconsin breast cancer, Breast, Cancer, Wisconsin, BCW, WBC, 乳腺癌,
    Br. cancer]
  source: sklearn
  loader: load_breast_cancer
  shape: [569, 30]
  class_sizes: [212, 357]
  credit: UCI Machine Learning Repository, data set 17, as scikit-learn ships it
  cite: [uci]
digits:
  title: Digits
  aliases: [Digit, Handwritten digits, Digits 8x8]
  source: sklearn
  loader: load_digits
  image: [8, 8]
  shape: [1797, 64]
  class_sizes: [178, 182, 177, 183, 181, 182, 181, 179, 174, 180]
  constant_columns: 3
  credit: UCI Machine Learning Repository, handwritten digits, as scikit-learn ships them
  cite: [uci]

# The samples of the max-min paper. Row i is left out when i mod `every` equals `at`.
iris_sample1: {<<: *iris, title: Iris sample 1, shape: [75, 4], class_sizes: [25, 25, 25], leave_out: {every: 2, at: 1}}
iris_sample2: {<<: *iris, title: Iris sample 2, shape: [75, 4], class_sizes: [25, 25, 25], leave_out: {every: 2, at: 0}}
iris_sample3: {<<: *iris, title: Iris sample 3, shape: [100, 4], class_sizes: [34, 33, 33], leave_out: {every: 3, at: 0}}
iris_sample4: {<<: *iris, title: Iris sample 4, shape: [113, 4], class_sizes: [38, 37, 38], leave_out: {every: 4, at: 0}}
iris_sample5: {<<: *iris, title: Iris sample 5, shape: [120, 4], class_sizes: [40, 40, 40], leave_out: {every: 5, at: 0}}
iris_sample6: {<<: *iris, title: Iris sample 6, shape: [150, 4], class_sizes: [50, 50, 50]}
iris_outlier: {<<: *iris, title: Iris with a far row, shape: [151, 4], class_sizes: [50, 50, 50], append_noise: [[15, 15, 15, 15]]}

"uci:53": {same_as: iris}
"uci:109": {same_as: wine}
"uci:17": {same_as: wdbc}
