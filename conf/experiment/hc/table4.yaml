extends: hc/table2
title: Seconds
metrics: [seconds]
