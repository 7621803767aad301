title: Everything from this paper
include: ["fritzke/*"]
