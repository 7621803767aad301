title: All initializers ranked by SSE, iterations, centroid index and time
include: [starts/quality, starts/time]
