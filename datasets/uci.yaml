# UCI's files have no stable bytes, so they are checked by `shape` (rows and features, counting
# the `rows_with_gaps`) and by the number of `classes`. They come through ucimlrepo, or else from
# the `archive` static/public/<uci>/<name>.zip. There the rows are the lines of numbers in the files
# that match `member`, less the first `skip_columns`, and of those only the `first_rows`.
glass:
  title: Glass
  aliases: [Glass Identification]
  source: uci
  uci: 42
  shape: [214, 9]
  classes: [6]
  class_sizes: [70, 76, 17, 13, 9, 29]
  credit: UCI Machine Learning Repository, data set 42
  cite: [uci]
ecoli:
  title: Ecoli
  source: uci
  uci: 39
  shape: [336, 7]
  classes: [8]
  class_sizes: [143, 77, 2, 2, 35, 20, 5, 52]
  credit: UCI Machine Learning Repository, data set 39
  cite: [uci]
haberman:
  title: Haberman
  aliases: [Haberman's Survival, Haberman Survival, Haberman's]
  source: uci
  uci: 43
  shape: [306, 3]
  classes: [2]
  class_sizes: [225, 81]
  credit: UCI Machine Learning Repository, data set 43
  cite: [uci]
ionosphere:
  title: Ionosphere
  aliases: [Iono]
  source: uci
  uci: 52
  shape: [351, 34]
  classes: [2]
  class_sizes: [126, 225]
  constant_columns: 1
  credit: UCI Machine Learning Repository, data set 52
  cite: [uci]
sonar:
  title: Sonar
  aliases: [Connectionist Bench (Sonar), Sonar (Mines vs. Rocks),
    "Connectionist Bench (Sonar, Mines vs. Rocks)"]
  source: uci
  uci: 151
  shape: [208, 60]
  classes: [2]
  class_sizes: [111, 97]
  credit: UCI Machine Learning Repository, data set 151
  cite: [uci]
banknote:
  title: Banknote
  aliases: [Banknote Authentication, Banknotes]
  source: uci
  uci: 267
  shape: [1372, 4]
  classes: [2]
  class_sizes: [762, 610]
  credit: UCI Machine Learning Repository, data set 267
  cite: [uci]
breast_cancer_original:
  title: Breast cancer (original)
  aliases: [Breast Cancer Wisconsin (Original), Wisconsin (original), WOBC, Breast-W, Breast cancer,
    Breast Cancer Wisconsin, Wisconsin breast cancer, Breast, Cancer, Wisconsin, BCW, WBC, 乳腺癌,
    Br. cancer]
  source: uci
  uci: 15
  shape: [699, 9]
  classes: [2]
  class_sizes: [458, 241]
  complete_class_sizes: [444, 239]
  rows_with_gaps: 16
  credit: UCI Machine Learning Repository, data set 15
  cite: [uci]
yeast:
  title: Yeast
  source: uci
  uci: 110
  shape: [1484, 8]
  classes: [10]
  class_sizes: [244, 429, 463, 44, 51, 163, 35, 30, 20, 5]
  credit: UCI Machine Learning Repository, data set 110
  cite: [uci]
segmentation:
  title: Segmentation
  aliases: [Image Segmentation, Segment, Statlog (Image Segmentation), Image segment, ImageSeg,
    Seg]
  source: uci
  uci: 147
  shape: [2310, 19]
  classes: [7]
  class_sizes: 330
  constant_columns: 1
  credit: UCI Machine Learning Repository, data set 147
  cite: [uci]
letter:
  title: Letter
  aliases: [Letter Recognition, Letters]
  source: uci
  uci: 59
  shape: [20000, 16]
  classes: [26]
  class_sizes: [789, 766, 736, 805, 768, 775, 773, 734, 755, 747, 739, 761, 792, 783, 753, 803, 783,
    758, 748, 796, 813, 764, 752, 787, 786, 734]
  credit: UCI Machine Learning Repository, data set 59
  cite: [uci]
seeds:
  title: Seeds
  aliases: [Seed, Wheat seeds]
  source: uci
  uci: 236
  shape: [210, 7]
  classes: [3]
  class_sizes: 70
  archive: {name: seeds, member: seeds_dataset.txt, class_column: last}
  credit: UCI Machine Learning Repository, data set 236
  cite: [uci]
