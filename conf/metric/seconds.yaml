title: Seconds
short: Time (s)
aliases: [Time (s), time, time (sec), time (seconds), runtime, runtime (s), running time,
  running time (s), CPU time, CPU time (s), execution time, elapsed time, CPU (s), sec., t (s),
  时间, 运行时间, 耗时]
clock: fit
better: lower
significant: 3
bounds: [0, null]
