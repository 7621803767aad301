title: Row of the first pair
attribute: first_pair_
take: row_numbers
decimals: 1
