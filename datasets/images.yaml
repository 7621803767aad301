# Pictures, each of `image` = [height, width]. Where a file gives the pixels `by_columns`, as MATLAB
# does, they are put in the order of rows. tables.yaml explains the other keys.
ar:
  title: AR faces
  source: pinned
  url: https://raw.githubusercontent.com/csliangdu/RMKKM/5f0cd9a3ae1993eeaade7701b7085917595cde6d/data/AR_840n_768d_120c.mat
  sha256: 8a38c360629d06e227c44b4b60e8ffb24fb81563c97d805ab70818eec3f8ee23
  image: [32, 24]
  by_columns: true
  shape: [840, 768]
  classes: [120]
  class_sizes: 7
  credit: The copy in github.com/csliangdu/RMKKM
binalpha:
  title: Binary Alphadigits
  aliases: [BA, Binary Alphabet]
  source: pinned
  url: https://raw.githubusercontent.com/csliangdu/RMKKM/5f0cd9a3ae1993eeaade7701b7085917595cde6d/data/binaryalphadigs_1404n_320d_36c.mat
  sha256: f9f5067d97539dbc27cb6d5dab0dad46af83584d76703c4c17530618c4c4e512
  image: [20, 16]
  by_columns: true
  shape: [1404, 320]
  classes: [36]
  class_sizes: 39
  credit: The copy in github.com/csliangdu/RMKKM
coil20:
  title: COIL-20
  source: pinned
  url: https://raw.githubusercontent.com/jundongl/scikit-feature/48cffad4e88ff4b9d2f1c7baffb314d1b3303792/skfeature/data/COIL20.mat
  sha256: 4595ebdda07f47b0eb014fcfaddc22b452f9aed9c1d9261a0d5bc336c1ee1344
  image: [32, 32]
  by_columns: true
  shape: [1440, 1024]
  classes: [20]
  class_sizes: 72
  credit: The copy in github.com/jundongl/scikit-feature
  cite: [nene1996]
jaffe:
  title: JAFFE
  aliases: [Jaffe50]
  source: pinned
  url: https://raw.githubusercontent.com/csliangdu/RMKKM/5f0cd9a3ae1993eeaade7701b7085917595cde6d/data/jaffe_213n_676d_10c.mat
  sha256: abc1a812f7f61c74f94fbbecff5503dbedfc083f528200e1a6a186446e9178ac
  image: [26, 26]
  by_columns: true
  shape: [213, 676]
  classes: [10]
  class_sizes: [23, 22, 22, 20, 21, 21, 20, 21, 21, 22]
  credit: The copy in github.com/csliangdu/RMKKM
  cite: [lyons1999]
mfeat_pixel:
  title: Mfeat-pix
  aliases: [MFEAT, Multiple Features]
  source: pinned
  url: https://raw.githubusercontent.com/mvlearn/mvlearn/003dccea563926fca5d957f5bbf39c1494acfe94/mvlearn/datasets/UCImultifeature/mfeat-pix.csv
  sha256: 4aabd68ecf903736cabcaa1c8e4b32e62384c827ced972e540ac2580d1bd26bd
  header: true
  label_column: -1
  image: [16, 15]
  shape: [2000, 240]
  classes: [10]
  class_sizes: 200
  credit: van Breukelen et al., Kybernetika 34(4), 1998; UCI Machine Learning Repository; the copy
    in github.com/mvlearn/mvlearn
  cite: [breukelen1998, uci]
mnist_test:
  title: MNIST-test
  aliases: [MNIST-10K, MNIST]
  source: pinned
  url:
    - https://raw.githubusercontent.com/MorvanZhou/tfnn/19d604e11e5d76461570d7cc5dd105e1d9ed1964/MNIST_data/t10k-images-idx3-ubyte.gz
    - https://raw.githubusercontent.com/MorvanZhou/tfnn/19d604e11e5d76461570d7cc5dd105e1d9ed1964/MNIST_data/t10k-labels-idx1-ubyte.gz
  sha256:
    - 8d422c7b0a1c1c79245a5bcf07fe86e33eeafee792b84584aec276f5a2dbc4e6
    - f7ae60f92e00ec6debd23a6088c31dbd2371eca3ffa0defaefb259924204aec6
  image: [28, 28]
  shape: [10000, 784]
  classes: [10]
  class_sizes: [980, 1135, 1032, 1010, 982, 892, 958, 1028, 974, 1009]
  constant_columns: 116
  credit: LeCun, Cortes and Burges; the copy in github.com/MorvanZhou/tfnn, the test part only
  cite: [lecun_mnist]
