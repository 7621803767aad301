title: Everything from this paper
include: ["maxmin/table*", "maxmin/*"]
