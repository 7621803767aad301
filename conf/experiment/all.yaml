title: Everything from every paper
include: [crcc/all, hc/all, maxmin/all, "*/all"]  # these three come first
