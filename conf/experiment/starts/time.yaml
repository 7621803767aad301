extends: starts/quality
title: Seconds for k-means, with its start
metrics: [seconds]
repeats: 3
note: ""
