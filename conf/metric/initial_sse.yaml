title: SSE around the starting centres
short: Initial SSE
aliases: [init SSE, seeding cost, seed cost, initial cost, initial inertia, 初始SSE]
attribute: initial_inertia_
better: lower
bounds: [0, null]
