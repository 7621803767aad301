title: Boundary points
attribute: boundary_indices_
take: count
decimals: 1
