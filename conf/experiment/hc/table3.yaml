defaults: [hc/table2, _self_]
title: NMI
metrics: [nmi]
