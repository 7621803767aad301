title: The figures of every paper
include: ["crcc/figure*", "hc/figure*", "maxmin/figure*", "*/figure*"]
