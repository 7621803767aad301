title: Seconds in the initializer as the data grows
paper: crcc
datasets: ["blobs_generated:10000", "blobs_generated:30000", "blobs_generated:100000",
  "blobs_generated:300000", "blobs_generated:1000000"]
methods: [crcc]
metrics: [init_seconds]
initializer:
  crcc: {max_iter: 1}
