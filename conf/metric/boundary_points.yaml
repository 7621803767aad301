title: Boundary points
short: Boundary points
aliases: [边界点]
attribute: boundary_indices_
take: count
decimals: 1
bounds: [0, null]
