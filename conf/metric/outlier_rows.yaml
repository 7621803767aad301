title: Row removed
short: Row removed
aliases: [Row removed]
attribute: outlier_indices_
take: row_numbers
decimals: 1
bounds: [1, null]
