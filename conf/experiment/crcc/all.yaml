title: Everything from this paper
include: ["crcc/table*", "crcc/*"]
