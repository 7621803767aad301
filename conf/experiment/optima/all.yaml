title: Everything from this paper
include: ["optima/*"]
