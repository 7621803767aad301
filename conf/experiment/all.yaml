title: Everything from every paper
include: ["*/all"]
