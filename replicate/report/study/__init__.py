"""The tables, figures and text of a study."""
