title: Rand index with and without one outlier
paper: crcc
datasets: [iris, iris+outlier, wine, wine+outlier, wdbc, wdbc+outlier, glass, glass+outlier,
  ecoli, ecoli+outlier, haberman, haberman+outlier, ionosphere, ionosphere+outlier]
methods: [random, kmeans_pp, kkz, crcc]
metrics: [rand]
note: >-
  The paper does not test this. Our outlier lies three ranges above every column's maximum, and is
  not scored.
