title: Everything from this paper
include: ["genie/*"]