msra25:
  title: MSRA25
  aliases: [MSRA, MSRA50]
  source: pinned
  url: https://raw.githubusercontent.com/ma-xu/L21FS/b9d4e8eb7f6d7b5ccc62f9e638bdaef798b62e5e/data/MSRA.mat
  sha256: 9a4c99fb3f05ecb1d98ffc3406adfbb17fa037f95847deeaac943736afc43c2f
  image: [16, 16]
  by_columns: true
  shape: [1799, 256]
  classes: [12]
  class_sizes: [175, 154, 113, 178, 186, 159, 179, 128, 133, 131, 128, 135]
  credit: The copy in github.com/ma-xu/L21FS
optdigits:
  title: Optdigits
  aliases: [optidigits, Optical Recognition, Optical Digits]
  source: pinned
  url: https://raw.githubusercontent.com/liurui39660/SNNDPC/cd3c6f5d54976f5a31726542ca619c3d0286bdba/res/ClusteringDataset/Realworld/OpticalRecognition/optdigits.data
  sha256: ff5bdca1a597fde4361854eeec741dc671a97633a1de46f1ac23fc173f95306b
  header: false
  label_column: -1
  image: [8, 8]
  shape: [5620, 64]
  classes: [10]
  class_sizes: [554, 571, 557, 572, 568, 558, 558, 566, 554, 562]
  constant_columns: 2
  credit: Alpaydin and Kaynak; UCI Machine Learning Repository, data set 80; the copy in
    github.com/liurui39660/SNNDPC
  cite: [uci]
orl:
  title: ORL
  aliases: [ORL32, ORL_32x32, "AT&T", Olivetti, ORL faces, "AT&T faces"]
  source: pinned
  url: https://raw.githubusercontent.com/jundongl/scikit-feature/48cffad4e88ff4b9d2f1c7baffb314d1b3303792/skfeature/data/ORL.mat
  sha256: e257ec36002e48688ed7f3b9fda13f479f2fd98864fa0672d1353eda1912b189
  image: [32, 32]
  by_columns: true
  shape: [400, 1024]
  classes: [40]
  class_sizes: 10
  credit: Samaria and Harter 1994; Olivetti Research Laboratory; the copy in
    github.com/jundongl/scikit-feature
  cite: [samaria1994]
orlraws10p:
  title: orlraws10P
  aliases: [orlraw10P]
  source: pinned
  url: https://raw.githubusercontent.com/jundongl/scikit-feature/48cffad4e88ff4b9d2f1c7baffb314d1b3303792/skfeature/data/orlraws10P.mat
  sha256: 6ffa58759c5636f4ce311d23e44ef8de9f39bbb844902154c0cc5daac71226d6
  image: [112, 92]
  by_columns: true
  shape: [100, 10304]
  classes: [10]
  class_sizes: 10
  credit: The copy in github.com/jundongl/scikit-feature
palm:
  title: Palm
  aliases: [PalmData25, Palm25]
  source: pinned
  url: https://raw.githubusercontent.com/hyzhang98/AdaGAE/6d04946060bacd41ee31eba5c124887bca44f369/data/Palm.mat
  sha256: 3b47e9294036b9b31c9eb2a6e55173725548bdf3a058cde63307bb7c6f49a431
  image: [16, 16]
  by_columns: true
  shape: [2000, 256]
  classes: [100]
  class_sizes: 20
  credit: The copy in github.com/hyzhang98/AdaGAE
semeion:
  title: Semeion
  source: pinned
  url: https://raw.githubusercontent.com/lpfgarcia/ucipp/7a6f2986d7f759c92f6643cbee7c0ffa97768fe7/uci/semeion.arff
  sha256: 3a0bfdb44b8a11647d9ada08ceadac8523b220d880aff266d7321e605576246e
  label_column: -1
  image: [16, 16]
  shape: [1593, 256]
  classes: [10]
  class_sizes: [161, 158, 162, 159, 159, 161, 159, 161, 158, 155]
  credit: UCI Machine Learning Repository; the copy in github.com/lpfgarcia/ucipp
  cite: [uci]
umist:
  title: UMIST
  source: pinned
  url: https://raw.githubusercontent.com/domainxz/unsupervised-feature-selection-evaluation/ecb50ba47a12fe7de96f2de18705491abcd340ec/data/umist.mat
  sha256: 367985acec435a98eb7e6c618ffa5e9fdb8dd78500ed90fb2cd35b7e9b0d9e9f
  image: [28, 23]
  by_columns: true
  shape: [575, 644]
  classes: [20]
  class_sizes: [38, 35, 26, 24, 26, 23, 19, 22, 20, 32, 34, 34, 26, 30, 19, 26, 26, 33, 48, 34]
  other_versions: [umist_1024]
  credit: The copy in github.com/domainxz/unsupervised-feature-selection-evaluation
  cite: [graham1998]
