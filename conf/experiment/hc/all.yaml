title: Everything from this paper
include: ["hc/table*", "hc/*"]
