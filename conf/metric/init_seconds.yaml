title: Seconds in the initializer
short: Init. time (s)
aliases: [Init. time, initialization time, initialisation time, seeding time, 初始化时间]
clock: initializer
better: lower
significant: 3
bounds: [0, null]
