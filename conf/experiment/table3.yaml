title: Table 3 of every paper that has one
include: ["*/table3"]
