"""Judge a printed table whose protocol is not known. docs/audit.md explains the method."""
