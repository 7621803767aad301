title: Table 2 of every paper that has one
include: ["*/table2"]
