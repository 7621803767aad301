"""Put an audit's findings into words, files, the terminal and HTML."""
