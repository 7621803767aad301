title: SSE above the lowest of any run (%)
short: SSE excess
aliases: [excess SSE]
excess_of: sse
better: lower
decimals: 3
bounds: [0, null]
skips_noise: true
