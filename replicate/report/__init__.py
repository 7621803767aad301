"""Show and write results: the terminal, tables, figures, the HTML report and the manifest."""
