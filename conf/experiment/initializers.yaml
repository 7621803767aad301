title: Initializers ranked by SSE, iterations, centroid index and time
include: [starts/quality, starts/time]
