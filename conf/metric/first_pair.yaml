title: Row of the first pair
short: First pair
aliases: []
attribute: first_pair_
take: row_numbers
decimals: 1
bounds: [1, null]
