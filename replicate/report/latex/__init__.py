"""Tables, figures and a whole paper for pdfLaTeX."""
