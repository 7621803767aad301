defaults: [hc/table2, _self_]
title: Seconds
metrics: [seconds]
