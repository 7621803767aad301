extends: hc/table2
title: NMI
metrics: [nmi]
