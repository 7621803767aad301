title: Everything from this paper
include: ["arthur/*"]
