defaults: [crcc/table1, _self_]
title: CRCC under different seeds
layout: metrics
methods: [crcc]
metrics: [initial_sse, sse]
repeat_deterministic: true
