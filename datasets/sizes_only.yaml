# Sets of which there is no copy here. Their sizes serve the arithmetic of an audit.
cifar10:
  title: CIFAR-10
  source: sizes
  shape: [60000, 3072]
  classes: [10]
  class_sizes: 6000
coil100:
  title: COIL100
  source: sizes
  shape: [7200, 1024]
  classes: [100]
  class_sizes: 72
covertype:
  title: Covertype
  aliases: [COVTYPE]
  source: sizes
  shape: [581012, 54]
  classes: [7]
  class_sizes: [211840, 283301, 35754, 2747, 9493, 17367, 20510]
fashion_mnist:
  title: Fashion-MNIST
  aliases: [Fashion, FMNIST]
  source: sizes
  shape: [70000, 784]
  classes: [10]
  class_sizes: 7000
isolet:
  title: ISOLET
  source: sizes
  shape: [7797, 617]
  classes: [26]
  class_sizes: [300, 300, 300, 300, 300, 298, 300, 300, 300, 300, 300, 300, 299, 300, 300, 300, 300,
    300, 300, 300, 300, 300, 300, 300, 300, 300]
  other_versions: [isolet1]
k1b:
  title: K1b
  source: sizes
  shape: [2340, 21839]
  classes: [6]
  class_sizes: [142, 1389, 494, 114, 141, 60]
mnist:
  title: MNIST
  source: sizes
  shape: [70000, 784]
  classes: [10]
  class_sizes: [7877, 6990, 7141, 6824, 6313, 6876, 7293, 6825, 6958, 6903]
  other_versions: [mnist_test]
musk2:
  title: Musk2
  aliases: [Musk, Musk (Version 2)]
  source: sizes
  shape: [6598, 166]
  classes: [2]
  class_sizes: [5581, 1017]
skin:
  title: Skin
  aliases: [Skin Segmentation]
  source: sizes
  shape: [245057, 3]
  classes: [2]
  class_sizes: [50859, 194198]
