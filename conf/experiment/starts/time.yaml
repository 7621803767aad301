defaults: [starts/quality, _self_]
title: Seconds for k-means, with its start
metrics: [seconds]
repeats: 3
note: ""
