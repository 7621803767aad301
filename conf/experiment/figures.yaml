title: The figures of every paper
include: ["*/figure*"]
