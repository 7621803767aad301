title: The data sets
paper: crcc
layout: datasets
datasets: [iris, wine, wdbc, digits, glass, ecoli, haberman, ionosphere, sonar, banknote,
  breast_cancer_original, yeast, segmentation, letter]
note: The paper says only that it uses common UCI sets, so this choice is ours.
