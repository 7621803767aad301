title: Table 4 of every paper that has one
include: ["*/table4"]
