title: What results/reference holds
include: [all, initializers, auto_k]