umist_1024:
  title: UMIST (32 × 32)
  aliases: [UMIST]
  source: pinned
  url: https://raw.githubusercontent.com/hyzhang98/AdaGAE/6d04946060bacd41ee31eba5c124887bca44f369/data/UMIST.mat
  sha256: 247ce22f5aa04ea95e584756e9255f29b340ed43352b67a92daac724a2144b09
  image: [32, 32]
  by_columns: true
  shape: [575, 1024]
  classes: [20]
  class_sizes: [38, 35, 26, 24, 26, 23, 19, 22, 20, 32, 34, 34, 26, 30, 19, 26, 26, 33, 48, 34]
  credit: The copy in github.com/hyzhang98/AdaGAE
  cite: [graham1998]
usps:
  title: USPS
  aliases: [ZIP]
  source: pinned
  url: https://raw.githubusercontent.com/MachineLearningBCAM/Unsupervised-conformal-prediction-NeurIPS2025/f3900133eb0d94ca922d41e8933db6689b73bc8c/data/usps.mat
  sha256: 4fe8865b7790670adfc18ae092e90df7b73c29d8cd8efa16a0c1d935c2377864
  rescale: [2, -1]
  image: [16, 16]
  shape: [9298, 256]
  classes: [10]
  class_sizes: [1553, 1269, 929, 824, 852, 716, 834, 792, 708, 821]
  other_versions: [usps_1854]
  credit: The copy in github.com/MachineLearningBCAM/Unsupervised-conformal-prediction-NeurIPS2025,
    put back from 0 to 1 on its original range of −1 to 1
  cite: [hull1994]
usps_1854:
  title: USPS (1854 rows)
  aliases: [USPS, USPSdata_20, USPS20]
  source: pinned
  url: https://raw.githubusercontent.com/hyzhang98/AdaGAE/6d04946060bacd41ee31eba5c124887bca44f369/data/USPSdata_20_uni.mat
  sha256: e0074cec2757146e7cefd6396093c1522f087beeb1ceb69b533be40193f20bb0
  image: [16, 16]
  shape: [1854, 256]
  classes: [10]
  class_sizes: [310, 253, 185, 164, 170, 143, 166, 158, 141, 164]
  credit: The copy in github.com/hyzhang98/AdaGAE, a fifth of each digit, preprocessed otherwise
    than the whole set
  cite: [hull1994]
warp_pie10p:
  title: warpPIE10P
  aliases: [PIE10P]
  source: pinned
  url: https://raw.githubusercontent.com/jundongl/scikit-feature/48cffad4e88ff4b9d2f1c7baffb314d1b3303792/skfeature/data/warpPIE10P.mat
  sha256: 0d22b0e4fe224ea7347ae266370b6eb0d724d5fd0ad7da71261a58c24e08c3c2
  image: [55, 44]
  by_columns: true
  shape: [210, 2420]
  classes: [10]
  class_sizes: 21
  credit: The copy in github.com/jundongl/scikit-feature, ten people only
yale:
  title: Yale
  aliases: [Yale32, Yale_32x32, Yale faces]
  source: pinned
  url: https://raw.githubusercontent.com/jundongl/scikit-feature/48cffad4e88ff4b9d2f1c7baffb314d1b3303792/skfeature/data/Yale.mat
  sha256: cccd29abd2c520dd5cc8ff7645b422c2bdadd59406a6b6a0239143d9d44afcf3
  image: [32, 32]
  by_columns: true
  shape: [165, 1024]
  classes: [15]
  class_sizes: 11
  other_versions: [yale_64]
  credit: The copy in github.com/jundongl/scikit-feature
  cite: [belhumeur1997]
yale_64:
  title: Yale (64 × 64)
  aliases: [Yale, Yale_64x64]
  source: pinned
  url: https://raw.githubusercontent.com/tansyab1/CNN-Sparse/c52b9c2c783bf6e350b11962781b7c2d701ce2c4/data/Yale_64x64.mat
  sha256: 2a40d2363ef42466e645523a8d9c5f902a136ab5d03242ca9a642db3872e52ee
  image: [64, 64]
  by_columns: true
  shape: [165, 4096]
  classes: [15]
  class_sizes: 11
  credit: The copy in github.com/tansyab1/CNN-Sparse
yale_b:
  title: Extended Yale B
  aliases: [EYaleB, YaleB_32x32]
  source: pinned
  url: https://raw.githubusercontent.com/tansyab1/CNN-Sparse/c52b9c2c783bf6e350b11962781b7c2d701ce2c4/data/YaleB_32x32_ori.mat
  sha256: 3fbbda4eb781b9bb28025189677b6727706e114eb0215bbfd718f1f4fcb54b99
  image: [32, 32]
  by_columns: true
  shape: [2414, 1024]
  classes: [38]
  class_sizes: [64, 64, 64, 64, 64, 64, 64, 64, 64, 64, 60, 59, 60, 63, 62, 63, 63, 64, 64, 64, 64,
    64, 64, 64, 64, 64, 64, 64, 64, 64, 64, 64, 64, 64, 64, 64, 64, 64]
  credit: The copy in github.com/tansyab1/CNN-Sparse
