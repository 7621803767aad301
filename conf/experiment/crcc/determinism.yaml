extends: crcc/table1
title: CRCC under ten different seeds
layout: metrics
methods: [crcc]
metrics: [initial_sse, sse]
repeat_deterministic: true
