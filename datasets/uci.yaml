# Fetched with ucimlrepo. UCI's files have no stable bytes, so they are checked by shape.
glass:
  source: uci
  uci: 42
  shape: [214, 9]
  classes: [6]
  credit: UCI Machine Learning Repository, data set 42
ecoli:
  source: uci
  uci: 39
  shape: [336, 7]
  classes: [8]
  credit: UCI Machine Learning Repository, data set 39
haberman:
  source: uci
  uci: 43
  shape: [306, 3]
  classes: [2]
  credit: UCI Machine Learning Repository, data set 43
ionosphere:
  source: uci
  uci: 52
  shape: [351, 34]
  classes: [2]
  credit: UCI Machine Learning Repository, data set 52
sonar:
  source: uci
  uci: 151
  shape: [208, 60]
  classes: [2]
  credit: UCI Machine Learning Repository, data set 151
banknote:
  source: uci
  uci: 267
  shape: [1372, 4]
  classes: [2]
  credit: UCI Machine Learning Repository, data set 267
breast_cancer_original:
  source: uci
  uci: 15
  shape: [699, 9]
  classes: [2]
  credit: UCI Machine Learning Repository, data set 15, without its 16 incomplete rows
yeast:
  source: uci
  uci: 110
  shape: [1484, 8]
  classes: [10]
  credit: UCI Machine Learning Repository, data set 110
segmentation:
  source: uci
  uci: 147
  shape: [2310, 19]
  classes: [7]
  credit: UCI Machine Learning Repository, data set 147
letter:
  source: uci
  uci: 59
  shape: [20000, 16]
  classes: [26]
  credit: UCI Machine Learning Repository, data set 59
