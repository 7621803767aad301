title: Audit
audit:
  effort: 1  # multiplies the work that the search may do
  proposed: null  # the paper's own method, as printed; by default it is told from the table
