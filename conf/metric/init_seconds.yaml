title: Seconds in the initializer
clock: initializer
better: lower
significant: 3
