title: SSE above the lowest of any run (%)
excess_of: sse
better: lower
decimals: 3
