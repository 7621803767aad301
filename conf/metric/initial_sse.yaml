title: SSE around the starting centres
attribute: initial_inertia_
better: lower
