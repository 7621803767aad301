title: Everything from this paper
include: ["classix/*"]
