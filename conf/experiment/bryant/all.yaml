title: Everything from this paper
include: ["bryant/*"]
