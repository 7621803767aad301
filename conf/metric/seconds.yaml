title: Seconds
clock: fit
better: lower
significant: 3
