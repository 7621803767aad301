title: Row removed
attribute: outlier_indices_
take: row_numbers
decimals: 1