vehicle:
  title: Vehicle
  aliases: [Vehicle Silhouettes, Statlog (Vehicle Silhouettes), Statlog (Vehicle), Vehicles]
  source: uci
  uci: 149
  shape: [846, 18]
  classes: [4]
  class_sizes: [218, 212, 217, 199]
  # The API's table has a shifted row, which has lost its class.
  archive: {name: statlog+vehicle+silhouettes, member: "xa?.dat", class_column: last}
  credit: UCI Machine Learning Repository, data set 149
  cite: [uci]
zoo:
  title: Zoo
  source: uci
  uci: 111
  shape: [101, 16]
  classes: [7]
  class_sizes: [41, 20, 5, 13, 4, 8, 10]
  credit: UCI Machine Learning Repository, data set 111
  cite: [uci]
dermatology:
  title: Dermatology
  aliases: [Derm, Derma]
  source: uci
  uci: 33
  shape: [366, 34]
  classes: [6]
  class_sizes: [112, 61, 72, 49, 52, 20]
  complete_class_sizes: [111, 60, 71, 48, 48, 20]
  rows_with_gaps: 8
  credit: UCI Machine Learning Repository, data set 33
  cite: [uci]
thyroid:
  title: Thyroid
  aliases: [New-thyroid, Thyroid gland]
  source: uci
  uci: 102
  shape: [215, 5]
  classes: [3]
  class_sizes: [150, 35, 30]
  archive: {name: thyroid+disease, member: new-thyroid.data, class_column: first}
  credit: UCI Machine Learning Repository, data set 102
  cite: [uci]
vowel:
  title: Vowel
  aliases: [Vowels, Vowel Recognition, Deterding, Vowel-context,
    Connectionist Bench (Vowel Recognition - Deterding Data)]
  source: uci
  uci: 152
  shape: [990, 10]
  classes: [11]
  class_sizes: 90
  archive:
    name: connectionist+bench+vowel+recognition+deterding+data
    member: vowel-context.data
    skip_columns: 3  # the split, the speaker and their sex
    class_column: last
  other_versions: [vowel_telugu]
  credit: UCI Machine Learning Repository, data set 152
  cite: [uci]
balance_scale:
  title: Balance scale
  aliases: [Balance]
  source: uci
  uci: 12
  shape: [625, 4]
  classes: [3]
  class_sizes: [49, 288, 288]
  credit: UCI Machine Learning Repository, data set 12
  cite: [uci]
libras:
  title: Libras
  aliases: [Libras Movement, Movement Libras, Movement, Movements]
  source: uci
  uci: 181
  shape: [360, 90]
  classes: [15]
  class_sizes: 24
  archive: {name: libras+movement, member: movement_libras.data, class_column: last}
  credit: UCI Machine Learning Repository, data set 181
  cite: [uci]
parkinsons:
  title: Parkinsons
  aliases: [Parkinson, Parkinson's disease]
  source: uci
  uci: 174
  shape: [195, 22]
  classes: [2]
  class_sizes: [48, 147]
  credit: UCI Machine Learning Repository, data set 174
  cite: [uci]
pendigits:
  title: Pendigits
  aliases: [Pen-Based Recognition of Handwritten Digits, Pen-based, Pendigit]
  source: uci
  uci: 81
  shape: [10992, 16]
  classes: [10]
  class_sizes: [1143, 1143, 1144, 1055, 1144, 1055, 1056, 1142, 1055, 1055]
  credit: UCI Machine Learning Repository, data set 81
  cite: [uci]
cloud:
  title: Cloud
  source: uci
  uci: 155
  shape: [1024, 10]
  archive: {name: cloud, member: cloud.data, first_rows: 1024}  # the first of its two databases
  credit: UCI Machine Learning Repository, data set 155
  cite: [uci]
spambase:
  title: Spambase
  aliases: [Spam]
  source: uci
  uci: 94
  shape: [4601, 57]
  classes: [2]
  class_sizes: [2788, 1813]
  other_versions: [spambase_with_class]
  credit: UCI Machine Learning Repository, data set 94
  cite: [uci]
spambase_with_class:
  title: Spambase with its class
  based_on: spambase
  class_as_feature: true  # a last column of 0 and 1
  shape: [4601, 58]
  classes: [2]
  class_sizes: [2788, 1813]
  credit: UCI Machine Learning Repository, data set 94, with the class kept as a feature
  cite: [uci]
