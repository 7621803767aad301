# Documents by terms, which are held sparse. tables.yaml explains the keys.
bbc_sport:
  title: BBCSport
  aliases: [BBCNews]
  source: pinned
  url: https://raw.githubusercontent.com/csliangdu/LMKCF/a48a053b7ff8b5e73ebe72d4be397a914ac5acce/data/bbcnewssport_737n_1000d_5c_tfidf_uni.mat
  sha256: 5095eec4ea545f893ab415c2e2de1de5a495c1e5b1d462d2abe42dbfbab17bb9
  shape: [737, 1000]
  classes: [5]
  class_sizes: [101, 124, 265, 147, 100]
  credit: The copy in github.com/csliangdu/LMKCF, as tf-idf rows of length 1
hitech:
  title: Hitech
  source: pinned
  url: https://raw.githubusercontent.com/csliangdu/LMKCF/a48a053b7ff8b5e73ebe72d4be397a914ac5acce/data/hitech_2301n_22498d_6c_tfidf_uni.mat
  sha256: da04fb7139acbc9303f7386134b17038bc5c6950abd3d2871c6c401b4305597f
  shape: [2301, 22498]
  classes: [6]
  class_sizes: [485, 116, 603, 429, 481, 187]
  credit: The copy in github.com/csliangdu/LMKCF, as tf-idf rows of length 1
tr11:
  title: TR11
  source: pinned
  url: https://raw.githubusercontent.com/csliangdu/RMKKM/5f0cd9a3ae1993eeaade7701b7085917595cde6d/data/tr11_414n_6429d_9c_tfidf_uni.mat
  sha256: fb31fbc4a61676019d13b74037d4b3ee732185124d50f45e118fa4bdb3ef6258
  shape: [414, 6429]
  classes: [9]
  class_sizes: [21, 69, 52, 11, 29, 74, 132, 20, 6]
  constant_columns: 5
  credit: The copy in github.com/csliangdu/RMKKM, as tf-idf rows of length 1
tr31:
  title: TR31
  source: pinned
  url: https://raw.githubusercontent.com/csliangdu/LMKCF/a48a053b7ff8b5e73ebe72d4be397a914ac5acce/data/tr31_927n_10128d_7c_tfidf_uni.mat
  sha256: e82f48ed09adc4b7586a7eccb43ab9d45d101848525da5aec26345c98ded57ca
  shape: [927, 10128]
  classes: [7]
  class_sizes: [352, 63, 151, 21, 227, 111, 2]
  constant_columns: 1
  credit: The copy in github.com/csliangdu/LMKCF, as tf-idf rows of length 1
wap:
  title: Wap
  source: pinned
  url: https://raw.githubusercontent.com/csliangdu/LMKCF/a48a053b7ff8b5e73ebe72d4be397a914ac5acce/data/wap_1560n_8460d_20c_tfidf_uni.mat
  sha256: 6ebabbb6c68645c5cea78eed90e4b0f499b7ddc29763b4af181559d59e82e6e8
  shape: [1560, 8460]
  classes: [20]
  class_sizes: [15, 76, 33, 54, 5, 196, 341, 44, 18, 11, 91, 40, 168, 65, 91, 97, 13, 37, 130, 35]
  constant_columns: 20
  credit: The copy in github.com/csliangdu/LMKCF, as tf-idf rows of length 1
